import { mean, rollups, sum } from 'd3-array';

export interface Point {
  size: number;
  time: number;
}

/** `time + size / rate`, as a task's compute is written. Without a rate it is flat. */
export interface Line {
  time: number;
  rate?: number;
}

/** Seconds as a function of bytes: a line, or straight segments between points in order of size. */
export type Curve = Line | Point[];

/** Beyond its first and last points, a piecewise curve continues its outer segments. */
export function evaluate(curve: Curve, size: number): number {
  if (!Array.isArray(curve)) return curve.time + size / (curve.rate ?? Infinity);
  let right = 1;
  while (right < curve.length - 1 && curve[right].size < size) right++;
  const [a, b] = [curve[right - 1], curve[right]];
  return Math.max(0, a.time + ((b.time - a.time) * (size - a.size)) / (b.size - a.size));
}

/** Least squares, among the lines whose intercept and slope are not negative. */
export function fitLine(points: Point[]): Line {
  const meanSize = mean(points, ({ size }) => size)!;
  const meanTime = mean(points, ({ time }) => time)!;
  const slopeThrough = (x: number, y: number): number =>
    sum(points, ({ size, time }) => (size - x) * (time - y)) / sum(points, ({ size }) => (size - x) ** 2);
  const slope = slopeThrough(meanSize, meanTime);
  if (!(slope > 0)) return { time: meanTime };
  const intercept = meanTime - slope * meanSize;
  return intercept >= 0 ? { time: intercept, rate: 1 / slope } : { time: 0, rate: 1 / slopeThrough(0, 0) };
}

/** Least squares with a knot at each size that was measured, which puts each knot at the mean time. */
export function fitPiecewise(points: Point[]): Curve {
  const knots = rollups(
    points,
    (group) => mean(group, ({ time }) => time)!,
    ({ size }) => size,
  );
  if (knots.length < 2) return fitLine(points);
  return knots.map(([size, time]) => ({ size, time })).sort((a, b) => a.size - b.size);
}

/** The share of the variance in time that the curve explains; 1 where there is none to explain. */
export function rSquared(curve: Curve, points: Point[]): number {
  const meanTime = mean(points, ({ time }) => time)!;
  const total = sum(points, ({ time }) => (time - meanTime) ** 2);
  const residual = sum(points, ({ size, time }) => (time - evaluate(curve, size)) ** 2);
  return total > Number.EPSILON * meanTime ** 2 ? 1 - residual / total : 1;
}
