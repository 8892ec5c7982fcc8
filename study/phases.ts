import { sum } from 'd3-array';
import type { RunResult } from '../sim/result.ts';

/** `wait` is the time outside any job: an upfront migration, or VMs that are booting. */
export type RunPhase = 'wait' | 'map' | 'shuffle' | 'reduce' | 'overhead';

/** The seconds of each phase, which add up to the makespan. */
export function phaseSeconds({ jobs, makespanSeconds }: RunResult): Record<RunPhase, number> {
  const wait = makespanSeconds - sum(jobs, (job) => job.seconds);
  return {
    wait: wait > makespanSeconds * 1e-9 ? wait : 0,
    map: sum(jobs, (job) => job.mapSeconds),
    shuffle: sum(jobs, (job) => job.shuffleSeconds),
    reduce: sum(jobs, (job) => job.reduceSeconds),
    overhead: sum(jobs, (job) => job.overheadSeconds),
  };
}
