import type { Bundle } from './bundle.ts';
import type { Flow } from './flow.ts';
import { Heap, Ticket } from './heap.ts';

/** With this many flows and guests, most changes move an owner's level only a little. */
const CROWD = 5;
/** To bound its rounding, a running load is summed afresh after this many repairs, and one more for each guest. */
const REPAIRS_PER_SURVEY = 16;

/**
 * A capacity that flows share. It owns the flows whose bottleneck it is, and hosts the others as guests.
 * Rates are in bytes per second.
 */
export class Constraint {
  // Numbers start as NaN so that V8 stores them as doubles from the first. To change later discards compiled code.
  capacity = NaN;
  /** The flows that it owns, keyed by their marks: the readings of `clock` at which they finish. */
  readonly owned = new Heap<Flow>();
  /** Owned flows and guests together. */
  flowCount = 0;
  /** The rate of each owned flow. */
  level = NaN;
  /** The band that holds the level. Hosts that do not watch are told only when the level leaves it. */
  floor = NaN;
  ceiling = NaN;
  /** Bytes served to each owned flow, as of the time `since`. */
  clock = NaN;
  private since = NaN;
  /** The mark that its place in the schedule is for, or -Infinity if that place is a mere lower bound. */
  dueMark = -Infinity;

  /** Whether it is told of each change in a guest's rate. Only then do the next two fields hold. */
  watching = false;
  load = NaN;
  /** No guest is faster than this. */
  fastestGuest = NaN;
  /** The guests' load if all were at their ceilings. */
  mostLoad = NaN;
  /** The guests' load if all were at their floors, as of the last survey. */
  private leastLoad = NaN;
  private repairsSinceSurvey = 0;

  /** An owner that does not watch. Its level and clock are stale until it wakes. */
  asleep = false;
  private guestClocksAtSleep = NaN;
  /** Sleepers that will read its clock on waking. It stays awake for them. */
  sleepingHosts = 0;

  /** The heads of three lists: its flows by host, those of them that are watched, and its guests by owner. */
  bundles: Bundle | undefined = undefined;
  watched: Bundle | undefined = undefined;
  guests: Bundle | undefined = undefined;
  guestCount = 0;

  touched = false;
  /** The last rounds of repairs in which it settled, and in which a flow came. */
  settledIn = 0;
  private offeredIn = 0;
  readonly repairTicket = new Ticket<Constraint>(this);
  readonly finishTicket = new Ticket<Constraint>(this);

  /** `flowLimit` caps each flow that passes through, however much capacity is spare. */
  constructor(
    capacity: number,
    readonly flowLimit = Infinity,
  ) {
    this.capacity = capacity;
    this.since = this.load = this.mostLoad = 0;
    this.standDown();
  }

  /** For when it owns no flow. */
  standDown(): void {
    this.level = this.floor = this.ceiling = this.clock = 0;
    this.dueMark = -Infinity;
  }

  /** A sleeper was full all the while, so its own flows shared whatever bytes the guests did not take. */
  clockAt(now: number): number {
    if (!this.asleep) return this.clock + this.level * (now - this.since);
    const taken = this.guestClocks(now) - this.guestClocksAtSleep;
    return this.clock + (this.capacity * (now - this.since) - taken) / this.owned.size;
  }

  catchUp(now: number): void {
    if (this.asleep) return this.wake(now);
    this.clock += this.level * (now - this.since);
    this.since = now;
  }

  /** Roughly what one more flow would get, if this were its bottleneck. */
  offer(round: number): number {
    const equalShare = this.capacity / (this.flowCount + 1);
    // Guests that came in this round may have no rate yet, and then what seems spare is not.
    const spareShare = this.offeredIn === round ? 0 : (this.capacity - this.mostLoad) / (this.owned.size + 1);
    this.offeredIn = round;
    const share = equalShare > spareShare ? equalShare : spareShare;
    return share < this.flowLimit ? share : this.flowLimit;
  }

  /** The level at which it is full, given its guests' present rates, or Infinity if it has room for all. */
  fairLevel(now: number): number {
    const { size } = this.owned;
    const surveyIsDue = !this.watching || ++this.repairsSinceSurvey > REPAIRS_PER_SURVEY + this.guestCount;
    if (size > 0 && this.isCrowded() && !surveyIsDue) {
      const level = this.spareShare();
      if (level >= this.fastestGuest) return level;
    }
    this.survey(now);
    if (size === 0 && this.load <= this.capacity) {
      return this.fastestGuest > this.flowLimit ? this.flowLimit : Infinity;
    }
    const level = this.spareShare();
    return level >= this.fastestGuest ? level : Math.min(this.fill(), this.flowLimit);
  }

