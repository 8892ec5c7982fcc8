import { sum } from 'd3-array';
import { levenbergMarquardt } from 'ml-levenberg-marquardt';

/** A least-squares problem whose model is costly, noisy and stepwise. Parameters and values are logarithms. */
export interface NoisyProblem {
  /** It is asked again for the same point, so it should remember. */
  predict(point: number[], row: number): number;
  measured: number[];
  lowest: number[];
  highest: number[];
}

/** Differences span about ±10%, so that they see the trend and not one wave's or one heartbeat's step. */
export const HALF_SPAN = 0.1;
/** No descent moves a value by more than this factor, since a gradient holds only nearby. */
const LONGEST_MOVE = Math.log(3);
const STEPS_PER_DESCENT = 3;
const MOST_DESCENTS = 20;
const DAMPINGS = [1e-4, 3e-3, 0.1];
/** A descent that removes less than this share of the squared error has found nothing but noise. */
const WORTHWHILE_GAIN = 0.02;

/** The parameters that give the least squared error on the rows, searched for from `start`. */
export function optimise(problem: NoisyProblem, rows: number[], start: number[]): number[] {
  const errorAt = (point: number[]): number =>
    sum(residualsAt(problem, rows, point), (residual) => residual ** 2);
  let best = start;
  for (let descents = 0, attempt = 0; descents < MOST_DESCENTS && attempt < DAMPINGS.length; descents++) {
    const next = descend(problem, rows, best, DAMPINGS[attempt]);
    if (errorAt(next) < (1 - WORTHWHILE_GAIN) * errorAt(best)) [best, attempt] = [next, 0];
    else attempt++;
  }
  return best;
}

export function residualsAt(problem: NoisyProblem, rows: number[], point: number[]): number[] {
  return rows.map((row) => problem.measured[row] - problem.predict(point, row));
}

export function gradientAt(problem: NoisyProblem, point: number[], row: number): number[] {
  return point.map((value, i) => {
    const low = Math.max(problem.lowest[i], value - HALF_SPAN);
    const high = Math.min(problem.highest[i], value + HALF_SPAN);
    const [below, above] = [low, high].map((end) => problem.predict(point.with(i, end), row));
    return (above - below) / (high - low);
  });
}

/** The point nearest to `point` that one descent from `from` may reach. */
export function withinReach({ lowest, highest }: NoisyProblem, from: number[], point: number[]): number[] {
  return point.map((value, i) =>
    Math.min(Math.max(value, lowest[i], from[i] - LONGEST_MOVE), highest[i], from[i] + LONGEST_MOVE),
  );
}

/** A few steps of Levenberg-Marquardt on one Jacobian, which costs far more than a step. It never goes uphill. */
function descend(problem: NoisyProblem, rows: number[], start: number[], damping: number): number[] {
  // The library wants two points at least, and repeating a lone one moves no minimum.
  const x = rows.length > 1 ? rows : [...rows, ...rows];
  return levenbergMarquardt(
    { x, y: x.map((row) => problem.measured[row]) },
    (point) => (row) => problem.predict(point, row),
    {
      initialValues: start,
      minValues: withinReach(problem, start, problem.lowest),
      maxValues: withinReach(problem, start, problem.highest),
      jacobianFunction: () => (row) => gradientAt(problem, start, row),
      damping,
      dampingStepDown: 1,
      maxIterations: STEPS_PER_DESCENT,
    },
  ).parameterValues;
}
