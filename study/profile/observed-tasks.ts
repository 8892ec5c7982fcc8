import { max, mean, range, sum } from 'd3-array';
import { attemptSeconds, secondsBetween } from '../../model/history/observed-job.ts';
import type { TaskKind } from '../../model/scenario/sites.ts';
import type { Run } from './runs.ts';

/** A task's time, without its start-up and without waiting for maps. */
export interface Task {
  bytes: number;
  /** What it read from HDFS and wrote to it. */
  movedBytes: number;
  /** A reducer's merge, and what remained of its shuffle once the maps were done. */
  gatherSeconds: number;
  /** The map or the reduce itself, with its reading and writing. */
  workSeconds: number;
}

/** The tasks of one kind in all the runs of a job, condensed. */
export interface ObservedTasks {
  /** One run's worth that stands for them all, wave by wave. */
  waves: Task[][];
  /** Some as they were, since averaging hides how time follows size. */
  sample: Task[];
}

export interface TaskContext {
  startup: number;
  /** How many tasks of each kind the cluster runs at once. */
  capacity: Record<TaskKind, number>;
  /** The most tasks to keep in the waves. */
  most: number;
}

const SAMPLE_SIZE = 2000;
/** These decide when a phase ends. The waves between them and the first are pooled. */
const LAST_WAVES = 2;

export function observeTasks(runs: readonly Run[], context: TaskContext): Record<TaskKind, ObservedTasks> {
  function observe(kind: TaskKind, tasksOf: typeof mapTasks): ObservedTasks {
    const lists = runs.map((run) => tasksOf(run, context.startup));
    const all = lists.flat();
    const stride = Math.max(1, all.length / SAMPLE_SIZE);
    const sample = range(Math.min(all.length, SAMPLE_SIZE)).map((index) => all[Math.floor(index * stride)]);
    return { waves: typicalWaves(lists, context.capacity[kind], context.most), sample };
  }
  return { map: observe('map', mapTasks), reduce: observe('reduce', reduceTasks) };
}

function mapTasks(run: Run, startup: number): Task[] {
  return run.maps.map((map) => ({
    bytes: run.input > 0 ? map.hdfsBytesRead || 0 : 0,
    movedBytes: (map.hdfsBytesRead || 0) + (map.hdfsBytesWritten || 0),
    gatherSeconds: 0,
    workSeconds: Math.max(0, attemptSeconds(map) - startup),
  }));
}

function reduceTasks(run: Run, startup: number): Task[] {
  const lastMapMs = max(run.maps, (map) => map.finishMs) ?? 0;
  return run.reduces.map(({ startMs, sortFinishMs, finishMs, shuffleBytes, hdfsBytesWritten }) => {
    const readyMs = Math.min(Math.max(startMs + startup * 1000, lastMapMs), finishMs);
    const sortedMs = Math.min(Math.max(sortFinishMs || 0, readyMs), finishMs);
    return {
      bytes: Number.isNaN(shuffleBytes) ? run.shuffle / run.reducers : shuffleBytes,
      movedBytes: hdfsBytesWritten || 0,
      gatherSeconds: secondsBetween(readyMs, sortedMs),
      workSeconds: secondsBetween(sortedMs, finishMs),
    };
  });
}

/**
 * Waves differ for lasting reasons: the first finds cold caches and starts all its JVMs at once, Hadoop leaves
 * the smallest splits for last, and a last wave that is not full has the hosts to itself. Within a wave, the
 * order is forgotten. Each run lists its tasks in order of their start.
 */
function typicalWaves(runs: Task[][], capacity: number, most: number): Task[][] {
  const tasks = mean(runs, (run) => run.length)!;
  const waves = Math.ceil(tasks / capacity);
  const starts = range(waves).filter((wave) => wave < 2 || wave >= waves - LAST_WAVES);
  const thinning = Math.min(1, most / tasks);
  return starts
    .map((wave, index) => {
      const end = (starts[index + 1] ?? Infinity) * capacity;
      const stretches = runs.map((run) => run.slice(wave * capacity, end));
      return averageRanks(stretches, Math.round(thinning * mean(stretches, (each) => each.length)!));
    })
    .filter((wave) => wave.length > 0);
}

/** So many tasks from the quickest to the slowest, each the mean of that rank in all the lists. */
function averageRanks(lists: Task[][], count: number): Task[] {
  const quickestFirst = (a: Task, b: Task) =>
    a.gatherSeconds + a.workSeconds - (b.gatherSeconds + b.workSeconds);
  const ranked = lists.map((tasks) => tasks.toSorted(quickestFirst));
  return range(count).map((rank) => {
    const peers = ranked.map((tasks) => {
      const from = Math.floor((rank * tasks.length) / count);
      return tasks.slice(from, Math.max(from + 1, Math.floor(((rank + 1) * tasks.length) / count)));
    });
    const size = sum(peers, (tasks) => tasks.length);
    const average = { bytes: 0, movedBytes: 0, gatherSeconds: 0, workSeconds: 0 };
    for (const tasks of peers) {
      for (const task of tasks) {
        average.bytes += task.bytes / size;
        average.movedBytes += task.movedBytes / size;
        average.gatherSeconds += task.gatherSeconds / size;
        average.workSeconds += task.workSeconds / size;
      }
    }
    return average;
  });
}
