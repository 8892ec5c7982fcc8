/** How many runs a point gets: all of `runs`, or under a precision target as few of them as will do. */
export interface StoppingRule {
  runs: number;
  precision: number | null;
}

/** With fewer, a point too often stops on a sample that happens to look tight. */
const FEWEST_RUNS = 20;

export function firstStage({ runs, precision }: StoppingRule): number {
  return precision === null ? runs : Math.min(runs, FEWEST_RUNS);
}

/**
 * The count to go on to, or `done` to stop. It depends only on runs 0 to `done - 1`, never on timing. Stages
 * are large because each look at the interval is one more chance to stop on luck.
 */
export function nextStage({ runs, precision }: StoppingRule, done: number, margin: () => number): number {
  if (precision === null || done === runs) return done;
  const excess = margin() / precision;
  if (excess <= 1) return done;
  return Math.min(runs, Math.ceil(done * Math.min(4, Math.max(1.25, 1.1 * excess ** 2))));
}
