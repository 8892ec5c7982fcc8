import { Bundle } from './bundle.ts';
import type { Constraint } from './constraint.ts';
import type { Flow } from './flow.ts';
import { Heap } from './heap.ts';
import { Schedule } from './schedule.ts';

/**
 * Max-min fair rates, kept up to date as flows come and go. Each flow has one constraint of its route as
 * its owner, and runs at that owner's level. The rates are max-min fair exactly when, for every constraint,
 *
 *   1. its flows' rates sum to at most its capacity, and to all of it if it owns any, and
 *   2. if it owns any, no flow through it is faster than its level.
 *
 * (A constraint with a flow limit may stop short of its capacity, at that limit.)
 *
 * For example, flows x and y share a NIC of 100, and y also crosses a link of 10. The link owns y at level
 * 10. The NIC hosts y as a guest, and owns x at level 90.
 *
 * A change queues the constraints that it may upset. They are repaired from the lowest rate upwards, as in
 * progressive filling, so a level that falls is final: its constraint is settled for the round, keeps that
 * level and never gives up a flow. Hence a round ends, however the arithmetic rounds: each constraint
 * settles once, each flow moves at most once, and in between levels only rise. See docs/network.md.
 */
export class Solver {
  readonly schedule: Schedule;
  private round = 1;
  /** Constraints whose invariant is in doubt, by the lowest rate that their repair could change. */
  private readonly repairs = new Heap<Constraint>();
  private spareBundles: Bundle | undefined = undefined;

  constructor(onFinish: (flow: Flow) => void) {
    this.schedule = new Schedule((flow) => {
      this.remove(flow);
      onFinish(flow);
    });
  }

  /** Gives the flow to its likeliest bottleneck. Repairs mend a wrong guess. */
  add(flow: Flow): void {
    let owner = flow.route!.constraint;
    let lowest = Infinity;
    for (let leg = flow.route; leg !== undefined; leg = leg.onward) {
      const offer = leg.constraint.offer(this.round);
      if (offer > lowest) continue;
      lowest = offer;
      owner = leg.constraint;
    }
    this.attach(flow, owner);
  }

  remove(flow: Flow): void {
    const owner = flow.owner!;
    this.schedule.touch(owner);
    for (let leg = flow.route; leg !== undefined; leg = leg.onward) {
      const host = leg.constraint;
      host.flowCount--;
      if (host === owner) continue;
      if (host.asleep) host.wake(this.schedule.now);
      const bundle = leg.bundle!;
      bundle.remove(leg);
      if (bundle.count === 0) this.close(bundle);
      host.mostLoad = host.guests === undefined ? 0 : host.mostLoad - owner.ceiling;
      if (!host.watching) continue;
      host.load -= owner.level;
      this.review(host);
    }
    flow.owner = undefined;
    owner.owned.remove(flow.ticket);
    if (owner.owned.size === 0) owner.standDown();
    this.review(owner);
  }

  remaining(flow: Flow): number {
    const owner = flow.owner!;
    return Math.max(0, owner.owned.keyAt(flow.ticket.index) - owner.clockAt(this.schedule.now));
  }

  setCapacity(constraint: Constraint, capacity: number): void {
    if (!(capacity >= 0 && capacity < Infinity)) throw new RangeError(`A capacity cannot be ${capacity}`);
    constraint.catchUp(this.schedule.now);
    constraint.capacity = capacity;
    this.enqueue(constraint, 0);
  }

  /** Restores the invariant, and gives the time of the next finish. */
  solve(): number {
    const { repairs } = this;
    while (repairs.size > 0) this.repair(repairs.min());
    this.round++;
    return this.schedule.next();
  }

  private attach(flow: Flow, owner: Constraint): void {
    this.schedule.touch(owner);
    for (let leg = flow.route; leg !== undefined; leg = leg.onward) {
      const host = leg.constraint;
      host.flowCount++;
      if (host === owner) continue;
      if (host.asleep) host.wake(this.schedule.now);
      const bundle = this.bundleOf(owner, host);
      bundle.add(leg);
      host.mostLoad += owner.ceiling;
      if (host.watching) {
        if (!bundle.watched) bundle.watch();
        host.load += owner.level;
        if (owner.level > host.fastestGuest) host.fastestGuest = owner.level;
      }
      this.review(host);
    }
    flow.owner = owner;
    owner.owned.set(flow.ticket, owner.clock + flow.bytes);
    this.review(owner);
  }