  /** What each owned flow gets if every guest keeps its rate. */
  spareShare(): number {
    const share = (this.capacity - this.load) / this.owned.size;
    return share < this.flowLimit ? share : this.flowLimit;
  }

  /** Progressive filling of this constraint alone, in which a guest stops at its present rate. */
  private fill(): number {
    let level = this.capacity / this.flowCount;
    for (let wereRising = this.flowCount; ;) {
      let left = this.capacity;
      let rising = this.flowCount;
      for (let guest = this.guests; guest !== undefined; guest = guest.nextGuest) {
        if (guest.owner.level > level) continue;
        left -= guest.count * guest.owner.level;
        rising -= guest.count;
      }
      if (rising === wereRising || rising === 0) return level;
      wereRising = rising;
      level = Math.max(level, left / rising);
    }
  }

  /** Starts to watch every guest, and sums their rates afresh. */
  survey(now: number): void {
    let load = 0;
    let leastLoad = 0;
    let mostLoad = 0;
    let fastestGuest = 0;
    for (let guest = this.guests; guest !== undefined; guest = guest.nextGuest) {
      const { owner, count } = guest;
      if (!guest.watched) {
        if (owner.asleep) owner.wake(now);
        guest.watch();
      }
      load += count * owner.level;
      leastLoad += count * owner.floor;
      mostLoad += count * owner.ceiling;
      if (owner.level > fastestGuest) fastestGuest = owner.level;
    }
    this.load = load;
    this.leastLoad = leastLoad;
    this.mostLoad = mostLoad;
    this.fastestGuest = fastestGuest;
    this.watching = true;
    this.repairsSinceSurvey = 0;
  }

  /**
   * A crowded owner's band lasts for many starts and finishes. Any other gets just the range that its guests'
   * bands allow, since its hosts tend to be nearly full as well. Any band that holds the level is correct.
   */
  fitBand(level: number): void {
    const { size } = this.owned;
    if (!this.isCrowded()) {
      this.floor = Math.max(level / 2, Math.min(level, (this.capacity - this.mostLoad) / size));
      this.ceiling = Math.min(level * 2, Math.max(level, (this.capacity - this.leastLoad) / size));
    } else {
      const width = 1 + Math.max(1 / 16, Math.min(1 / 4, 2 / Math.sqrt(size)));
      this.floor = level / width;
      this.ceiling = level * width;
    }
  }

  private isCrowded(): boolean {
    return this.owned.size + this.guestCount >= CROWD;
  }

  outgrowsBand(level: number): boolean {
    return !this.isCrowded() || level < this.floor || level > this.ceiling;
  }

  /** Stops watching, if no rates within the guests' bands can overtake its level or push it out of its band. */
  trySleep(now: number): boolean {
    if (this.watched !== undefined || this.sleepingHosts > 0) return false;
    if (this.guests === undefined || this.flowLimit < Infinity) return false;
    const { capacity, floor, owned } = this;
    if ((capacity - this.mostLoad) / owned.size < floor) return false;
    let leastLoad = 0;
    for (let guest: Bundle | undefined = this.guests; guest !== undefined; guest = guest.nextGuest) {
      if (guest.owner.ceiling >= floor) return false;
      leastLoad += guest.count * guest.owner.floor;
    }
    if ((capacity - leastLoad) / owned.size > this.ceiling) return false;
    this.guestClocksAtSleep = this.guestClocks(now);
    this.countAsSleepingHost(1);
    this.asleep = true;
    this.watching = false;
    return true;
  }

  wake(now: number): void {
    this.clock = this.clockAt(now);
    this.since = now;
    this.asleep = false;
    this.countAsSleepingHost(-1);
    this.survey(now);
    this.level = this.spareShare();
  }

  private countAsSleepingHost(change: number): void {
    for (let guest = this.guests; guest !== undefined; guest = guest.nextGuest) {
      guest.owner.sleepingHosts += change;
    }
  }

  private guestClocks(now: number): number {
    let bytes = 0;
    for (let guest = this.guests; guest !== undefined; guest = guest.nextGuest) {
      const { clock, level, since } = guest.owner;
      bytes += guest.count * (clock + level * (now - since));
    }
    return bytes;
  }
}
