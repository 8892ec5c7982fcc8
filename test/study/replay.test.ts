import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { readArrivals } from '../../io/arrivals/read.ts';
import { loadScenario } from '../../io/scenario/load.ts';
import { replay } from '../../study/replay.ts';
import { tinyScenario } from '../support/tiny.ts';

const pattern = { map: { rate: '10 MB/s' }, reduce: { rate: '10 MB/s' } };
const sized = {
  name: 'job',
  place: 'trace',
  queue: 'default',
  inputBytes: 0,
  shuffleBytes: 0,
  outputBytes: 0,
};

function timed(submitSeconds, maps, queue = 'default') {
  const recorded = { mapSeconds: Array(maps).fill(10), reduceSeconds: [], afterShuffle: true };
  return { ...sized, submitSeconds, queue, recorded };
}

/** When each job ends, in order of arrival. */
function ends(arrivals, overrides) {
  const seconds = [];
  const observe = (event) => event.type === 'job' && (seconds[event.job] = event.finishSeconds);
  replay(tinyScenario(pattern, { 'workload.input': '1 MB', ...overrides }), arrivals, { observe });
  return seconds;
}

describe('sharing four slots', () => {
  const four = { 'onPremise.slots': 4 };

  test('under FIFO a small job waits for a large one', () => {
    expect(ends([timed(0, 12), timed(1, 2)], { ...four, 'scheduler.jobs': 'fifo' })).toEqual([30, 40]);
  });

  test('under Fair it gets half of the slots as they come free', () => {
    expect(ends([timed(0, 12), timed(1, 2)], { ...four, 'scheduler.jobs': 'fair' })).toEqual([40, 20]);
  });

  test('under Capacity, queues share by weight, and each is first in, first out', () => {
    const arrivals = [timed(0, 4, 'a'), timed(1, 6, 'a'), timed(2, 3, 'a'), timed(3, 3, 'b')];
    // From 10 s, queue a has three slots and queue b has one.
    expect(ends(arrivals, { ...four, 'scheduler.queues': { a: 3, b: 1 } })).toEqual([10, 30, 40, 40]);
  });

  test('masters never take every slot', () => {
    const crowd = Array.from({ length: 5 }, () => timed(0, 2));
    const cluster = { ...four, 'runtime.masterSlots': 2, 'scheduler.jobs': 'fair' };
    expect(ends(crowd, cluster)).toEqual([10, 20, 30, 40, 50]);
  });

  test('masters leave an on-premise slot for the maps that can run nowhere else', () => {
    const crowd = Array.from({ length: 3 }, () => ({ ...timed(0, 1), inputBytes: 1 }));
    const cluster = { ...four, 'runtime.masterSlots': 2, 'offPremise.vms': 9, 'offPremise.slots': 4 };
    const pinned = { scheduler: { jobs: 'fair', master: 'on-premise', locality: 'enforced' } };
    expect(ends(crowd, { ...cluster, ...pinned })).toEqual([10, 20, 30]);
  });

  test('a master reserves a VM, so that a large job cannot starve it', () => {
    const cluster = { 'onPremise.slots': 8, 'runtime.masterSlots': 2, 'scheduler.jobs': 'fair' };
    const large = timed(0, 600);
    large.recorded.mapSeconds = large.recorded.mapSeconds.map((seconds, map) => seconds + map / 1000);
    expect(ends([large, timed(1, 1)], cluster)[1]).toBeLessThan(3 * 10.6);
  });
});

test('a job that has only bytes gets a map for each block and a reducer for each gigabyte', () => {
  const scenario = tinyScenario(pattern, { 'workload.input': '1 MB', 'onPremise.slots': 4 });
  const result = replay(scenario, [{ ...sized, submitSeconds: 7, inputBytes: 250e6, shuffleBytes: 1.5e9 }]);
  expect([result.attempts.succeeded, result.makespanSeconds]).toEqual([3 + 2, 7 + 10 + 75]);
});

test('latency, utilisation and cost are given with and without the burst', () => {
  const scenario = tinyScenario(pattern, {
    'workload.input': '1 MB',
    'offPremise.vms': 1,
    prices: { vmPerHour: 360, billingStep: '1 s', billingMinimum: '0 s' },
  });
  const result = replay(scenario, [timed(0, 2), timed(0, 1)]);
  expect(result).toMatchObject({
    latencySeconds: { mean: 15, max: 20 },
    slotUtilisation: { onPremise: 1, offPremise: 0.5 },
    cost: { total: 2 },
    onPremise: { latencySeconds: { mean: 25, max: 30 }, cost: { total: 0 } },
  });
});

test('jobs that read the same path share one migration', () => {
  const cluster = { 'workload.input': '1 MB', 'offPremise.vms': 1, 'hdfs.migration': 'upfront' };
  const reader = (submitSeconds, inputPath) => ({ ...sized, submitSeconds, inputPath, inputBytes: 100e6 });
  const result = replay(tinyScenario(pattern, cluster), [reader(0, 'a'), reader(100, 'a'), reader(200, 'b')]);
  expect([result.linkBytes.migration, result.latencySeconds.mean]).toEqual([200e6, (20 + 10 + 20) / 3]);
});

test('a job beyond the limits, or in an unknown queue, is refused by its place before anything runs', () => {
  const scenario = tinyScenario(pattern, { 'workload.input': '1 MB', 'scheduler.queues': { a: 1 } });
  expect(() => replay(scenario, [timed(0, 1, 'b')])).toThrow('trace: job job is in the queue "b"');
  expect(() => replay(scenario, [{ ...sized, queue: 'a', submitSeconds: 0, inputBytes: 1e30 }])).toThrow(
    /trace: .*limit/,
  );
});

const traces = join(process.env.BURSTSIM_CORPUS ?? '', 'traces');

describe.skipIf(!process.env.BURSTSIM_CORPUS)('the shared workloads', () => {
  const { workloads = {} } = existsSync(traces)
    ? JSON.parse(readFileSync(join(traces, 'expected.json'), 'utf8'))
    : {};

  test.each(Object.entries(workloads))('%s has the expected jobs and bytes', async (file, expected) => {
    const arrivals = await readArrivals(join(traces, file));
    const total = (of) => arrivals.reduce((sum, arrival) => sum + of(arrival), 0);
    expect({
      jobs: arrivals.length,
      lastSubmitSec: Math.max(...arrivals.map((arrival) => arrival.submitSeconds)),
      inputBytes: total((job) => job.inputBytes),
      shuffleBytes: total((job) => job.shuffleBytes),
      outputBytes: total((job) => job.outputBytes),
      jobsWithoutShuffle: total((job) => Number(job.shuffleBytes === 0)),
      containers: total(({ recorded }) =>
        recorded ? recorded.mapSeconds.length + recorded.reduceSeconds.length : 0,
      ),
    }).toMatchObject(expected);
    const first = arrivals
      .filter((job) => job.inputBytes + job.shuffleBytes + job.outputBytes < 1e9)
      .slice(0, 50);
    expect(replay(loadScenario('replay'), first, { compare: false })).toMatchObject({
      jobs: first.length,
      failure: null,
    });
  });
});
