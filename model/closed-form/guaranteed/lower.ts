// What a job needs under the best placement and the best schedule.
import { min, sum } from 'd3-array';
import type { TaskKind } from '../../scenario/sites.ts';
import type { DrawnJob } from '../../workload/draw.ts';
import { reducerCompute } from '../characterise.ts';
import { atBestWithout, type Cluster, type Slots } from './cluster.ts';
import type { Pipelines } from './data.ts';
import { startsEarly } from './upper.ts';

/** A task can run off-premise only once its bytes are there. */
export interface Supply {
  /** Bytes that may be there when the phase begins. */
  there: number;
  /** The rate at which more arrive while it runs. */
  pull: number;
  /** The rate at which more arrive if it begins later or lasts longer. Not below `pull`. */
  wait: number;
}

export const UNLIMITED: Supply = { there: Infinity, pull: 0, wait: 0 };

/** The maps or the reducers of one job. */
export class FastestPhase {
  /** The compute of the quickest task on the fastest VM. */
  readonly shortestTask: number;
  /** `compute[n]` is the total of the `n` shortest tasks, and `bytes[n]` of the `n` smallest. */
  private readonly compute: Float64Array;
  private bytes: Float64Array | undefined;
  /** What every task spends in its slot whatever the VM's speed. */
  private readonly fixed: number;
  private readonly onPremise: Slots;
  private readonly onAllSlots: number;

  constructor(
    cluster: Cluster,
    private readonly job: DrawnJob,
    private readonly kind: TaskKind,
    pipelines: Pipelines,
  ) {
    const { scenario, masterSlots, hybrid } = cluster;
    const { taskStartup } = scenario.runtime;
    const all = atBestWithout(cluster.all[kind], masterSlots);
    const masterMayLeave = hybrid && scenario.scheduler.master === 'anywhere';
    this.onPremise = atBestWithout(cluster.onPremise[kind], masterMayLeave ? 0 : masterSlots);
    const streams = kind === 'reduce' && scenario.runtime.streamingReducers;
    // A streaming reducer that starts early may have sorted before the last map ends.
    const sorts = kind === 'reduce' && !(streams && startsEarly(cluster, job));
    const seconds = kind === 'map' ? job.mapSeconds : job.reduceSeconds;
    this.compute = sortedSums(sorts ? reducerCompute(job) : seconds);
    this.shortestTask = (streams ? min(seconds)! : this.compute[1]) / all.fastest;
    const write =
      kind === 'map' && job.reducers > 0 ? { each: 0, all: 0 } : leastWrite(cluster, job, pipelines);
    this.fixed = taskStartup + (streams ? 0 : write.each);
    const firstWrite = taskStartup + (streams ? 0 : this.shortestTask);
    this.onAllSlots = Math.max(this.onSlots(all, this.tasks), firstWrite + write.all);
  }

  /** From the launch of the first task to the end of the last, at the best number of off-premise tasks. */
  seconds({ there, pull, wait }: Supply): number {
    if (there === Infinity) return this.onAllSlots;
    let best = Infinity;
    for (let away = 0; away <= this.tasks; away++) {
      const running = Math.max(this.onAllSlots, this.onSlots(this.onPremise, this.tasks - away));
      if (running === Infinity) continue;
      const needed = this.bytesOf(away);
      const missing = needed - there - pull * running;
      const waiting = needed > 0 && missing > 0 ? missing / wait : 0;
      best = Math.min(best, running + waiting);
      if (running === this.onAllSlots || waiting >= best) break;
    }
    return best;
  }

  /** The least bytes that so many tasks need, less what rounding may have added. */
  bytesOf(tasks: number): number {
    const { splits, reduceShares, shuffleBytes } = this.job;
    this.bytes ??= sortedSums(
      this.kind === 'map' ? splits.bytes : reduceShares.map((share) => share * shuffleBytes),
    );
    return this.bytes[tasks] * (1 - 1e-9);
  }

  private get tasks(): number {
    return this.compute.length - 1;
  }

  /** The `n` shortest tasks need their total work, their longest, and the waves of the fullest slot. */
  private onSlots(slots: Slots, n: number): number {
    if (n === 0) return 0;
    if (slots.count <= 0) return Infinity;
    const { compute, fixed } = this;
    const work = (compute[n] + n * fixed * slots.slowest) / slots.power;
    const longest = fixed + (compute[n] - compute[n - 1]) / slots.fastest;
    // Of the longest (waves - 1) × slots + 1 tasks, some slot runs `waves`.
    const waves = Math.ceil(n / slots.count);
    const first = n - (waves - 1) * slots.count - 1;
    const fullest = waves * fixed + (compute[first + waves] - compute[first]) / slots.fastest;
    return Math.max(work, longest, fullest);
  }
}

function sortedSums(values: ArrayLike<number>): Float64Array {
  const sums = new Float64Array(values.length + 1);
  sums.set(values, 1);
  sums.sort();
  for (let i = 1; i < sums.length; i++) sums[i] += sums[i - 1];
  return sums;
}

/** The least that each writer needs alone, and that all of them need together. */
function leastWrite(cluster: Cluster, job: DrawnJob, pipelines: Pipelines): { each: number; all: number } {
  if (!pipelines.mustLeaveVm || job.outputBytes === 0) return { each: 0, all: 0 };
  const { nic, up, down, flowLimit, latency, scenario } = cluster;
  const smallest = job.outputFileBytes.reduce((a, b) => Math.min(a, b));
  const nics = sum([scenario.onPremise, scenario.offPremise], (site) => site.vms * site.nic);
  if (!pipelines.mustCross) return { each: smallest / nic.most, all: job.outputBytes / nics };
  const kind = job.reducers > 0 ? 'reduce' : 'map';
  const on = cluster.onPremise[kind].count;
  const [upward, downward] = [on > 0 ? up : 0, on < cluster.all[kind].count ? down : 0];
  const together = scenario.link!.duplex === 'half' ? up : upward + downward;
  return {
    each: smallest > 0 ? latency + smallest / Math.min(nic.least, flowLimit, Math.max(upward, downward)) : 0,
    all: latency + job.outputBytes / Math.min(together, nics),
  };
}
