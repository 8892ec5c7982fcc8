import { sum } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { ACROSS, makespan, runTiny } from '../support/tiny.ts';

describe('tasks', () => {
  test('ten maps of 10 s on four slots take three waves', () => {
    expect(makespan({ map: { tasks: 10, time: '10 s' } }, { 'onPremise.slots': 4 })).toBe(30);
  });

  test("a task computes for its time plus its bytes over its rate, divided by its VM's speed", () => {
    const job = { map: { time: '4 s', rate: '10 MB/s' } };
    expect(makespan(job, { 'workload.input': '100 MB' })).toBe(14);
    expect(makespan(job, { 'workload.input': '100 MB', 'onPremise.speed': 2 })).toBe(7);
  });

  test('there is one map for each block, and the short last block runs last', () => {
    const { events } = runTiny({ map: { rate: '10 MB/s' } }, { 'workload.input': '250 MB' });
    expect(events.task.map((task) => task.endSeconds)).toEqual([10, 20, 25]);
  });

  test('a faster site takes more of the maps', () => {
    const run = runTiny({ map: { tasks: 8, time: '12 s' } }, { 'offPremise.vms': 1, 'offPremise.speed': 3 });
    expect([run.makespanSeconds, run.iterations[0].offPremiseMaps]).toEqual([24, 6]);
  });

  test('skew changes the partitions, but not their total', () => {
    const job = { map: { tasks: 5, skew: 1 }, shuffle: '90 MB', reduce: { tasks: 3, skew: 1 } };
    const { events, linkBytes } = runTiny(job, ACROSS);
    const partitions = events.task.filter((task) => task.kind === 'reduce').map((task) => task.inputBytes);
    expect(new Set(partitions).size).toBe(3);
    expect(sum(partitions)).toBeCloseTo(90e6, 3);
    expect(linkBytes.shuffle).toBe(90e6);
  });
});

describe('shuffle', () => {
  test('1 GB alone over 100 Mbps takes 80 s', () => {
    const job = { map: { tasks: 1 }, shuffle: '1 GB', reduce: {} };
    expect(makespan(job, { ...ACROSS, 'link.bandwidth': '100 Mbps' })).toBe(80);
  });

  test("a fetch from the reducer's own VM is free", () => {
    const run = runTiny({ map: { tasks: 2, time: '5 s' }, shuffle: '1 TB', reduce: { time: '1 s' } });
    expect([run.makespanSeconds, run.flows]).toEqual([11, 0]);
  });

  test("one host's outputs travel in batches, one batch at a time, and each pays the latency", () => {
    const job = { map: { tasks: 45 }, shuffle: '100 MB', reduce: {} };
    // 20 + 20 + 5 outputs.
    expect(makespan(job, { ...ACROSS, 'link.latency': '1 s' })).toBeCloseTo(3 + 10, 9);
  });

  test.each([
    [1, 40],
    [2, 20],
    [5, 10],
  ])('with %i parallel copies, four hosts that each send for 10 s take %i s', (copies, seconds) => {
    const job = { map: { tasks: 4 }, shuffle: '40 MB', reduce: {} };
    const slowHosts = { 'onPremise.vms': 4, 'onPremise.nic': '1 MB/s', 'runtime.parallelCopies': copies };
    expect(makespan(job, { ...ACROSS, ...slowHosts })).toBeCloseTo(seconds, 9);
  });

  test('slow start hides all fetches but the last beneath the maps', () => {
    const job = { map: { tasks: 4, time: '10 s' }, shuffle: '200 MB', reduce: {} };
    expect(makespan(job, ACROSS)).toBeCloseTo(40 + 20, 9);
    expect(makespan(job, { ...ACROSS, 'runtime.slowstart': 0.25 })).toBeCloseTo(40 + 5, 9);
  });

  test('a reducer learns of a finished map at its next poll', () => {
    const job = { map: { tasks: 2, time: '10 s' }, shuffle: '20 MB', reduce: {} };
    // It starts at 10 s and polls at 14, 18 and 22 s.
    const polling = { 'runtime.slowstart': 0.5, 'runtime.completionPoll': '4 s' };
    expect(makespan(job, { ...ACROSS, ...polling })).toBeCloseTo(22 + 1, 9);
  });
});

