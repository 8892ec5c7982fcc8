import { range } from 'd3-array';

/** What tells one job from another. Sizes are in bytes. */
export interface JobShape {
  name: string;
  reducers: number;
  input: number;
  shuffle: number;
  output: number;
}

/** The jobs from `start` on are `repeats` rounds of `period` jobs each. */
export interface Loop {
  start: number;
  period: number;
  repeats: number;
}

const MAX_PERIOD = 100;
/** Sizes below this are all alike: they cost next to nothing. */
const TRIVIAL_BYTES = 1e6;

type Likeness = (a: JobShape, b: JobShape) => boolean;

/**
 * The repeating stretch that covers the most jobs; without one, all jobs as a single round.
 * A looser likeness must cover more to win, so that "step 1" and "step 2" stay apart wherever they can.
 */
export function findLoop(jobs: readonly JobShape[]): Loop {
  const unnumbered = jobs.map((job) => ({ ...job, name: job.name.replace(/\d+/g, '') }));
  const candidates = [
    longestLoop(jobs, sameInput),
    longestLoop(unnumbered, sameSizes),
    longestLoop(unnumbered, sameInput),
  ];
  const best = candidates.reduce((most, loop) => (covered(loop) > covered(most) ? loop : most));
  return best.repeats > 1 ? best : { start: 0, period: jobs.length, repeats: 1 };
}

function covered(loop: Loop): number {
  return loop.period * loop.repeats;
}

function longestLoop(jobs: readonly JobShape[], alike: Likeness): Loop {
  let best = { start: 0, period: 0, repeats: 0 };
  for (const period of range(1, Math.min(MAX_PERIOD, Math.floor(jobs.length / 2)) + 1)) {
    let start = 0;
    for (let end = period; end < jobs.length; end++) {
      if (!alike(jobs[end - period], jobs[end])) start = end - period + 1;
      const loop = { start, period, repeats: Math.floor((end + 1 - start) / period) };
      if (loop.repeats > 1 && covered(loop) > covered(best)) best = loop;
    }
  }
  return best;
}

function sameInput(a: JobShape, b: JobShape): boolean {
  return a.reducers === b.reducers && a.name === b.name && within(2, a.input, b.input);
}

function sameSizes(a: JobShape, b: JobShape): boolean {
  const sizes = ['input', 'shuffle', 'output'] as const;
  return sameInput(a, b) && sizes.every((size) => within(1.25, a[size], b[size]));
}

function within(factor: number, a: number, b: number): boolean {
  return Math.max(a, b) <= factor * Math.max(Math.min(a, b), TRIVIAL_BYTES);
}
