import { max, mean, min, range, sum } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { guaranteedBounds } from '../../../model/closed-form/guaranteed.ts';
import { sampler } from '../../../model/distribution.ts';
import { randomStream } from '../../../model/random.ts';
import { resolveScenario } from '../../../model/scenario/resolve.ts';
import { simulate } from '../../../sim/simulate.ts';
import { perform } from '../../../study/executors/task.ts';
import { threadExecutor } from '../../../study/executors/threads.ts';
import { meanPerSuccess } from '../../../study/statistics.ts';
import { firstStage, nextStage } from '../../../study/sweep/stopping.ts';
import { sweep } from '../../../study/sweep/sweep.ts';
import { ACROSS, tinyScenario } from '../../support/tiny.ts';
import { smallJob } from '../small-job.ts';

const seeded = (overrides, runs) =>
  range(runs).map((run) => resolveScenario(smallJob({ ...overrides, seed: 1 + run * 1e6 }).document));

test('a sweep matches times and bills worked out by hand', async () => {
  // 10 s of map, 100 MB over the link, then 5 s of reduce, on one VM at 1 a second.
  const job = { map: { tasks: 1, time: '10 s' }, shuffle: '100 MB', reduce: { time: '5 s' } };
  const scenario = tinyScenario(job, { ...ACROSS, prices: { vmPerHour: 3600 } });
  const { points } = await sweep(scenario, {
    vary: { 'link.bandwidth': '1MB/s,10MB/s' },
    runs: 3,
    deadline: 60,
  });
  expect(points).toMatchObject([
    {
      runs: 3,
      makespanSeconds: { mean: 115, p95: 115, ci95: [115, 115] },
      cost: { mean: 115 },
      onTime: { share: 0 },
    },
    {
      values: { 'link.bandwidth': 1e7 },
      makespanSeconds: { mean: 25 },
      cost: { p50: 25 },
      onTime: { share: 1 },
    },
  ]);
  // No on-premise VM has a reduce slot.
  expect(points[0].onPremise).toMatchObject({ runs: 3, failedRuns: 3 });
});

test("each point's figures are those of single runs on the same seeds", async () => {
  const { points } = await sweep(smallJob(), { vary: { 'offPremise.vms': '0,2' }, runs: 10 });
  for (const point of points) {
    const scenarios = seeded(point.values, 10);
    const bounds = scenarios.map(guaranteedBounds);
    expect(point.makespanSeconds.mean).toBeCloseTo(
      mean(scenarios, (it) => simulate(it).makespanSeconds),
      9,
    );
    expect(point.bounds.guaranteed).toEqual({
      lowerSeconds: min(bounds, (pair) => pair.lowerSeconds),
      upperSeconds: max(bounds, (pair) => pair.upperSeconds),
      reason: null,
    });
    expect(point.onPremise.makespanSeconds).toEqual(points[0].makespanSeconds);
  }
});

test('failed runs are counted, miss the deadline, and leave the closed forms without a number', async () => {
  const faults = { 'faults.taskFailures': 0.05, 'runtime.maxAttempts': 1 };
  const results = seeded(faults, 40).map((scenario) => simulate(scenario));
  const finished = results.filter(({ failure }) => !failure).length;
  const [point] = (await sweep(smallJob(faults), { runs: 40, deadline: '1 d' })).points;
  expect(finished).toBeLessThan(35);
  expect(point).toMatchObject({ runs: 40, failedRuns: 40 - finished, onTime: { count: finished } });
  expect(point.makespanSeconds.p95).toBeNull();
  expect(point.makespanSeconds.mean).toBeCloseTo(sum(results, (it) => it.makespanSeconds) / finished, 9);
  expect(point.bounds.guaranteed.reason).toContain('faults.taskFailures');
});

test("the scenario's own axes and runs apply unless the caller gives others", async () => {
  const source = smallJob({ sweep: { vary: { 'offPremise.vms': [1, 2] }, runs: 2 } });
  const shape = async (options) => (await sweep(source, options)).points.map(({ runs }) => runs);
  expect(await shape({})).toEqual([2, 2]);
  expect(await shape({ vary: {}, precision: '50%' })).toEqual([20]);
});

