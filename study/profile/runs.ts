import { sort, sum } from 'd3-array';
import type { JobShape } from '../../model/history/iterations.ts';
import { attemptSeconds, successful } from '../../model/history/observed-job.ts';
import type { ObservedAttempt, ObservedJob } from '../../model/history/observed-job.ts';

/** A job that ran to its end, reduced to the attempt that completed each task, in order of their start. */
export interface Run extends ObservedJob, JobShape {
  name: string;
  /** Every attempt that began while the job ran, since those that failed held slots too. */
  attempts: ObservedAttempt[];
}

export interface LeftOut {
  jobId: string;
  file: string;
  reason: string;
}

/** A map's HDFS counter includes the description of its split, which is far smaller than this. */
const SPLIT_DESCRIPTION_BYTES = 4096;

/** The jobs that a scenario can be built on, in the order that they ran, and why the others cannot. */
export function selectRuns(jobs: readonly ObservedJob[]): { runs: Run[]; leftOut: LeftOut[] } {
  const runs = new Map<string, Run>();
  const leftOut: LeftOut[] = [];
  for (const job of jobs) {
    const run = toRun(job);
    const reason = runs.has(job.id) ? 'a second copy of the job' : flaw(run);
    if (reason) leftOut.push({ jobId: job.id, file: job.file, reason });
    else runs.set(job.id, run);
  }
  return { runs: sort(runs.values(), (run) => run.launchMs), leftOut };
}

function flaw({ status, launchMs, finishMs, maps, reduces }: Run): string | undefined {
  if (status === null) return 'cut off before its end';
  if (status !== 'SUCCEEDED') return `ended as ${status}`;
  if (!(finishMs > launchMs)) return 'no launch or finish time';
  const tasks = [...maps, ...reduces];
  if (tasks.length === 0) return 'no successful task';
  return tasks.every((task) => attemptSeconds(task) >= 0) ? undefined : 'a task without a start or finish';
}

function toRun(job: ObservedJob): Run {
  const [maps, reduces] = [winners(job.maps), winners(job.reduces)];
  const bytesRead = sum(maps, (map) => map.hdfsBytesRead);
  const generatesItsData = job.inputHosts.size === 0 && bytesRead < SPLIT_DESCRIPTION_BYTES * maps.length;
  const fetched = sum(reduces, (reduce) => reduce.shuffleBytes);
  return {
    ...job,
    name: job.name ?? '',
    attempts: [...job.maps, ...job.reduces].filter((attempt) => attempt.startMs < job.finishMs),
    maps,
    reduces,
    reducers: reduces.length,
    input: generatesItsData ? 0 : bytesRead,
    shuffle: reduces.length === 0 ? 0 : fetched || sum(maps, (map) => map.shuffleBytes),
    output: sum([...maps, ...reduces], (task) => task.hdfsBytesWritten),
  };
}

/** A task and its speculative twin can both succeed. The first to finish is the one that counted. */
function winners(attempts: readonly ObservedAttempt[]): ObservedAttempt[] {
  const byTask = new Map<number, ObservedAttempt>();
  for (const attempt of successful(attempts)) {
    const twin = byTask.get(attempt.task);
    if (!twin || attempt.finishMs < twin.finishMs) byTask.set(attempt.task, attempt);
  }
  return [...byTask.values()].sort((a, b) => a.startMs - b.startMs);
}

/** How many of the runs were launched before an earlier one had finished. */
export function countOverlaps(runs: readonly Run[]): number {
  let busyUntil = 0;
  return runs.filter(({ launchMs, finishMs }) => {
    const overlaps = launchMs < busyUntil;
    busyUntil = Math.max(busyUntil, finishMs);
    return overlaps;
  }).length;
}
