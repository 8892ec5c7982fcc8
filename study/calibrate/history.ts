// The measurements of section 4.2, taken from job histories of the benchmark on a real cluster.
import { extent, max, mean } from 'd3-array';
import {
  attemptSeconds,
  type ObservedAttempt,
  type ObservedJob,
  secondsBetween,
  successful,
} from '../../model/history/observed-job.ts';
import type { Measurements } from './benchmark.ts';

/** What is undefined is what the histories cannot tell. */
export interface ObservedBenchmark {
  stretch?: number;
  shuffle?: Measurements;
  write?: Measurements;
}

/** The benchmark's record: sizes closer than this differ by headers alone. */
const RECORD_BYTES = 65_536;

/** Each site is a rack, so a job that kept to one rack while others spanned two is an on-premise run. */
export function observeBenchmark(jobs: ObservedJob[]): ObservedBenchmark {
  const spanning = jobs.filter(spansRacks);
  const [hybrid, onPremise] =
    spanning.length > 0 ? [spanning, jobs.filter((job) => !spansRacks(job))] : [jobs, []];
  return {
    stretch: stretchBetween(onPremise, hybrid),
    shuffle: measure(hybrid, (reducer) => reducer.shuffleBytes, shuffleSeconds),
    write: measure(
      hybrid,
      (reducer) => reducer.hdfsBytesWritten,
      (reducer) => secondsBetween(reducer.sortFinishMs, reducer.finishMs),
    ),
  };
}

function spansRacks({ maps, reduces }: ObservedJob): boolean {
  return new Set(successful([...maps, ...reduces]).map((attempt) => attempt.rack)).size > 1;
}

/** A map's time grows with what it emits, so only jobs whose maps emit the same are compared. */
function stretchBetween(onPremise: ObservedJob[], hybrid: ObservedJob[]): number | undefined {
  const emitted = (job: ObservedJob): number =>
    sizeClass(mean(successful(job.maps), (map) => map.shuffleBytes));
  const mapSeconds = (job: ObservedJob): number => mean(successful(job.maps), attemptSeconds)!;
  return mean(hybrid, (job) => {
    const alike = onPremise.filter((other) => emitted(other) === emitted(job));
    return mapSeconds(job) / mean(alike, mapSeconds)!;
  });
}

/** Hadoop's shuffle time includes waiting for maps, which the map phase already counts. */
function shuffleSeconds(reducer: ObservedAttempt, lastMapMs: number): number {
  return Math.max(0, secondsBetween(Math.max(reducer.startMs, lastMapMs), reducer.shuffleFinishMs));
}

function measure(
  jobs: ObservedJob[],
  bytesOf: (reducer: ObservedAttempt) => number,
  secondsOf: (reducer: ObservedAttempt, lastMapMs: number) => number,
): Measurements | undefined {
  const measurements = jobs
    .map((job) => {
      const reducers = successful(job.reduces);
      const lastMapMs = max(successful(job.maps), (map) => map.finishMs) ?? 0;
      const size = sizeClass(mean(reducers, bytesOf));
      const points = reducers.map((reducer) => ({ size, time: secondsOf(reducer, lastMapMs) }));
      return points.filter(({ time }) => Number.isFinite(size + time));
    })
    .filter((points) => points.length > 0);
  const [least = 0, most = 0] = extent(measurements, ([{ size }]) => size);
  return most > 1.1 * least ? measurements : undefined;
}

/** Runs that were asked for one size get one size. */
function sizeClass(bytes = NaN): number {
  return bytes < RECORD_BYTES ? 0 : Number(bytes.toPrecision(3));
}
