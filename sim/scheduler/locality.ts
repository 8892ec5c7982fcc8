import type { Scenario } from '../../model/scenario/schema.ts';
import { OFF_PREMISE, type Site } from '../cluster/vm.ts';

/** How far a map runs from its split. */
export const NODE = 0;
export const SITE = 1;
export const REMOTE = 2;
export const DISTANCES = [NODE, SITE, REMOTE] as const;
export const DISTANCE_NAMES = ['node', 'site', 'remote'] as const;
export type Distance = (typeof DISTANCES)[number];

/** The farthest from its split that a map may ever run, on a VM of this site. */
export type LocalityPolicy = (site: Site) => Distance;

export const LOCALITY_POLICIES: Record<Scenario['scheduler']['locality'], LocalityPolicy> = {
  preferred: () => REMOTE,
  // Section 3.3 of the paper.
  enforced: (site) => (site === OFF_PREMISE ? SITE : REMOTE),
};

/** The Capacity scheduler's delay scheduling: a job looks farther the more offers it has declined. */
export class DelayScheduling {
  private offers = 0;

  constructor(private readonly localityDelay: number) {}

  /** Counts an offer. `places` is the number of hosts and sites that the waiting maps ask for. */
  reach(limit: Distance, vms: number, waitingMaps: number, places: number): Distance {
    this.offers++;
    if (limit === REMOTE && this.offers > Math.min(vms, waitingMaps * Math.min(1, places / vms)))
      return REMOTE;
    return limit >= SITE && this.offers > Math.min(vms, this.localityDelay) ? SITE : NODE;
  }

  accepted(distance: Distance): void {
    if (distance !== REMOTE) this.offers = 0;
  }
}