describe('phases and iterations', () => {
  test('two waves of reducers each shuffle, sort, reduce and write', () => {
    const job = {
      map: { tasks: 1, time: '7 s' },
      shuffle: '200 MB',
      sort: { rate: '50 MB/s' },
      reduce: { tasks: 2, time: '3 s' },
      output: '80 MB',
    };
    const [iteration] = runTiny(job, { ...ACROSS, 'hdfs.replication': 2 }).iterations;
    expect(iteration).toMatchObject({
      seconds: 45,
      mapSeconds: 7,
      shuffleSeconds: 2 * 10,
      reduceSeconds: 2 * (2 + 3 + 4),
      overheadSeconds: 0,
    });
  });

  test("a job can read the previous job's output, with one map for each block of each file", () => {
    const first = { map: {}, reduce: { tasks: 2 }, output: '3x' };
    const second = { reads: 'previous', map: { rate: '10 MB/s' } };
    const { jobs } = runTiny([first, second], { 'workload.input': '100 MB' });
    expect(jobs[1]).toMatchObject({ maps: 4, seconds: 30 });
  });

  test('jobs before and after the iterations run once, and belong to no iteration', () => {
    const lasting = (time) => ({ map: { tasks: 1, time } });
    const run = runTiny([lasting('1 s'), lasting('2 s')], {
      'workload.iterations': 3,
      'workload.before': [lasting('100 s')],
      'workload.after': [lasting('20 s')],
    });
    expect(run.makespanSeconds).toBe(129);
    expect(run.iterations.map((each) => [each.startSeconds, each.seconds])).toEqual([
      [100, 3],
      [103, 3],
      [106, 3],
    ]);
  });
});

describe('scale', () => {
  const scaled = (factor) =>
    runTiny(
      {
        map: { time: { mean: `${20 * factor} s`, sd: `${5 * factor} s` }, rate: '30 MB/s', skew: 0.3 },
        shuffle: '1x',
        reduce: { tasks: 7, time: `${factor} s`, skew: 0.3 },
        output: '2x',
      },
      {
        'onPremise.vms': 3,
        'offPremise.vms': 4,
        'offPremise.nic': '6 MB/s',
        'hdfs.blockSize': `${100 * factor} MB`,
        'hdfs.migration': 'async',
        'hdfs.replication': 3,
        'workload.input': `${1750 * factor} MB`,
        'workload.iterations': 3,
      },
    );

  test('multiplying every size and time by 1,024 multiplies the makespan by 1,024', () => {
    expect(scaled(1024).makespanSeconds / scaled(1).makespanSeconds).toBeCloseTo(1024, 6);
  });

  test('the same scenario gives the same events', () => {
    expect(JSON.stringify(scaled(1))).toBe(JSON.stringify(scaled(1)));
  });

  test('100 TB over 10 MB/s migrates in 116 days', () => {
    const run = runTiny(
      { map: { tasks: 1, time: '30 d' } },
      {
        'workload.input': '100 TB',
        'hdfs.blockSize': '100 GB',
        'hdfs.migration': 'upfront',
        'offPremise.vms': 1,
      },
    );
    expect(run.linkBytes.migration).toBe(1e14);
    expect(run.makespanSeconds).toBeCloseTo(1e7 + 30 * 86_400, 3);
  });

  test('a change to the link leaves the task times as they were', () => {
    const job = { map: { tasks: 9, time: { mean: '9 s', sd: '3 s' } }, shuffle: '1 GB', reduce: {} };
    const mapEnds = (bandwidth) =>
      runTiny(job, { ...ACROSS, 'link.bandwidth': bandwidth })
        .events.task.filter((task) => task.kind === 'map')
        .map((task) => task.endSeconds);
    expect(mapEnds('1 Mbps')).toEqual(mapEnds('1 Gbps'));
  });
});
