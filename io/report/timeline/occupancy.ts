import { bisector, range, sum } from 'd3-array';
import { type Activity, type Attempt, stretchesOf } from './attempt.ts';
import { holds, type VmGroup } from './vm-group.ts';
import { type Levels, SeriesSet } from './step-series.ts';

const ROWS = 12;

/** A time for which a VM was in the cluster. */
export interface Membership {
  vm: number;
  start: number;
  end: number;
  lost: boolean;
}

export interface OccupancyRow extends VmGroup {
  /** Slots at each activity over time, and those that there were. */
  slots: Levels<Activity | 'offered'>;
}

const byFirstVm = bisector((group: VmGroup) => group.first);

/** What the slots of each few VMs were doing over time, for when single tasks are too many to keep or see. */
export class Occupancy {
  private readonly groups: VmGroup[];
  private readonly series: SeriesSet<Activity | 'offered'>[];

  constructor(sites: VmGroup[]) {
    const size = Math.ceil(sum(sites, ({ vms }) => vms) / ROWS);
    this.groups = sites.flatMap((site) =>
      range(0, site.vms, size).map((skipped) => ({
        ...site,
        first: site.first + skipped,
        vms: Math.min(size, site.vms - skipped),
      })),
    );
    this.series = this.groups.map(() => new SeriesSet());
  }

  addAttempt(attempt: Attempt): void {
    const row = this.rowOf(attempt.vm);
    if (row === undefined) return;
    for (const { activity, start, end } of stretchesOf(attempt))
      this.series[row].of(activity).hold(start, end, 1);
  }

  addMembership({ vm, start, end }: Membership): void {
    const row = this.rowOf(vm);
    if (row !== undefined) this.series[row].of('offered').hold(start, end, this.groups[row].slotsPerVm);
  }

  rows(seconds: number): OccupancyRow[] {
    return this.groups.map((group, row) => ({ ...group, slots: this.series[row].means(seconds) }));
  }

  private rowOf(vm: number): number | undefined {
    const row = byFirstVm.right(this.groups, vm) - 1;
    return row >= 0 && holds(this.groups[row], vm) ? row : undefined;
  }
}

export function occupancyOf(sites: VmGroup[], attempts: Attempt[], memberships: Membership[]): Occupancy {
  const occupancy = new Occupancy(sites);
  for (const attempt of attempts) occupancy.addAttempt(attempt);
  for (const membership of memberships) occupancy.addMembership(membership);
  return occupancy;
}
