import type { Scenario } from '../scenario/schema.ts';
import type { DrawnJob } from '../workload/draw.ts';
import type { PlannedJob } from '../workload/plan.ts';
import type { Seconds } from './equations.ts';

/** The application-level parameters of section 4.3, for one run of one job. */
export interface JobProfile {
  plan: Pick<PlannedJob, 'spec' | 'iteration' | 'reads' | 'inputBytes'>;
  maps: number;
  reducers: number;
  /** Compute on a VM of speed 1; a reducer's is its sort and its reduce. */
  mapCompute: Seconds;
  reduceCompute: Seconds;
  /** Per reducer; the output is per map in a map-only job. */
  shuffleBytes: number;
  outputBytes: number;
}

export function characterise(job: DrawnJob): JobProfile {
  const { spec, iteration, reads, inputBytes, shuffleBytes, outputBytes, maps, reducers } = job;
  return {
    plan: { spec, iteration, reads, inputBytes },
    maps,
    reducers,
    mapCompute: summarise(job.mapSeconds),
    reduceCompute: summarise(reducerCompute(job)),
    shuffleBytes: reducers > 0 ? shuffleBytes / reducers : 0,
    outputBytes: outputBytes / (reducers || maps),
  };
}

export function reducerCompute({ sortSeconds, reduceSeconds }: DrawnJob): Float64Array {
  return reduceSeconds.map((seconds, task) => sortSeconds[task] + seconds);
}

function summarise(seconds: Float64Array): Seconds {
  let [total, max] = [0, 0];
  for (const value of seconds) {
    total += value;
    if (value > max) max = value;
  }
  return { mean: total / (seconds.length || 1), max };
}

export function atSpeed({ mean, max }: Seconds, speed: number): Seconds {
  return { mean: mean / speed, max: max / speed };
}

/**
 * Section 4.3 counts the gap between two tasks in a slot as part of the task: one heartbeat to grant the
 * container and one to collect it, each half a beat on average, and then the start-up.
 */
export function taskGap({ runtime }: Scenario): Seconds {
  const { taskStartup, heartbeat } = runtime;
  return { mean: taskStartup + heartbeat, max: taskStartup + 2 * heartbeat };
}

/** A slot's longest gap is the one between two jobs. This is what it adds to the gap between tasks. */
export function longestJobGap({ runtime }: Scenario): number {
  const { jobSubmit, heartbeat, masterStartup, jobSetup, jobCleanup, clientPoll } = runtime;
  return jobCleanup + clientPoll + jobSubmit + heartbeat + masterStartup + jobSetup + heartbeat;
}
