import type { Bundle } from './bundle.ts';
import type { Constraint } from './constraint.ts';
import { Ticket } from './heap.ts';

/** Bytes on their way along a route of distinct constraints. The object serves many flows in turn. */
export class Flow {
  payload: unknown = undefined;
  /** The bottleneck, for as long as the flow is in the solver. */
  owner: Constraint | undefined = undefined;
  /** What is left to send while the flow has no owner. An owner keeps count by its clock instead. */
  bytes = NaN;
  /** The first leg, from which `onward` leads to the others. */
  route: Leg | undefined = undefined;
  private spareLegs: Leg | undefined = undefined;
  readonly ticket = new Ticket<Flow>(this);

  passThrough(constraint: Constraint): void {
    const leg = this.spareLegs ?? new Leg(this, constraint);
    this.spareLegs = leg.onward;
    leg.constraint = constraint;
    leg.onward = this.route;
    this.route = leg;
  }

  clearRoute(): void {
    for (let leg = this.route; leg !== undefined; leg = this.route) {
      this.route = leg.onward;
      leg.onward = this.spareLegs;
      this.spareLegs = leg;
    }
  }
}

/** A flow's passage through one constraint. Unless that is its owner, the leg is listed in a bundle. */
export class Leg {
  onward: Leg | undefined = undefined;
  bundle: Bundle | undefined = undefined;
  previous: Leg | undefined = undefined;
  next: Leg | undefined = undefined;

  constructor(
    readonly flow: Flow,
    public constraint: Constraint,
  ) {}
}
