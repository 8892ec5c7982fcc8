import type { Constraint } from './constraint.ts';
import type { Leg } from './flow.ts';

/**
 * The flows of one owner that pass through one other constraint, their host. They share a rate, so the
 * host reckons with them as one. A bundle is linked into its owner's list, its host's list and, while the
 * host watches, the owner's list of those to tell. With arrays for lists, shuffles took 5 to 15% longer.
 */
export class Bundle {
  count = 0;
  legs: Leg | undefined = undefined;
  watched = false;
  nextGuest: Bundle | undefined = undefined;
  previousGuest: Bundle | undefined = undefined;
  nextOwned: Bundle | undefined = undefined;
  previousOwned: Bundle | undefined = undefined;
  nextWatched: Bundle | undefined = undefined;
  previousWatched: Bundle | undefined = undefined;

  constructor(
    public owner: Constraint,
    public host: Constraint,
  ) {}

  add(leg: Leg): void {
    leg.bundle = this;
    leg.previous = undefined;
    leg.next = this.legs;
    if (this.legs !== undefined) this.legs.previous = leg;
    this.legs = leg;
    this.count++;
  }

  remove({ previous, next }: Leg): void {
    if (previous === undefined) this.legs = next;
    else previous.next = next;
    if (next !== undefined) next.previous = previous;
    this.count--;
  }

  open(owner: Constraint, host: Constraint): void {
    this.owner = owner;
    this.host = host;
    this.previousOwned = this.previousGuest = undefined;
    this.nextOwned = owner.bundles;
    if (owner.bundles !== undefined) owner.bundles.previousOwned = this;
    owner.bundles = this;
    this.nextGuest = host.guests;
    if (host.guests !== undefined) host.guests.previousGuest = this;
    host.guests = this;
    host.guestCount++;
  }

  close(): void {
    const { previousOwned, nextOwned, previousGuest, nextGuest } = this;
    if (previousOwned === undefined) this.owner.bundles = nextOwned;
    else previousOwned.nextOwned = nextOwned;
    if (nextOwned !== undefined) nextOwned.previousOwned = previousOwned;
    if (previousGuest === undefined) this.host.guests = nextGuest;
    else previousGuest.nextGuest = nextGuest;
    if (nextGuest !== undefined) nextGuest.previousGuest = previousGuest;
    this.host.guestCount--;
    if (this.watched) this.unwatch();
  }

  watch(): void {
    const { owner } = this;
    this.watched = true;
    this.previousWatched = undefined;
    this.nextWatched = owner.watched;
    if (owner.watched !== undefined) owner.watched.previousWatched = this;
    owner.watched = this;
  }

  /** Leaves `nextWatched` in place, so that a walk of the list can go on from here. */
  unwatch(): void {
    const { previousWatched, nextWatched } = this;
    if (previousWatched === undefined) this.owner.watched = nextWatched;
    else previousWatched.nextWatched = nextWatched;
    if (nextWatched !== undefined) nextWatched.previousWatched = previousWatched;
    this.watched = false;
  }
}
