import { count, max, mean, sum } from 'd3-array';
import { attemptSeconds, secondsBetween, successful } from './observed-job.ts';
import type { JobStatus, ObservedAttempt, ObservedJob } from './observed-job.ts';

/** A job's headline figures. Times and bytes cover successful attempts; null means nothing was recorded. */
export interface JobSummary {
  jobId: string;
  jobName: string | null;
  status: JobStatus | null;
  successfulMaps: number;
  successfulReduces: number;
  mapMeanSec: number | null;
  mapMaxSec: number | null;
  shuffleMeanSec: number | null;
  sortMeanSec: number | null;
  reduceMeanSec: number | null;
  reduceShuffleBytes: number | null;
  mapHdfsBytesRead: number | null;
  reduceHdfsBytesWritten: number | null;
  mapHdfsBytesWritten: number | null;
  launchToFinishSec: number | null;
  failedMapAttempts: number;
  killedMapAttempts: number;
  failedReduceAttempts: number;
  killedReduceAttempts: number;
  hosts: number;
}

export function summariseJob(job: ObservedJob): JobSummary {
  const maps = successful(job.maps);
  const reduces = successful(job.reduces);
  const mapSeconds = maps.map(attemptSeconds);
  const meanPhase = (from: Instant, to: Instant) =>
    toMillisecond(mean(reduces, (reduce) => duration(secondsBetween(reduce[from], reduce[to]))));
  return {
    jobId: job.id,
    jobName: job.name,
    status: job.status,
    successfulMaps: maps.length,
    successfulReduces: reduces.length,
    mapMeanSec: toMillisecond(mean(mapSeconds, duration)),
    mapMaxSec: toMillisecond(max(mapSeconds, duration)),
    shuffleMeanSec: meanPhase('startMs', 'shuffleFinishMs'),
    sortMeanSec: meanPhase('shuffleFinishMs', 'sortFinishMs'),
    reduceMeanSec: meanPhase('sortFinishMs', 'finishMs'),
    reduceShuffleBytes: total(reduces, 'shuffleBytes'),
    mapHdfsBytesRead: total(maps, 'hdfsBytesRead'),
    reduceHdfsBytesWritten: total(reduces, 'hdfsBytesWritten'),
    mapHdfsBytesWritten: total(maps, 'hdfsBytesWritten'),
    launchToFinishSec: toMillisecond(duration(secondsBetween(job.launchMs, job.finishMs))),
    failedMapAttempts: ended(job.maps, 'FAILED'),
    killedMapAttempts: ended(job.maps, 'KILLED'),
    failedReduceAttempts: ended(job.reduces, 'FAILED'),
    killedReduceAttempts: ended(job.reduces, 'KILLED'),
    hosts: new Set([...maps, ...reduces].map((attempt) => attempt.host)).size,
  };
}

type Instant = 'startMs' | 'shuffleFinishMs' | 'sortFinishMs' | 'finishMs';
type Counter = 'shuffleBytes' | 'hdfsBytesRead' | 'hdfsBytesWritten';

/** Hosts' clocks disagree, so an interval can end before it starts. That is no measurement. */
function duration(seconds: number): number | undefined {
  return seconds >= 0 ? seconds : undefined;
}

function toMillisecond(seconds: number | undefined): number | null {
  return seconds === undefined ? null : Number(seconds.toFixed(3));
}

function total(attempts: ObservedAttempt[], counter: Counter): number | null {
  const values = attempts.map((attempt) => attempt[counter]);
  return count(values) > 0 ? sum(values) : null;
}

function ended(attempts: ObservedAttempt[], outcome: ObservedAttempt['outcome']): number {
  return attempts.filter((attempt) => attempt.outcome === outcome).length;
}
