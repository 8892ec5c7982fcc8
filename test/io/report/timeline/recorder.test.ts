import { group, pairs, sort, sum } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { stepsOf } from '../../../../io/report/timeline/attempt.ts';
import { TimelineRecorder } from '../../../../io/report/timeline/recorder.ts';
import { loadScenario } from '../../../../io/scenario/load.ts';
import { simulate } from '../../../../sim/simulate.ts';
import { ACROSS, tinyScenario } from '../../../support/tiny.ts';

function record(scenario, mostDetails?) {
  const recorder = new TimelineRecorder(scenario, mostDetails);
  const result = simulate(scenario, recorder.observe);
  const timeline = recorder.finish(result);
  const at = (series, seconds) => series[Math.floor(seconds / timeline.binSeconds)];
  const integral = (series = []) =>
    sum(
      series,
      (mean, bin) => mean * Math.min(timeline.binSeconds, timeline.seconds - bin * timeline.binSeconds),
    );
  return { result, timeline, at, integral };
}

/** A map of 2 s, then 100 MB over the 10 MB/s link, then a reducer of 4 s. */
const JOB = {
  name: 'sum',
  map: { tasks: 1, time: '2 s' },
  shuffle: '100 MB',
  reduce: { tasks: 1, time: '4 s' },
};

test('each attempt keeps its steps, in a slot of its own pool', () => {
  const { attempts, jobNames } = record(tinyScenario(JOB, ACROSS)).timeline.tasks;
  expect(attempts.map(({ vm, slot }) => [vm, slot])).toEqual([
    [0, 0],
    [1, 0],
  ]);
  expect(attempts.flatMap(stepsOf)).toEqual([
    { activity: 'map', start: 0, end: 2 },
    { activity: 'fetch', start: 2, end: 12 },
    { activity: 'reduce', start: 12, end: 16 },
  ]);
  expect(jobNames).toEqual({ 0: 'sum, iteration 1' });
});

test('a reducer that writes while it computes is shown as writing only once its compute has ended', () => {
  const streaming = { ...ACROSS, 'runtime.streamingReducers': true, 'hdfs.output': 'on-premise' };
  const { attempts } = record(tinyScenario({ ...JOB, output: '70 MB' }, streaming)).timeline.tasks;
  expect(stepsOf(attempts[1]).slice(1)).toEqual([
    { activity: 'reduce', start: 12, end: 16 },
    { activity: 'write', start: 16, end: 19 },
  ]);
});

test('the link shows the rate of each moment, and nothing in an outage', () => {
  const outage = { ...ACROSS, 'link.outages': [{ at: '4 s', for: '5 s' }] };
  const { timeline, at } = record(tinyScenario(JOB, outage));
  const { up, down } = timeline.link;
  expect([1, 3, 6, 10, 18].map((seconds) => at(up.shuffle, seconds))).toEqual([0, 10e6, 0, 10e6, 0]);
  expect([3, 6, 10].map((seconds) => at(up.capacity, seconds))).toEqual([10e6, 0, 10e6]);
  expect(Object.keys(down)).toEqual(['capacity']);
});

test('the migrated share rises with each block, and falls when the VM that holds them is lost', () => {
  const scenario = tinyScenario(
    { map: { tasks: 1, time: '100 s' } },
    {
      'workload.input': '200 MB',
      'hdfs.migration': 'async',
      'scheduler.locality': 'enforced',
      'offPremise.vms': 1,
      'faults.vmLosses': [{ at: '50 s', site: 'offPremise', vms: 1 }],
    },
  );
  const { timeline, at } = record(scenario);
  expect([5, 25, 55].map((seconds) => at(timeline.migratedShare, seconds))).toEqual([0, 1, 0]);
  expect(timeline.tasks.memberships).toContainEqual({ vm: 1, start: 0, end: 50, lost: true });
});

test('a cluster that rents nothing has no link and no migration to show', () => {
  expect(record(tinyScenario(JOB)).timeline).toMatchObject({ link: null, migratedShare: null });
});

test('past its limit the recorder keeps totals alone, which hold the same slot time', () => {
  const scenario = tinyScenario(
    { map: { tasks: 120, time: '3 s' } },
    { 'onPremise.vms': 24, 'onPremise.slots': 2 },
  );
  const { timeline, integral } = record(scenario, 50);
  const { rows } = timeline.tasks;
  expect(Object.keys(timeline.tasks)).toEqual(['rows']);
  expect(rows.map(({ vms }) => vms)).toEqual(Array(12).fill(2));
  expect(sum(rows, ({ slots }) => integral(slots.map))).toBeCloseTo(120 * 3, 1);
  expect(sum(rows, ({ slots }) => integral(slots.offered))).toBeCloseTo(48 * 9, 1);
});

describe.each([1, 2, 3, 4])('on a noisy cloud with failures and seed %i', (seed) => {
  const scenario = loadScenario('starter', {
    seed,
    'workload.iterations': 3,
    'workload.input': '4 GB',
    'workload.jobs.0.shuffle': '20%',
    'link.noise': { sigma: 0.4, every: '30 s' },
    'faults.taskFailures': 0.05,
    'onPremise.slots': seed % 2 ? 4 : { map: 3, reduce: 1 },
  });
  const { result, timeline, at, integral } = record(scenario);

  test('no two attempts share a slot, and no VM needs more slots than it has', () => {
    const { attempts } = timeline.tasks;
    expect(attempts.filter(({ kind }) => kind !== 'master')).toHaveLength(
      sum(Object.values(result.attempts)),
    );
    expect(attempts.filter(({ slot }) => slot >= 4)).toEqual([]);
    const clashes = [...group(attempts, ({ vm, slot }) => `${vm}/${slot}`).values()]
      .flatMap((inSlot) => pairs(sort(inSlot, ({ times }) => times[0])))
      .filter(([first, second]) => first.times.at(-1) > second.times[0]);
    expect(clashes).toEqual([]);
  });

  test('the traffic adds up to the bytes of the result, and stays within the capacity', () => {
    for (const direction of ['up', 'down']) {
      const { capacity, ...causes } = timeline.link[direction];
      const rates = Object.values(causes);
      expect(sum(rates, (series) => integral(series)) / result.linkBytesByDirection[direction]).toBeCloseTo(
        1,
        6,
      );
      // A reading may straddle a change of capacity, and so a bin or two.
      const room = (bin) => Math.max(...capacity.slice(Math.max(0, bin - 2), bin + 3));
      expect(capacity.filter((_, bin) => sum(rates, (series) => series[bin]) > room(bin) * 1.001)).toEqual(
        [],
      );
    }
  });

  test("the migrated share agrees with the simulator's own at the start of each iteration", () => {
    for (const { startSeconds, migratedShare } of result.iterations) {
      const [before, after] = [-1, 1].map((side) => at(timeline.migratedShare, startSeconds + side) ?? 0);
      expect(migratedShare).toBeGreaterThanOrEqual(before - 1e-3);
      expect(migratedShare).toBeLessThanOrEqual(after + 1e-3);
    }
  });
});
