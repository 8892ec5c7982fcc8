import { deviation, mean } from 'd3-array';
import { expect, test } from 'vitest';
import { ACROSS, makespan, runTiny } from '../support/tiny.ts';

const send200MB = { map: { tasks: 1 }, shuffle: '200 MB', reduce: {} };

test('each direction has its own bandwidth', () => {
  const job = { ...send200MB, output: '20 MB', outputReplication: 2 };
  expect(makespan(job, { ...ACROSS, 'link.bandwidth': { up: '10 MB/s', down: '1 MB/s' } })).toBe(20 + 20);
});

test('a schedule changes the rate of a transfer under way', () => {
  const schedule = [
    { at: '5 s', bandwidth: '5 MB/s' },
    { at: '15 s', bandwidth: '50 MB/s' },
  ];
  const run = runTiny(send200MB, { ...ACROSS, 'link.schedule': schedule });
  expect([run.makespanSeconds, run.linkUtilisation.up]).toEqual([5 + 10 + 2, 1]);
});

test('outages add their length, and an overlap counts once', () => {
  const outages = [
    { at: '5 s', for: '10 s' },
    { at: '10 s', for: '10 s' },
  ];
  expect(makespan(send200MB, { ...ACROSS, 'link.outages': outages })).toBe(20 + 15);
});

test('background traffic takes its rate first', () => {
  expect(makespan(send200MB, { ...ACROSS, 'link.background': '6 MB/s' })).toBe(50);
});

test('a window of 100 kB over a round trip of 100 ms allows each transfer 1 MB/s', () => {
  const tcp = { 'link.window': '100 kB', 'link.latency': '50 ms' };
  expect(makespan(send200MB, { ...ACROSS, ...tcp })).toBeCloseTo(0.05 + 200, 9);
});

test('noise has the stated mean, sigma and correlation', () => {
  const noise = { sigma: 0.4, every: '1 s', correlation: 0.6 };
  const { events } = runTiny({ map: { tasks: 1, time: '20000 s' } }, { ...ACROSS, 'link.noise': noise });
  const factors = events.link.map((event) => event.upBytesPerSecond / 10e6);
  const logs = factors.map((factor) => Math.log(factor) + 0.4 ** 2 / 2);
  expect(mean(factors)).toBeCloseTo(1, 1);
  expect(deviation(logs)).toBeCloseTo(0.4, 1);
  expect(mean(logs.slice(1), (log, step) => log * logs[step]) / 0.4 ** 2).toBeCloseTo(0.6, 1);
});
