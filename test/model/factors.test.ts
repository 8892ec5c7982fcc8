import { range } from 'd3-array';
import { expect, test } from 'vitest';
import { factorSampler } from '../../model/distribution.ts';
import { randomStream } from '../../model/random.ts';

const draw = (spec, count) => range(count).map(factorSampler(spec, count, randomStream(1)));

test('measured factors are each dealt once, scaled to a mean of 1', () => {
  expect(draw([1, 2, 5, 8], 4).sort()).toEqual([0.25, 0.5, 1.25, 2]);
});

test('each stretch of tasks is dealt its own list, and grows with the job', () => {
  const factors = draw([[8], [1, 2, 5]], 8);
  expect(factors.slice(0, 2)).toEqual([2, 2]);
  expect(factors.slice(2).sort()).toEqual([0.25, 0.25, 0.5, 0.5, 1.25, 1.25]);
});
