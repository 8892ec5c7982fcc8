import { sum } from 'd3-array';
import {
  attemptSeconds,
  type ObservedJob,
  secondsBetween,
  successful,
} from '../../model/history/observed-job.ts';
import { type Arrival, DEFAULT_QUEUE } from '../../model/workload/arrival.ts';

/**
 * A job of a Rumen trace or a history, with the tasks that succeeded, at its time since the epoch.
 * Undefined if it has no such task, or no time.
 */
export function arrivalOf(job: ObservedJob): Arrival | undefined {
  const [maps, reduces] = [successful(job.maps), successful(job.reduces)];
  const mapSeconds = maps.map(attemptSeconds).filter((seconds) => seconds >= 0);
  const reduceSeconds = reduces
    .map(({ shuffleFinishMs, startMs, finishMs }) => secondsBetween(shuffleFinishMs || startMs, finishMs))
    .filter((seconds) => seconds >= 0);
  const submitMs = job.submitMs || job.launchMs;
  if (!submitMs || mapSeconds.length + reduceSeconds.length === 0) return undefined;
  const shuffled = sum(reduces, (each) => each.shuffleBytes) || sum(maps, (each) => each.shuffleBytes);
  return {
    name: job.id,
    place: job.file,
    submitSeconds: submitMs / 1000,
    queue: job.queue || DEFAULT_QUEUE,
    inputPath: job.settings.inputPaths?.join(),
    inputBytes: sum(maps, (each) => each.hdfsBytesRead),
    shuffleBytes: reduceSeconds.length > 0 ? shuffled : 0,
    outputBytes: sum([...maps, ...reduces], (each) => each.hdfsBytesWritten),
    recorded: { mapSeconds, reduceSeconds, afterShuffle: true },
  };
}
