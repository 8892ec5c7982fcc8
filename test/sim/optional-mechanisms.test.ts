import { describe, expect, test } from 'vitest';
import { ACROSS, makespan, runTiny, tinyScenario } from '../support/tiny.ts';

describe('a half-duplex link', () => {
  // The reducer fetches nothing and writes 50 MB down, while the 200 MB of input migrate up.
  const job = { map: { tasks: 1 }, reduce: {}, output: '50 MB', outputReplication: 2 };
  const crossing = {
    ...ACROSS,
    'workload.input': '200 MB',
    'hdfs.blockSize': '200 MB',
    'hdfs.migration': 'async',
  };

  test('shares its bandwidth between the directions', () => {
    expect(makespan(job, crossing)).toBe(50 / 10);
    const run = runTiny(job, { ...crossing, 'link.duplex': 'half' });
    expect([run.makespanSeconds, run.linkUtilisation]).toEqual([50 / 5, { up: 0.5, down: 0.5 }]);
  });

  test('cannot have a rate for each direction', () => {
    const link = { duplex: 'half', bandwidth: { up: '1 MB/s', down: '2 MB/s' } };
    expect(() => tinyScenario(job, { link })).toThrow('link.duplex: half has one rate for both directions');
  });
});

describe('job files', () => {
  const job = { map: { tasks: 1, time: '4 s' } };
  const files = { 'runtime.jobFiles': '30 MB', 'workload.iterations': 2 };

  test('cross the link before each job, and count as overhead', () => {
    const run = runTiny(job, { ...files, 'offPremise.vms': 2 });
    expect([run.makespanSeconds, run.linkBytes.staging]).toEqual([2 * (3 + 4), 60e6]);
    expect(run.jobs[0].overheadSeconds).toBe(3);
  });

  test('cost nothing without off-premise VMs', () => {
    expect(makespan(job, files)).toBe(2 * 4);
  });

  test('start again towards another VM when theirs is lost', () => {
    const loss = { 'offPremise.vms': 2, 'faults.vmLosses': [{ at: '8 s' }] };
    expect(makespan(job, { ...files, ...loss })).toBe(8 + 3 + 4);
  });
});

describe('streaming reducers', () => {
  // 10 s of fetching, then 5 s of writing.
  const job = (sort, reduce) => ({
    map: { tasks: 1 },
    shuffle: '100 MB',
    sort: { time: sort },
    reduce: { time: reduce },
    output: '50 MB',
    outputReplication: 2,
  });
  const streaming = { ...ACROSS, 'runtime.streamingReducers': true };

  test('take the longer of fetch and sort, then the longer of compute and write', () => {
    expect(makespan(job('4 s', '8 s'), ACROSS)).toBe(10 + 4 + 8 + 5);
    expect(makespan(job('4 s', '8 s'), streaming)).toBe(10 + 8);
    expect(makespan(job('13 s', '2 s'), streaming)).toBe(13 + 5);
  });
});

describe('load-aware output', () => {
  const write = { map: { tasks: 1 }, reduce: {}, output: '1200 MB' };
  const crossed = (onPremise, offPremise) =>
    runTiny(write, {
      ...ACROSS,
      'onPremise.vms': onPremise,
      'offPremise.vms': offPremise,
      'hdfs.replication': 3,
      'hdfs.output': 'load-aware',
    }).linkBytes.output;

  test('is rack-aware while the far site has a third of the VMs', () => {
    expect(crossed(3, 6)).toBe(1200e6);
  });

  test('holds a small far site to twice its share of the replicas', () => {
    // A quarter of the VMs may take half of the 36 replicas, two of each block that crosses.
    expect(crossed(3, 9)).toBe(900e6);
  });
});
