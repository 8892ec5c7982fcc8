import { mean, range, sort, sum } from 'd3-array';

export interface TypicalTask {
  bytes: number;
  /** For each of its phases. */
  seconds: number[];
}

/**
 * One run's worth of tasks that stands for all the runs, as its first wave, its middle and its last wave.
 *
 * The three differ for lasting reasons: the first wave finds cold caches and starts all its JVMs at once,
 * Hadoop leaves the smallest splits for last, and a last wave that is not full has the hosts to itself.
 * Within each, the order is forgotten. Each run lists its tasks in order of their start.
 */
export function typicalWaves(runs: TypicalTask[][], capacity: number, most: number): TypicalTask[][] {
  const cuts = runs.map((tasks) => {
    const last = Math.max(capacity, tasks.length - capacity);
    return [tasks.slice(0, capacity), tasks.slice(capacity, last), tasks.slice(last)];
  });
  const thinning = Math.min(1, most / mean(runs, (tasks) => tasks.length)!);
  return range(3)
    .map((wave) => {
      const stretches = cuts.map((cut) => cut[wave]);
      return averageRanks(stretches, Math.round(thinning * mean(stretches, (tasks) => tasks.length)!));
    })
    .filter((wave) => wave.length > 0);
}

/** So many tasks from the quickest to the slowest, each the mean of that rank in all the lists. */
function averageRanks(lists: TypicalTask[][], count: number): TypicalTask[] {
  const ranked = lists.map((tasks) => sort(tasks, (task) => sum(task.seconds)));
  return range(count).map((rank) => {
    const peers = ranked.flatMap((tasks) => {
      const from = Math.floor((rank * tasks.length) / count);
      return tasks.slice(from, Math.max(from + 1, Math.floor(((rank + 1) * tasks.length) / count)));
    });
    return {
      bytes: mean(peers, (task) => task.bytes)!,
      seconds: peers[0].seconds.map((_, phase) => mean(peers, (task) => task.seconds[phase])!),
    };
  });
}
