import { sum } from 'd3-array';
import { expect, test } from 'vitest';
import { loadScenario } from '../../io/scenario/load.ts';
import { simulate } from '../../sim/simulate.ts';
import { ACROSS, runTiny } from '../support/tiny.ts';

const BUSY = {
  'workload.iterations': 2,
  'workload.input': '3 GB',
  'workload.jobs.0.shuffle': '30%',
  'link.noise': { sigma: 0.3, every: '20 s' },
};

test('an outage parts a transfer into two stretches, with nothing between', () => {
  const job = { map: { tasks: 1, time: '1 s' }, shuffle: '100 MB', reduce: { tasks: 1, time: '1 s' } };
  const { events } = runTiny(job, { ...ACROSS, 'link.outages': [{ at: '4 s', for: '5 s' }] });
  expect(events.traffic).toEqual([
    { type: 'traffic', direction: 'up', cause: 'shuffle', bytes: 30e6, startSeconds: 1, endSeconds: 4 },
    { type: 'traffic', direction: 'up', cause: 'shuffle', bytes: 70e6, startSeconds: 9, endSeconds: 16 },
  ]);
});

test('the stretches add up to the bytes of each cause', () => {
  const traffic = [];
  const { linkBytes } = simulate(loadScenario('starter', BUSY), (event) => {
    if (event.type === 'traffic') traffic.push(event);
  });
  for (const [cause, bytes] of Object.entries(linkBytes)) {
    const metered = sum(traffic, (event) => (event.cause === cause ? event.bytes : 0));
    expect(Math.abs(metered - bytes), cause).toBeLessThanOrEqual(2);
  }
  expect(linkBytes.shuffle).toBeGreaterThan(1e8);
});

test.each([1, 2, 3])('being metered changes no bit of the result with seed %i', (seed) => {
  const scenario = loadScenario('starter', { ...BUSY, seed });
  expect(simulate(scenario, () => {})).toEqual(simulate(scenario));
});
