import { extent, sum } from 'd3-array';
import type { Slots } from './cluster.ts';

/** A phase's tasks. Each holds its slot for at most `fixed` and its compute, full NICs and links aside. */
export interface Tasks {
  count: number;
  total: number;
  shortest: number;
  longest: number;
  fixed: number;
  /** Of the slowest VM that may run one. */
  slowest: number;
}

/**
 * Until the task that ends last begins, the slots run the other tasks, except for `idle` seconds of slot time.
 * Where none is idle, it also begins within as many waves as the others can fill.
 */
export function greedy(tasks: Tasks, slots: Slots, idle = 0): number {
  if (slots.count <= 0) return Infinity;
  const { count, total, shortest, longest, fixed, slowest } = tasks;
  const duration = (compute: number): number => fixed + compute / slowest;
  const overhead = ((count - 1) * fixed + idle) * slots.fastest;
  const ifLast = (compute: number): number => (total - compute + overhead) / slots.power + duration(compute);
  const inWaves = idle > 0 ? Infinity : Math.ceil(count / slots.count) * duration(longest);
  return Math.min(Math.max(ifLast(shortest), ifLast(longest)), inWaves);
}

export function computeOf(seconds: Float64Array): Omit<Tasks, 'fixed' | 'slowest'> {
  const [shortest = 0, longest = 0] = extent(seconds);
  return { count: seconds.length, total: sum(seconds), shortest, longest };
}