  private bundleOf(owner: Constraint, host: Constraint): Bundle {
    // A bundle is on both lists or on neither, so the shorter one ends the search.
    let owned = owner.bundles;
    for (let guest = host.guests; guest !== undefined && owned !== undefined; guest = guest.nextGuest) {
      if (guest.owner === owner) return guest;
      if (owned.host === host) return owned;
      owned = owned.nextOwned;
    }
    const bundle = this.spareBundles ?? new Bundle(owner, host);
    this.spareBundles = bundle.nextGuest;
    bundle.open(owner, host);
    return bundle;
  }

  private close(bundle: Bundle): void {
    bundle.close();
    bundle.nextGuest = this.spareBundles;
    this.spareBundles = bundle;
  }

  /** After a change to its flows or their rates, queues the constraint unless it plainly has room. */
  private review(constraint: Constraint): void {
    const { capacity, flowLimit } = constraint;
    if (constraint.owned.size > 0) {
      const share = constraint.spareShare();
      this.enqueue(constraint, share < constraint.level ? share : constraint.level);
    } else if (constraint.mostLoad <= capacity && flowLimit === Infinity) {
      constraint.watching = false;
    } else if (!constraint.watching || constraint.load > capacity || constraint.fastestGuest > flowLimit) {
      this.enqueue(constraint, Math.min(capacity / (constraint.flowCount + 1), flowLimit));
    }
  }

  private enqueue({ repairTicket }: Constraint, rate: number): void {
    if (repairTicket.index < 0 || rate < this.repairs.keyAt(repairTicket.index)) {
      this.repairs.set(repairTicket, rate);
    }
  }

  private repair(constraint: Constraint): void {
    const { repairs } = this;
    repairs.remove(constraint.repairTicket);
    const level =
      constraint.settledIn === this.round ? constraint.level : constraint.fairLevel(this.schedule.now);
    // A rise is told at once, since hosts may have to stop it. A fall waits for all lower repairs.
    if (level > constraint.level && constraint.owned.size > 0) this.setLevel(constraint, level);
    const overtaken = constraint.fastestGuest > level;
    if (!overtaken && level >= constraint.level) return;
    if (level > repairs.minKey) return this.enqueue(constraint, level);

    if (overtaken) this.takeOver(constraint, level);
    if (constraint.owned.size === 0) return;
    constraint.settledIn = this.round;
    if (level !== constraint.level) this.setLevel(constraint, level);
  }

  /** Makes the host the owner of the guests that are faster than `level`. */
  private takeOver(host: Constraint, level: number): void {
    for (let next = host.guests; next !== undefined;) {
      const bundle: Bundle = next;
      next = bundle.nextGuest;
      if (bundle.owner.level <= level || bundle.owner.settledIn === this.round) continue;
      for (let left = bundle.count; left > 0; left--) {
        const { flow } = bundle.legs!;
        flow.bytes = this.remaining(flow);
        this.remove(flow);
        this.attach(flow, host);
      }
    }
    host.survey(this.schedule.now);
    this.repairs.remove(host.repairTicket);
  }

  private setLevel(owner: Constraint, level: number): void {
    if (owner.outgrowsBand(level)) this.moveBand(owner, level);
    else this.schedule.drift(owner);
    const change = level - owner.level;
    owner.level = level;
    for (let bundle = owner.watched; bundle !== undefined; bundle = bundle.nextWatched) {
      const { host } = bundle;
      if (host.watching) {
        host.load += bundle.count * change;
        if (level > host.fastestGuest) host.fastestGuest = level;
        this.review(host);
      }
      if (!host.watching) bundle.unwatch();
    }
  }

  private moveBand(owner: Constraint, level: number): void {
    this.schedule.touch(owner);
    const { ceiling } = owner;
    // Sleepers must work out their levels while the band that they relied on still holds.
    for (let bundle = owner.bundles; owner.sleepingHosts > 0; bundle = bundle!.nextOwned) {
      if (bundle!.host.asleep) bundle!.host.wake(this.schedule.now);
    }
    owner.fitBand(level);
    const change = owner.ceiling - ceiling;
    for (let bundle = owner.bundles; bundle !== undefined; bundle = bundle.nextOwned) {
      const { host } = bundle;
      host.mostLoad += bundle.count * change;
      if (!host.watching) this.review(host);
    }
  }
}
