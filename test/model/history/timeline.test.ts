import { expect, test } from 'vitest';
import { firstWaveSeconds, peakPerHost, slotGapSeconds } from '../../../model/history/timeline.ts';

const span = (host, start, finish) => ({ host, startMs: start * 1000, finishMs: finish * 1000 });
// Host a has two slots, which stand empty for 1, 2 and 4 s. Host b has one, taken 0.1 s before it is left.
const onA = [span('a', 2, 10), span('a', 4, 12), span('a', 11, 20), span('a', 14, 30), span('a', 24, 31)];
const onB = [span('b', 3, 9.1), span('b', 9, 15)];

test("a host's peak is the most tasks that ran on it at once, give or take a time stamp", () => {
  expect(Object.fromEntries(peakPerHost([...onA, ...onB]))).toEqual({ a: 2, b: 1 });
});

test('the slot gap is the median time between two tasks in one slot', () => {
  expect(slotGapSeconds([onA])).toBe(2);
  expect(slotGapSeconds([onA.slice(0, 2)])).toBeUndefined();
});

test('the first wave is as many maps as there are slots', () => {
  expect(firstWaveSeconds({ launchMs: 1000, maps: [...onA, ...onB], reduces: [] }, 3)).toBe(2);
});
