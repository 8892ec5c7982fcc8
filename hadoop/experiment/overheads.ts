import { extent, max, mean, pairs } from 'd3-array';
import { attemptSeconds, secondsBetween, type ObservedJob } from '../../model/history/observed-job.ts';
import type { Observation } from './measure.ts';
import { boundaryReads } from './workloads.ts';

export type Overhead = {
  quantity: string;
  unit: 's' | 'bytes';
  mean: number;
  least: number | undefined;
  most: number | undefined;
};

/** Each step of a job of one empty map and one empty reducer. */
export function jobOverheads(jobs: readonly ObservedJob[], schedulerLog: string): Overhead[] {
  const released = masterReleases(schedulerLog);
  const each = (seconds: (job: ObservedJob) => number): number[] => jobs.map(seconds);
  const lastTaskMs = ({ reduces }: ObservedJob): number => max(reduces, (reduce) => reduce.finishMs)!;
  const samples = {
    'submission to launch': each((job) => secondsBetween(job.submitMs, job.launchMs)),
    'launch to first map': each((job) => secondsBetween(job.launchMs, job.maps[0].startMs)),
    'empty map': each((job) => attemptSeconds(job.maps[0])),
    'last map to first reducer': each((job) => secondsBetween(job.maps[0].finishMs, job.reduces[0].startMs)),
    'empty shuffle': each(({ reduces: [only] }) => secondsBetween(only.startMs, only.shuffleFinishMs)),
    'last task to end of job': each((job) => secondsBetween(lastTaskMs(job), job.finishMs)),
    'end of job to release of master': released.map((ms, job) => secondsBetween(jobs[job].finishMs, ms)),
    'end of job to next submission': pairs(jobs, (job, next) => secondsBetween(job.finishMs, next.submitMs)),
  };
  return Object.entries(samples).map(([quantity, values]) => {
    const [least, most] = extent(values);
    return { quantity, unit: 's', mean: mean(values)!, least, most };
  });
}

/** When each job's first container, the master's, came free. The log is in local time. */
function masterReleases(log: string): number[] {
  const lines = log.matchAll(
    /^(\S+) (\S+),(\d+) .*_000001 Container Transitioned from RUNNING to COMPLETED/gm,
  );
  return Array.from(lines, ([, day, time, millis]) => Date.parse(`${day}T${time}.${millis}`));
}

/** What the DataNode had sent by the time that the reader hung up. Only the mean is known. */
export function boundaryOverhead({ linkBytes }: Observation): Overhead {
  const bytes = Math.round(linkBytes.up / boundaryReads.iterations);
  return { quantity: 'record-boundary read', unit: 'bytes', mean: bytes, least: undefined, most: undefined };
}
