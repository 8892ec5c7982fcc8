import { mean, quantileSorted, range, sum } from 'd3-array';
import { type Bill, costOf, tariffOf } from '../model/cost.ts';
import { InputError } from '../model/errors.ts';
import { findConflicts } from '../model/scenario/conflicts.ts';
import { onPremiseOnly } from '../model/scenario/resolve.ts';
import type { Scenario } from '../model/scenario/schema.ts';
import { fleetSize } from '../model/scenario/sites.ts';
import { type Arrival, asScenario } from '../model/workload/arrival.ts';
import type { Observer } from '../sim/events.ts';
import type { ClusterResult } from '../sim/result.ts';
import { simulateArrivals } from '../sim/shared-cluster.ts';

/** The counts and latencies are of the jobs that finished: all of them, unless `failure` says otherwise. */
export interface ReplayOutcome extends ClusterResult {
  jobs: number;
  inputBytes: number;
  shuffleBytes: number;
  outputBytes: number;
  /** From a job's arrival until its client sees it end. Null if no job finished. */
  latencySeconds: Record<'mean' | 'p50' | 'p90' | 'p95' | 'p99' | 'max', number> | null;
  /** The latency at each whole percent from 0 to 100. */
  latencyCurveSeconds: number[];
  cost: Bill | null;
}

export interface ReplayResult extends ReplayOutcome {
  lastSubmitSeconds: number;
  /** The same trace without the burst. Null if it was not asked for, nothing is rented, or it cannot run. */
  onPremise: ReplayOutcome | null;
}

export interface ReplayOptions {
  /** Whether to replay without the burst as well. True by default. */
  compare?: boolean;
  /** Sees the events of the replay with the burst. */
  observe?: Observer;
  /** Counts the jobs of both replays. */
  onProgress?(done: number, total: number): void;
}

/** Runs a trace of many jobs on the scenario's cluster, with and without its off-premise VMs. */
export function replay(
  scenario: Scenario,
  trace: readonly Arrival[],
  options: ReplayOptions = {},
): ReplayResult {
  const arrivals = trace.toSorted((a, b) => a.submitSeconds - b.submitSeconds);
  check(scenario, arrivals);
  const alone = onPremiseOnly(scenario);
  const compares =
    options.compare !== false && fleetSize(scenario.offPremise) > 0 && findConflicts(alone).length === 0;
  let done = 0;
  const advance = (): void => options.onProgress?.(++done, arrivals.length * (compares ? 2 : 1));
  return {
    ...replayOnce(scenario, arrivals, advance, options.observe),
    lastSubmitSeconds: arrivals.at(-1)!.submitSeconds,
    onPremise: compares ? replayOnce(alone, arrivals, advance) : null,
  };
}

function replayOnce(
  scenario: Scenario,
  arrivals: Arrival[],
  advance: () => void,
  observe?: Observer,
): ReplayOutcome {
  const finished: Arrival[] = [];
  const latencies: number[] = [];
  const record = (arrival: Arrival, endSeconds: number): void => {
    finished.push(arrival);
    latencies.push(endSeconds - arrival.submitSeconds);
    advance();
  };
  const result = simulateArrivals(scenario, arrivals, record, observe);
  latencies.sort((a, b) => a - b);
  const curve = range(latencies.length > 0 ? 101 : 0).map((percent) =>
    quantileSorted(latencies, percent / 100)!,
  );
  const [p50, p90, p95, p99, max] = [50, 90, 95, 99, 100].map((percent) => curve[percent]);
  return {
    jobs: finished.length,
    inputBytes: sum(finished, (job) => job.inputBytes),
    shuffleBytes: sum(finished, (job) => job.shuffleBytes),
    outputBytes: sum(finished, (job) => job.outputBytes),
    latencySeconds: finished.length > 0 ? { mean: mean(latencies)!, p50, p90, p95, p99, max } : null,
    latencyCurveSeconds: curve,
    ...result,
    cost: costOf(scenario, result),
  };
}

/** Finds what is wrong before the long wait, not after it. */
function check(scenario: Scenario, arrivals: Arrival[]): void {
  const { offPremise, scheduler, workload } = scenario;
  if (arrivals.length === 0) throw new InputError('The trace has no job to replay');
  if (offPremise.autoscale) {
    throw new InputError('offPremise.autoscale: a replay has no one deadline; use offPremise.schedule');
  }
  tariffOf(scenario);
  for (const arrival of arrivals) {
    const refusal = (cause: string): InputError =>
      new InputError(`${arrival.place}: job ${arrival.name} ${cause}`);
    if (
      scheduler.jobs === 'capacity' &&
      scheduler.queues &&
      !Object.hasOwn(scheduler.queues, arrival.queue)
    ) {
      throw refusal(`is in the queue "${arrival.queue}", which scheduler.queues does not list`);
    }
    if (!arrival.recorded && arrival.shuffleBytes > 0 && !workload.jobs[0].reduce) {
      throw refusal("shuffles, so the scenario's first job needs a reduce section to give its rate");
    }
    const [conflict] = findConflicts(asScenario(scenario, arrival));
    if (conflict) throw refusal(`cannot run: ${conflict.path.join('.')} ${conflict.message}`);
  }
}
