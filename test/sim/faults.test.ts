import { deviation, sum } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { ACROSS, makespan, runTiny } from '../support/tiny.ts';

const timeline = (run) => run.events.task.map((task) => [task.kind, task.vm, task.outcome, task.endSeconds]);
const loss = (at, site = 'offPremise', vms = 1) => ({ 'faults.vmLosses': [{ at, site, vms }] });

describe('noisy neighbours', () => {
  test('a straggler takes its slowdown times as long', () => {
    const stragglers = { probability: 0.25, slowdown: 5 };
    const { events } = runTiny({ map: { tasks: 2000, time: '2 s' } }, { 'faults.stragglers': stragglers });
    const seconds = events.task.map((task) => task.endSeconds - task.startSeconds);
    expect(new Set(seconds)).toEqual(new Set([2, 10]));
    expect(seconds.filter((each) => each === 10).length / 2000).toBeCloseTo(0.25, 1);
  });

  test("VMs' speeds are lognormal with the stated sigma", () => {
    const fleet = { 'onPremise.vms': 1000, 'onPremise.speedSpread': 0.3 };
    const { events } = runTiny({ map: { tasks: 1000, time: '1 s' } }, fleet);
    expect(deviation(events.task, (task) => Math.log(task.endSeconds))).toBeCloseTo(0.3, 1);
  });

  const slowCloud = { 'offPremise.vms': 1, 'offPremise.speed': 0.1, 'runtime.speculation': true };

  test('a backup starts at the first scan after a map has finished, and the slow attempt is killed', () => {
    const run = runTiny({ map: { tasks: 2, time: '10 s' } }, slowCloud);
    expect(timeline(run)).toEqual([
      ['map', 0, 'succeeded', 10],
      ['map', 0, 'succeeded', 21],
      ['map', 1, 'superseded', 21],
    ]);
  });

  test('no backup starts for a task that will end before a new attempt could', () => {
    const run = runTiny({ map: { tasks: 2, time: '10 s' } }, { ...slowCloud, 'offPremise.speed': 0.5 });
    expect([run.makespanSeconds, run.attempts.superseded]).toEqual([20, 0]);
  });

  test('under enforced locality a backup does not go to a site that lacks its block', () => {
    const job = { map: { time: { samples: ['1 s', '100 s'] } } };
    const cluster = {
      ...slowCloud,
      'workload.input': '200 MB',
      'scheduler.locality': 'enforced',
      'onPremise.slots': 2,
      'offPremise.slots': 4,
    };
    const backups = runTiny(job, cluster).events.task.filter((task) => task.speculative);
    expect(backups.map((task) => task.vm)).toEqual([0]);
  });
});

describe('failed attempts', () => {
  test('they are retried, and their time is spent', () => {
    const run = runTiny(
      { map: { tasks: 400, time: '10 s' } },
      { 'faults.taskFailures': 0.2, 'runtime.maxAttempts': 20 },
    );
    const failed = run.events.task.filter((task) => task.outcome === 'failed');
    expect(run.attempts.succeeded).toBe(400);
    expect(failed.length / run.events.task.length).toBeCloseTo(0.2, 1);
    expect(run.makespanSeconds).toBeCloseTo(
      4000 + sum(failed, (task) => task.endSeconds - task.startSeconds),
      6,
    );
  });

  test('the fourth failure of a task ends the run', () => {
    const run = runTiny({ name: 'doomed', map: { tasks: 3, time: '1 s' } }, { 'faults.taskFailures': 1 });
    expect(run.failure).toEqual({ reason: 'task-failed', message: 'map 0 of job 0 (doomed) failed 4 times' });
    expect(run.attempts.failed).toBe(4);
  });
});