test.each([
  [{ runs: 0 }, 'runs'],
  [{ precision: '0%' }, 'precision: must be above 0'],
  [{ deadline: '60' }, 'has no unit'],
  [{ workers: 1.5 }, 'workers'],
  [{ vary: { seed: '1..1000' }, runs: 1e6 }, 'makes 1,000,000,000 runs'],
  [{ vary: { 'link.bandwith': '1Gbps' } }, 'bandwidth'],
])('the options %j are refused', async (options, message) => {
  await expect(sweep(smallJob(), options)).rejects.toThrow(message);
});

describe('a precision target', () => {
  test('gives noisy points more runs, and says where it was not reached', async () => {
    const vary = { 'workload.jobs.0.map.time.sd': '0s,4s,40s' };
    const { points } = await sweep(smallJob(), { vary, precision: '2%', runs: 200, compare: false });
    const [steady, noisy, wild] = points;
    expect(points.map(({ precisionMet }) => precisionMet)).toEqual([true, true, false]);
    expect([steady.runs, wild.runs]).toEqual([20, 200]);
    const { mean, ci95 } = noisy.makespanSeconds;
    expect(noisy.runs).toBeGreaterThan(20);
    expect((ci95[1] - ci95[0]) / 2).toBeLessThanOrEqual(0.02 * mean);
  });

  test('keeps the coverage of the intervals on skewed makespans', () => {
    const draw = sampler({ distribution: 'lognormal', mean: 100, sd: 40 }, randomStream(1));
    const rule = { runs: 1000, precision: 0.1 };
    const covered = range(2000).map(() => {
      const values = [];
      const estimate = () => meanPerSuccess(Float64Array.from(values), new Uint8Array(values.length));
      const margin = ({ mean, ci95: [low, high] } = estimate()) => (high - low) / 2 / mean;
      for (let stage = firstStage(rule); values.length < stage; stage = nextStage(rule, stage, margin)) {
        while (values.length < stage) values.push(draw());
      }
      const [low, high] = estimate().ci95;
      return Number(low <= 100 && 100 <= high);
    });
    expect(mean(covered)).toBeGreaterThan(0.935);
  });
});

test('the intervals of simulated runs cover their known mean about 95% of the time', async () => {
  const scenario = tinyScenario({ map: { tasks: 1, time: { mean: '100 s', sd: '50 s' } } });
  const { points } = await sweep(scenario, {
    vary: { seed: '1..600' },
    runs: 10,
    compare: false,
    workers: 1,
  });
  const covered = mean(points, ({ makespanSeconds: { ci95 } }) => Number(ci95[0] <= 100 && 100 <= ci95[1]));
  expect(covered).toBeGreaterThan(0.925);
  expect(covered).toBeLessThan(0.98);
});

describe('results are identical', () => {
  const options = {
    vary: { 'link.bandwidth': '10Mbps,1Gbps', 'offPremise.vms': '1,4', 'link.latency': 'uniform(0,1s)' },
    precision: '2%',
  };
  const inOneThread = async () => JSON.stringify(await sweep(smallJob(), { ...options, workers: 1 }));

  test('on 1 worker and on 8', async () => {
    const executor = threadExecutor(8);
    const result = await sweep(smallJob(), { ...options, executor }).finally(() => executor.close());
    expect(JSON.stringify(result)).toBe(await inOneThread());
  });

  test('whatever the batches and the order of their answers', async () => {
    const random = randomStream(1);
    const executor = {
      capacity: 5,
      async perform(task) {
        await new Promise((resolve) => setTimeout(resolve, 5 * random()));
        return { ...perform(task), seconds: 0.2 * random() };
      },
    };
    expect(JSON.stringify(await sweep(smallJob(), { ...options, executor }))).toBe(await inOneThread());
  });
});
