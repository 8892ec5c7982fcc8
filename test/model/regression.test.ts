import { describe, expect, it } from 'vitest';
import { evaluate, fitLine, fitPiecewise, rSquared } from '../../model/regression.ts';

const points = (...pairs: number[][]) => pairs.map(([size, time]) => ({ size, time }));

describe('fitLine', () => {
  it('gives the least-squares line and its R²', () => {
    // Sxy = 7 and Sxx = 5 about the mean (1.5, 3.5); the residuals' squares add up to 3.2 of 13.
    const data = points([0, 1], [1, 4], [2, 3], [3, 6]);
    const line = fitLine(data);
    expect(line.time).toBeCloseTo(1.4, 12);
    expect(1 / line.rate!).toBeCloseTo(1.4, 12);
    expect(rSquared(line, data)).toBeCloseTo(1 - 3.2 / 13, 12);
  });

  it('goes through the origin where the best intercept would be negative', () => {
    const line = fitLine(points([1, 0], [2, 5]));
    expect(line).toEqual({ time: 0, rate: 0.5 });
  });

  it('is flat where time falls with size, or all sizes are the same', () => {
    expect(fitLine(points([1, 4], [2, 2]))).toEqual({ time: 3 });
    expect(fitLine(points([5, 4], [5, 2]))).toEqual({ time: 3 });
  });

  it('explains all there is of times that do not vary', () => {
    const data = points([0, 0], [9, 0]);
    expect(rSquared(fitLine(data), data)).toBe(1);
  });
});

describe('fitPiecewise', () => {
  const curve = fitPiecewise(points([20, 12], [0, 1], [10, 1], [10, 3]));

  it('puts a knot at the mean time of each size', () => {
    expect(curve).toEqual(points([0, 1], [10, 2], [20, 12]));
  });

  it('interpolates between knots and continues the last segment beyond them', () => {
    expect([5, 10, 15, 30].map((size) => evaluate(curve, size))).toEqual([1.5, 2, 7, 22]);
  });

  it('never gives a negative time below its first knot', () => {
    expect(evaluate(points([10, 1], [20, 11]), 0)).toBe(0);
  });
});