describe('lost VMs', () => {
  const pair = { 'offPremise.vms': 1, 'runtime.nodeTimeout': '100 s' };

  test('a running task starts again once the loss is noticed', () => {
    expect(makespan({ map: { tasks: 2, time: '10 s' } }, { ...pair, ...loss('5 s') })).toBe(5 + 100 + 10);
  });

  test('speculation rescues a silent task long before the timeout', () => {
    // Stuck at one half, it seems at 11 s to end at 22 s, which is later than a backup would.
    const rescue = { ...pair, ...loss('5 s'), 'runtime.speculation': true };
    expect(makespan({ map: { tasks: 2, time: '10 s' } }, rescue)).toBe(21);
  });

  test('a map whose output is lost runs again after the failed fetches', () => {
    const job = { map: { tasks: 2, time: '10 s' }, shuffle: '200 MB', reduce: { time: '1 s' } };
    const cluster = {
      ...pair,
      ...loss('15 s'),
      'onPremise.slots': { map: 1, reduce: 1 },
      'runtime.fetchTimeout': '30 s',
    };
    const run = runTiny(job, cluster);
    expect([run.makespanSeconds, run.linkBytes.shuffle]).toEqual([15 + 30 + 10 + 1, 50e6]);
  });

  test('a reducer does not fetch again what it already has', () => {
    const job = { map: { tasks: 2, time: '10 s' }, shuffle: '200 MB', reduce: { tasks: 2, time: '100 s' } };
    // The first reducer has both outputs at 10 + 10 s. Only the second needs the map that runs again.
    const run = runTiny(job, { ...ACROSS, 'onPremise.vms': 2, ...loss('50 s', 'onPremise') });
    expect([run.makespanSeconds, run.linkBytes.shuffle, run.attempts.succeeded]).toEqual([230, 200e6, 5]);
  });

  test('a read goes on from another replica', () => {
    const cluster = {
      'onPremise.vms': 2,
      'offPremise.vms': 1,
      'hdfs.replication': 2,
      'workload.input': '100 MB',
    };
    const reads = [1, 2, 3, 4, 5, 6].map((seed) => {
      const { events } = runTiny(
        { map: { tasks: 3, time: '50 s' } },
        { ...cluster, ...loss('1 s', 'onPremise'), seed },
      );
      return {
        end: events.task.find((task) => task.vm === 2).computeStartSeconds.toFixed(2),
        sources: events.transfer.filter(({ path }) => path[1] === 2).length,
      };
    });
    // A third of a block takes 3.33 s, whether or not its first source lives.
    expect(new Set(reads.map(({ end }) => end))).toEqual(new Set(['3.33']));
    expect(new Set(reads.map(({ sources }) => sources))).toEqual(new Set([1, 2]));
  });

  test('a write goes on with the rest of its pipeline', () => {
    const cluster = { 'offPremise.vms': 2, 'hdfs.replication': 3, 'hdfs.output': 'rack-aware' };
    const run = runTiny({ map: { tasks: 1, time: '1 s' }, output: '100 MB' }, { ...cluster, ...loss('5 s') });
    const writes = run.events.transfer.map(({ path, bytes, endSeconds }) => [path.length, bytes, endSeconds]);
    expect(writes).toEqual([
      [3, 40e6, 5],
      [2, 60e6, 11],
    ]);
  });

  test('a write starts again if its whole pipeline is lost', () => {
    const job = { map: { tasks: 1, time: '1 s' }, reduce: { time: '0 s' }, output: '100 MB' };
    const cluster = {
      ...ACROSS,
      'onPremise.vms': 2,
      'hdfs.output': 'on-premise',
      ...loss('5 s', 'onPremise'),
    };
    const makespans = [1, 2, 3, 4, 5, 6].map((seed) => makespan(job, { ...cluster, seed }));
    expect(new Set(makespans)).toEqual(new Set([1 + 10, 5 + 10]));
  });

  test('lost replicas are copied over the link again, after the timeout', () => {
    const run = runTiny(
      { map: { time: '1000 s' } },
      {
        'offPremise.vms': 1,
        'offPremise.schedule': [{ at: '30 s', vms: 1 }],
        'hdfs.migration': 'async',
        'workload.input': '100 MB',
        'runtime.dataNodeTimeout': '630 s',
        ...loss('20 s'),
      },
    );
    expect(run.events.replica.map((event) => event.timeSeconds)).toEqual([10, 20 + 630 + 10]);
  });

  test('rack-aware output that loses its far replica is repaired over the link', () => {
    const jobs = [
      { map: { tasks: 1 }, output: '100 MB' },
      { reads: 'previous', map: { time: '100 s' } },
    ];
    const cluster = {
      'offPremise.vms': 1,
      'offPremise.schedule': [{ at: '30 s', vms: 1 }],
      'hdfs.replication': 2,
    };
    const run = runTiny(jobs, { ...cluster, ...loss('20 s') });
    expect(run.linkBytes.repair).toBe(100e6);
    expect(run.events.replica).toMatchObject([{ cause: 'repair', timeSeconds: 40 }]);
  });

  test("the loss of a block's last replica ends the run", () => {
    const run = runTiny(
      { map: { time: '9 s' } },
      { ...pair, 'workload.input': '100 MB', ...loss('2 s', 'onPremise') },
    );
    expect([run.failure.reason, run.makespanSeconds]).toEqual(['data-lost', 2]);
  });

  test('output that has no VM to go to is lost, and ends the run', () => {
    const cluster = { 'offPremise.vms': 1, 'hdfs.output': 'on-premise', ...loss('1 s', 'onPremise') };
    expect(runTiny({ map: { tasks: 1, time: '9 s' }, output: '1 MB' }, cluster).failure.reason).toBe(
      'data-lost',
    );
  });

  test('a cluster with nothing left ends the run, and says what waits', () => {
    const { failure } = runTiny({ map: { tasks: 3, time: '9 s' } }, loss('2 s', 'onPremise'));
    expect(failure).toMatchObject({
      reason: 'cluster-lost',
      message: expect.stringContaining('3 wait for a slot'),
    });
  });

  test('a lost master starts again and keeps the finished tasks, until its attempts run out', () => {
    const cluster = {
      ...pair,
      'onPremise.slots': 2,
      'offPremise.slots': 2,
      'runtime.masterSlots': 1,
      ...loss('15 s', 'onPremise'),
    };
    const job = { map: { tasks: 4, time: '10 s' } };
    expect(makespan(job, cluster)).toBe(15 + 100 + 10);
    expect(runTiny(job, { ...cluster, 'runtime.maxMasterAttempts': 1 }).failure.reason).toBe('master-lost');
  });
});
