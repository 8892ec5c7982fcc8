import type { TaskKind } from '../../model/scenario/sites.ts';
import type { Site } from '../cluster/vm.ts';

/** The free slots of one kind at one site, by the VM's position in the order of heartbeats. */
export class Vacancies {
  slots = 0;
  private readonly slotsAt: Int32Array;
  /** One bit for each position with a free slot, so that a search skips 32 busy VMs at a time. */
  private readonly bits: Int32Array;

  constructor(
    readonly kind: TaskKind,
    readonly site: Site,
    positions: number,
  ) {
    this.slotsAt = new Int32Array(positions);
    this.bits = new Int32Array(Math.ceil(positions / 32));
  }

  set(position: number, slots: number): void {
    this.slots += slots - this.slotsAt[position];
    this.slotsAt[position] = slots;
    if (slots > 0) this.bits[position >> 5] |= 1 << position;
    else this.bits[position >> 5] &= ~(1 << position);
  }

  /** The first position at or after `from` with a free slot in any of the lists, or -1. */
  static first(lists: readonly Vacancies[], from: number): number {
    const words = lists.length > 0 ? lists[0].bits.length : 0;
    for (let word = from >> 5, mask = -1 << from; word < words; word++, mask = -1) {
      let free = 0;
      for (const { bits } of lists) free |= bits[word] & mask;
      if (free !== 0) return word * 32 + 31 - Math.clz32(free & -free);
    }
    return -1;
  }
}
