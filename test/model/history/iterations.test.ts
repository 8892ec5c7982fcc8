import { expect, test } from 'vitest';
import { findLoop } from '../../../model/history/iterations.ts';

const job = (name, sizes = {}) => ({ name, reducers: 4, input: 1e9, shuffle: 1e9, output: 1e9, ...sizes });
const named = (...names) => names.map((name) => job(name));

test('numbered jobs between a first and a last one are the iterations', () => {
  const jobs = named('load', 'rank 1', 'sum 1', 'rank 2', 'sum 2', 'rank 3', 'sum 3', 'top');
  expect(findLoop(jobs)).toEqual({ start: 1, period: 2, repeats: 3 });
});

test('steps that differ only in their number stay apart when each comes again', () => {
  expect(findLoop(named('step 1', 'step 2', 'step 1', 'step 2'))).toEqual({
    start: 0,
    period: 2,
    repeats: 2,
  });
});

test('jobs with generated names are told apart by their sizes', () => {
  const round = [job('', { shuffle: 1e7 }), job('', { shuffle: 5e9 })];
  const numbered = [...round, ...round, ...round].map((each, index) => ({ ...each, name: `stream${index}` }));
  expect(findLoop(numbered)).toEqual({ start: 0, period: 2, repeats: 3 });
});

test('an unfinished last round is not an iteration', () => {
  expect(findLoop(named('a', 'b', 'a', 'b', 'a'))).toEqual({ start: 0, period: 2, repeats: 2 });
});

test('one program on inputs of very different sizes is not a loop', () => {
  const jobs = [1e8, 1e9, 1e10].map((input) => job('sort', { input }));
  expect(findLoop(jobs)).toEqual({ start: 0, period: 3, repeats: 1 });
});
