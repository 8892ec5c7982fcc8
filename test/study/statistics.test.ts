import { range, sum } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { sampler } from '../../model/distribution.ts';
import { randomStream } from '../../model/random.ts';
import { shareOf, studentT975, summarise } from '../../study/statistics.ts';

const summary = (values, failed = values.map(() => false)) =>
  summarise(Float64Array.from(values), Uint8Array.from(failed));

test('a symmetric sample gets the textbook mean, percentiles and t interval', () => {
  const values = [13, 11, 15, 12, 14];
  const margin = 2.776 * Math.sqrt(2.5 / 5);
  expect(summary(values)).toEqual({
    mean: 13,
    p5: 11.2,
    p50: 13,
    p95: 14.8,
    ci95: [expect.closeTo(13 - margin, 3), expect.closeTo(13 + margin, 3)],
  });
});

test('equal runs give exactly their value, and one run gives no interval', () => {
  expect(summary([0.1, 0.1, 0.1], [false, false, false])).toMatchObject({ mean: 0.1, ci95: [0.1, 0.1] });
  expect(summary([7], [false])).toEqual({ mean: 7, p5: 7, p50: 7, p95: 7, ci95: null });
});

test('a run that fails early makes the figures worse, never better', () => {
  expect(summary([100, 100, 10], [false, false, true])).toMatchObject({ mean: 105, p50: 100, p95: null });
  expect(summary([5, 6], [true, true])).toEqual({ mean: null, p5: null, p50: null, p95: null, ci95: null });
});

test("Student's quantiles match the printed table", () => {
  for (const [degrees, t] of Object.entries({ 1: 12.706, 5: 2.571, 6: 2.447, 10: 2.228, 120: 1.98 })) {
    expect(studentT975(Number(degrees))).toBeCloseTo(t, 3);
  }
});

test("a share has Wilson's interval", () => {
  // Newcombe, Statistics in Medicine 17 (1998), table II.
  expect(shareOf(81, 263).ci95).toEqual([expect.closeTo(0.2553, 4), expect.closeTo(0.3662, 4)]);
  expect(shareOf(0, 20).ci95).toEqual([0, expect.closeTo(0.1611, 4)]);
});

describe('95% intervals cover the true mean about 95% of the time', () => {
  const TRIALS = 4000;
  const coverage = (truth, interval) =>
    sum(range(TRIALS).map(interval), ([low, high]) => Number(low <= truth && truth <= high)) / TRIALS;

  test.each([
    ['normal', 5, { distribution: 'normal', mean: 100, sd: 10 }],
    ['normal', 30, { distribution: 'normal', mean: 100, sd: 10 }],
    ['lognormal', 5, { distribution: 'lognormal', mean: 100, sd: 30 }],
    ['lognormal', 10, { distribution: 'lognormal', mean: 100, sd: 50 }],
    ['lognormal', 30, { distribution: 'lognormal', mean: 100, sd: 100 }],
    ['exponential', 10, { distribution: 'exponential', mean: 100 }],
    ['exponential', 30, { distribution: 'exponential', mean: 100 }],
  ])('for %s makespans and %i runs', (_, runs, distribution) => {
    const draw = sampler(distribution, randomStream(1, runs));
    const covered = coverage(100, () => {
      const values = range(runs).map(draw);
      return summary(values).ci95;
    });
    expect(covered).toBeGreaterThan(0.935);
    expect(covered).toBeLessThan(0.975);
  });

  test('when a fifth of the runs fail', () => {
    // Each finished run of 100 s comes with a quarter of a failed one, of 40 s on average.
    const random = randomStream(1);
    const covered = coverage(110, () => {
      const failed = range(30).map(() => random() < 0.2);
      const values = failed.map((fails) => (fails ? 80 * random() : 80 + 40 * random()));
      return summary(values, failed).ci95;
    });
    expect(covered).toBeGreaterThan(0.935);
    expect(covered).toBeLessThan(0.975);
  });
});
