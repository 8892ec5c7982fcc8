import type { SiteSpec, TaskKind } from '../../model/scenario/sites.ts';

export const ON_PREMISE = 0;
export const OFF_PREMISE = 1;
export const SITES = [ON_PREMISE, OFF_PREMISE] as const;
export const SITE_KEYS = ['onPremise', 'offPremise'] as const;
export type Site = (typeof SITES)[number];

export function otherSite(site: Site): Site {
  return site === ON_PREMISE ? OFF_PREMISE : ON_PREMISE;
}

/** Slots on one VM. Maps and reducers have a pool each, or share one. */
export interface Pool {
  readonly size: number;
  free: number;
}

/** What runs in a container. */
export interface Tenant {
  /** Its VM has died. Nobody knows yet. */
  freeze(): void;
  /** The scheduler has given up on its VM. */
  expire(): void;
}

export interface Container {
  readonly vm: Vm;
  readonly kind: TaskKind;
  readonly slots: number;
  readonly tenant: Tenant;
}

/** One life of a machine. A replacement for a lost VM is a new `Vm` with the same id. */
export class Vm {
  /** A draining VM finishes its work, but takes no new containers or replicas. */
  state: 'booting' | 'up' | 'draining' | 'gone' = 'booting';
  readonly containers = new Set<Container>();
  onIdle: (() => void) | undefined = undefined;
  private readonly mapPool: Pool;
  private readonly reducePool: Pool;
  private duties = 0;

  constructor(
    readonly id: number,
    readonly site: Site,
    readonly speed: number,
    slots: SiteSpec['slots'],
  ) {
    const pool = (size: number): Pool => ({ size, free: size });
    this.mapPool = pool(typeof slots === 'number' ? slots : slots.map);
    this.reducePool = typeof slots === 'number' ? this.mapPool : pool(slots.reduce);
  }

  get sharesSlots(): boolean {
    return this.mapPool === this.reducePool;
  }

  get slots(): number {
    return this.mapPool.size + (this.sharesSlots ? 0 : this.reducePool.size);
  }

  get idle(): boolean {
    return this.duties === 0;
  }

  pool(kind: TaskKind): Pool {
    return kind === 'map' ? this.mapPool : this.reducePool;
  }

  /** Keeps a draining VM from leaving, while it runs a container or serves map output. */
  addDuty(): void {
    this.duties++;
  }

  dropDuty(): void {
    if (--this.duties === 0) this.onIdle?.();
  }
}
