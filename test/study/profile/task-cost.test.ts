import { expect, test } from 'vitest';
import { fitTaskCost } from '../../../study/profile/task-cost.ts';

const tasks = (megabytes, secondsFor) =>
  megabytes.map((size) => ({ bytes: size * 1e6, seconds: secondsFor(size) }));

test('tasks of different sizes show their fixed cost and their rate', () => {
  const cost = fitTaskCost(tasks([10, 20, 40, 80, 160], (size) => 6 + size / 4));
  expect(cost.measured).toBe(true);
  expect(cost.fixedSeconds).toBeCloseTo(6, 1);
  expect(1e-6 / cost.secondsPerByte).toBeCloseTo(4, 1);
});

test('tasks whose time ignores their size get next to no cost per byte', () => {
  const cost = fitTaskCost(tasks([10, 20, 40, 80, 160], () => 30));
  expect(cost.fixedSeconds).toBeGreaterThan(29.9);
});

test('tasks of one size are taken to spend all but half a second on their bytes', () => {
  const cost = fitTaskCost(tasks([100, 100, 100], () => 20.5));
  expect(cost).toEqual({ fixedSeconds: expect.closeTo(0.5), secondsPerByte: 2e-7, measured: false });
});

test('a few bytes are not blamed for a long task', () => {
  expect(fitTaskCost([{ bytes: 48, seconds: 60 }])).toMatchObject({ fixedSeconds: 60, secondsPerByte: 0 });
});
