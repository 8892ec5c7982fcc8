import type { Constraint } from './constraint.ts';
import type { Flow } from './flow.ts';
import { Heap } from './heap.ts';

/**
 * When each owner's first flow finishes. An owner whose level drifts within its band is entered at a lower
 * bound, from the band's ceiling, and that is made exact only when it comes first.
 */
export class Schedule {
  now = 0;
  private readonly owners = new Heap<Constraint>();
  /** Owners whose entries are out of date. */
  private readonly touched: Constraint[] = [];

  /** `finish` must take the flow from its owner. */
  constructor(private readonly finish: (flow: Flow) => void) {}

  /** Call before changing the owner's flows or band. */
  touch(owner: Constraint): void {
    if (owner.touched) return;
    owner.catchUp(this.now);
    owner.touched = true;
    this.touched.push(owner);
  }

  /** Call before changing the owner's level within its band. */
  drift(owner: Constraint): void {
    if (owner.touched) return;
    owner.catchUp(this.now);
    if (owner.dueMark > -Infinity) this.enter(owner, false);
  }

  next(): number {
    const { owners, touched, now } = this;
    for (let i = 0; i < touched.length; i++) {
      if (touched[i].owned.size === 0) owners.remove(touched[i].finishTicket);
      else this.enter(touched[i], true);
    }
    while (touched.length > 0) {
      const owner = touched.pop()!;
      owner.touched = false;
      // The first in line would be woken at once.
      if (owner.finishTicket.index > 0 && owner.trySleep(now)) this.enter(owner, false);
    }
    while (owners.size > 0 && owners.min().dueMark === -Infinity) {
      owners.min().catchUp(now);
      this.enter(owners.min(), true);
    }
    return owners.minKey;
  }

  advanceTo(now: number): void {
    this.now = now;
    if (this.owners.minKey <= now) this.finishFrom(0);
  }

  /** Visits the due owners where they lie in the heap, which stays as it is until the next solve. */
  private finishFrom(index: number): void {
    const { owners, now } = this;
    const owner = owners.itemAt(index);
    this.touch(owner);
    // The flow that the event was for is finished, whatever sliver rounding has left of it.
    if (owner.clock < owner.dueMark) owner.clock = owner.dueMark;
    while (owner.owned.minKey <= owner.clock) this.finish(owner.owned.min());
    for (let child = 2 * index + 1; child <= 2 * index + 2; child++) {
      if (owners.keyAt(child) <= now) this.finishFrom(child);
    }
  }

  private enter(owner: Constraint, exactly: boolean): void {
    const mark = owner.owned.minKey;
    const bytes = mark - owner.clock;
    const rate = exactly ? owner.level : owner.ceiling;
    owner.dueMark = exactly ? mark : -Infinity;
    this.owners.set(owner.finishTicket, bytes > 0 ? this.now + bytes / rate : this.now);
  }
}
