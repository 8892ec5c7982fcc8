import type { Scenario } from '../../../model/scenario/schema.ts';
import type { JobEvent, Observer, VmEvent } from '../../../sim/events.ts';
import type { ClusterResult, RunResult } from '../../../sim/result.ts';
import type { Attempt } from './attempt.ts';
import { LinkLog, type LinkRates } from './link-log.ts';
import { MigrationLog } from './migration-log.ts';
import { type Membership, type Occupancy, occupancyOf, type OccupancyRow } from './occupancy.ts';
import { sitesOf, Slots } from './slots.ts';
import { binSecondsFor } from './step-series.ts';
import type { VmGroup } from './vm-group.ts';

/** A detail takes up to 200 bytes of the page, which is to stay under 10 MB. */
const MOST_DETAILS = 40_000;
const MOST_ITERATIONS = 1000;
const LONGEST_JOB_NAME = 80;

export interface Details {
  attempts: Attempt[];
  memberships: Membership[];
  /** By job. One that never ended has none. */
  jobNames: Record<number, string>;
}

/** A run over time. Each series holds the mean of each bin. */
export interface Timeline {
  kind: 'timeline';
  seconds: number;
  binSeconds: number;
  sites: VmGroup[];
  /** Every attempt or, if there were too many, only their totals. */
  tasks: Details | { rows: OccupancyRow[] };
  iterations: { start: number; end: number }[];
  link: (LinkRates & { halfDuplex: boolean }) | null;
  migratedShare: number[] | null;
}

/** Gathers a timeline from the events of a run, live or stored, in memory that does not grow with them. */
export class TimelineRecorder {
  private readonly sites: VmGroup[];
  private readonly slots: Slots;
  private readonly link = new LinkLog();
  private readonly migration: MigrationLog;
  private readonly joinedAt = new Map<number, number>();
  private details: Details = { attempts: [], memberships: [], jobNames: {} };
  private detailCount = 0;
  /** Takes over from the details when they become too many. */
  private occupancy: Occupancy | undefined;

  constructor(
    private readonly scenario: Scenario,
    private readonly mostDetails = MOST_DETAILS,
  ) {
    this.sites = sitesOf(scenario);
    this.slots = new Slots(scenario);
    this.migration = new MigrationLog(scenario.onPremise.vms);
  }

  readonly observe: Observer = (event) => {
    switch (event.type) {
      case 'job':
      case 'task':
        for (const attempt of this.slots.place(event)) this.addAttempt(attempt);
        return event.type === 'job' ? this.nameJob(event) : undefined;
      case 'link':
      case 'traffic':
        return this.link.add(event);
      case 'replica':
        return this.migration.add(event);
      case 'vm':
        return this.changeVm(event);
    }
  };

  /** A replay has no iterations, and no one input whose migration could be shown. */
  finish(result: ClusterResult & Partial<Pick<RunResult, 'iterations' | 'migration'>>): Timeline {
    const { makespanSeconds: seconds, migration, iterations = [] } = result;
    for (const vm of this.joinedAt.keys()) this.endMembership(vm, seconds, false);
    return {
      kind: 'timeline',
      seconds,
      binSeconds: binSecondsFor(seconds),
      sites: this.sites,
      tasks: this.occupancy ? { rows: this.occupancy.rows(seconds) } : this.details,
      iterations: (iterations.length <= MOST_ITERATIONS ? iterations : []).map(
        ({ startSeconds, seconds }) => ({
          start: startSeconds,
          end: startSeconds + seconds,
        }),
      ),
      link:
        this.sites.length > 1
          ? { ...this.link.means(seconds), halfDuplex: this.scenario.link!.duplex === 'half' }
          : null,
      migratedShare: migration?.blocks ? this.migration.shares(migration.blocks, seconds) : null,
    };
  }

  private addAttempt(attempt: Attempt): void {
    if (!this.hasRoom()) return this.occupancy!.addAttempt(attempt);
    this.details.attempts.push({
      ...attempt,
      times: attempt.times.map((time) => Number(time.toPrecision(9))),
    });
  }

  private nameJob({ job, name, iteration }: JobEvent): void {
    if (!this.hasRoom()) return;
    const short = name.length > LONGEST_JOB_NAME ? `${name.slice(0, LONGEST_JOB_NAME)}…` : name;
    this.details.jobNames[job] = iteration === null ? short : `${short}, iteration ${iteration}`;
  }

  private changeVm({ vm, change, timeSeconds }: VmEvent): void {
    if (change === 'joined') this.joinedAt.set(vm, timeSeconds);
    else if (this.joinedAt.has(vm)) {
      this.endMembership(vm, timeSeconds, change === 'lost');
      this.migration.vmLeft(vm, timeSeconds);
    }
  }

  private endMembership(vm: number, end: number, lost: boolean): void {
    const membership = { vm, start: this.joinedAt.get(vm)!, end, lost };
    this.joinedAt.delete(vm);
    if (this.hasRoom()) this.details.memberships.push(membership);
    else this.occupancy!.addMembership(membership);
  }

  /** Counts one more detail. The first that finds no room turns them all into totals. */
  private hasRoom(): boolean {
    if (this.detailCount++ === this.mostDetails) {
      this.occupancy = occupancyOf(this.sites, this.details.attempts, this.details.memberships);
      this.details = { attempts: [], memberships: [], jobNames: {} };
    }
    return this.occupancy === undefined;
  }
}
