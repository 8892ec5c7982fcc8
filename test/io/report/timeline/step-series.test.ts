import { sum } from 'd3-array';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { binSecondsFor, StepSeries } from '../../../../io/report/timeline/step-series.ts';

test('a bin holds the mean level, and the last bin stops where the run does', () => {
  const series = new StepSeries();
  series.hold(0.5, 2.25, 4);
  series.step(2000.25, 3);
  const means = series.means(2000.5);
  expect(binSecondsFor(2000.5)).toBe(1);
  expect(means).toHaveLength(2001);
  expect(means.slice(0, 4)).toEqual([2, 4, 1, 0]);
  expect(means.slice(-2)).toEqual([0, 1.5]);
});

test('a run of no length has no bins', () => {
  const series = new StepSeries();
  series.hold(0, 0, 1);
  expect(series.means(0)).toEqual([]);
});

test('stretches in any order and at any scale give the means of direct integration', () => {
  const share = fc.double({ min: 0, max: 1, noNaN: true });
  const stretches = fc.array(fc.tuple(share, share, fc.integer({ min: 1, max: 1000 })), { maxLength: 12 });
  fc.assert(
    fc.property(fc.constantFrom(0.003, 1, 2048, 777.7, 3e7), stretches, (seconds, shares) => {
      const held = shares.map(([a, b, level]) => [Math.min(a, b) * seconds, Math.max(a, b) * seconds, level]);
      const series = new StepSeries();
      for (const [start, end, level] of held) series.hold(start, end, level);
      const width = binSecondsFor(seconds);
      const means = series.means(seconds);
      const isRight = (mean, bin) => {
        const [from, to] = [bin * width, Math.min(seconds, (bin + 1) * width)];
        const area = sum(
          held,
          ([start, end, level]) => level * Math.max(0, Math.min(end, to) - Math.max(start, from)),
        );
        return Math.abs(mean - area / (to - from)) < 0.0051;
      };
      return means.length >= 1024 && means.length <= 2048 && means.every(isRight);
    }),
    { seed: 1, numRuns: 60 },
  );
});
