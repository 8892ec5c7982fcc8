import { sum } from 'd3-array';
import { InputError } from '../../model/errors.ts';
import { formatCount } from '../../model/format.ts';
import { type Arrival, DEFAULT_QUEUE } from '../../model/workload/arrival.ts';
import type { Chunks } from '../chunks.ts';
import { MAX_ATTEMPTS } from '../history/fields.ts';
import { JsonObjects } from '../json/objects.ts';
import { type Fields, list, text } from '../json/values.ts';

/** So many like containers. */
interface Batch {
  isReduce: boolean;
  seconds: number;
  count: number;
}

/** The jobs of a trace for YARN's Scheduler Load Simulator. It records times, but no bytes. */
export async function* readSls(file: string, chunks: Chunks): AsyncGenerator<Arrival> {
  const objects = new JsonObjects(file, (task, line) => batchOf(task, `${file}, line ${line}`));
  for await (const chunk of chunks) {
    for (const { shell, items, line } of objects.write(chunk)) {
      // The first object may describe the cluster instead.
      if ('num.nodes' in shell) continue;
      const place = `${file}, line ${line}`;
      const batches = list(shell['job.tasks']).flatMap((item) => items[item as number] ?? []);
      const arrival = arrivalOf(shell, batches, place);
      for (let copies = whole(shell, 'job.count', place, 1); copies > 0; copies--) yield arrival;
    }
  }
  objects.end();
}

function arrivalOf(job: Fields, batches: Batch[], place: string): Arrival {
  const tasks = sum(batches, (batch) => batch.count);
  if (tasks === 0 || tasks > MAX_ATTEMPTS) {
    throw new InputError(`${place}: job.tasks must hold from 1 to ${formatCount(MAX_ATTEMPTS)} containers`);
  }
  const secondsOf = (reduces: boolean): number[] =>
    batches.flatMap(({ isReduce, seconds, count }) =>
      Array<number>(isReduce === reduces ? count : 0).fill(seconds),
    );
  return {
    name: text(job['job.id']) || 'job',
    place,
    submitSeconds: whole(job, 'job.start.ms', place) / 1000,
    queue: text(job['job.queue.name']) || DEFAULT_QUEUE,
    inputBytes: 0,
    shuffleBytes: 0,
    outputBytes: 0,
    recorded: { mapSeconds: secondsOf(false), reduceSeconds: secondsOf(true), afterShuffle: false },
  };
}

function batchOf(task: Fields, place: string): Batch {
  const key = ['container.duration.ms', 'duration.ms'].find((name) => name in task);
  const ms = key
    ? whole(task, key, place)
    : whole(task, 'container.end.ms', place) - whole(task, 'container.start.ms', place);
  if (ms < 0) throw new InputError(`${place}: the container ends before it starts`);
  return {
    isReduce: task['container.type'] === 'reduce',
    seconds: ms / 1000,
    count: whole(task, 'count', place, 1),
  };
}

/** SLS itself accepts numbers in quotes. */
function whole(record: Fields, key: string, place: string, fallback?: number): number {
  const value = record[key] ?? fallback;
  if (typeof value !== 'object' && /^\d{1,15}$/.test(String(value))) return Number(value);
  throw new InputError(
    `${place}: ${key} ${value === undefined ? 'is missing' : 'must be a whole number from 0 up'}`,
  );
}
