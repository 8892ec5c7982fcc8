import { describe, expect, test } from 'vitest';
import { goodputMbps } from '../../hadoop/cluster/network.ts';
import { collectProfiles, collectReadings } from '../../hadoop/experiment/collect.ts';
import { outcomesOf } from '../../hadoop/experiment/compare.ts';
import { CONFIGURATIONS, inHalf, nameOf } from '../../hadoop/experiment/plan.ts';
import { runsNamed } from '../../hadoop/experiment/series.ts';
import { InputError } from '../../model/errors.ts';
import { scratch } from '../scratch.ts';

describe('the plan', () => {
  test.each(['development', 'frozen'])('the %s half has every workload, size and bandwidth', (half) => {
    const distinct = (key) => new Set(inHalf(half).map((configuration) => configuration[key])).size;
    expect(inHalf(half)).toHaveLength(10);
    expect(['workload', 'offPremiseVms', 'linkMbps'].map(distinct)).toEqual([4, 2, 3]);
  });

  test('a name stands for a group, a trial or a repeat, and any other is refused', () => {
    expect(runsNamed(['preset', 'map-heavy-2vm-50mbps.2'])).toEqual([
      'overheads',
      'boundary-reads',
      'map-heavy-2vm-50mbps.2',
    ]);
    for (const name of ['../elsewhere', 'constructor']) expect(() => runsNamed([name])).toThrow(InputError);
  });
});

test.each([collectProfiles, collectReadings])(
  '%o refuses a folder without a finished run',
  async (collect) => {
    await expect(collect(scratch({ 'overheads/logs/client.log': '' }))).rejects.toThrow(
      'holds no finished run',
    );
  },
);

test('a full frame of 1,514 bytes carries 1,448 of data', () => {
  expect(goodputMbps(1514)).toBeCloseTo(1448, 9);
});

test('repeats are averaged, without the runs that the host held back', () => {
  const [configuration] = CONFIGURATIONS;
  const reading = (suffix, makespan_s, load) => ({
    run: nameOf(configuration) + suffix,
    makespan_s,
    cores: 0.5,
    starved_share: 0,
    ...load,
  });
  const readings = [
    reading('', 100),
    reading('.2', 110),
    reading('.3', 500, { cores: 1.9 }),
    reading('.4', 500, { starved_share: 0.2 }),
    reading('-plain-link', 500),
  ];
  expect(outcomesOf(CONFIGURATIONS, readings)).toMatchObject([
    { configuration, measured: { makespan_s: 105 } },
  ]);
});
