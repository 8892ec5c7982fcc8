import { describe, expect, test } from 'vitest';
import { ACROSS, makespan, runTiny } from '../support/tiny.ts';

const instantMaps = { map: {} };
const sitesOf = (vms, onPremiseVms) => vms.map((vm) => (vm < onPremiseVms ? 'on' : 'off')).join(' ');

describe('migration', () => {
  const upfront = {
    'onPremise.vms': 3,
    'offPremise.vms': 3,
    'hdfs.replication': 3,
    'hdfs.migration': 'upfront',
    'workload.input': '1200 MB',
  };

  test('upfront takes the input over the bandwidth, and counts in the makespan', () => {
    const run = runTiny(instantMaps, upfront);
    expect(run.iterations[0].startSeconds).toBeCloseTo(120, 9);
    expect(run.linkBytes.migration).toBe(1200e6);
  });

  test('each block ends with two replicas on-premise and one off', () => {
    const { replica } = runTiny(instantMaps, upfront).events;
    expect(new Set(replica.map((event) => event.block)).size).toBe(12);
    expect(replica.map((event) => sitesOf(event.replicas, 3))).toEqual(Array(12).fill('on on off'));
  });

  test('the last on-premise replica is never dropped', () => {
    const { replica } = runTiny(instantMaps, { ...upfront, 'hdfs.replication': 1 }).events;
    expect(replica.map((event) => sitesOf(event.replicas, 3))).toEqual(Array(12).fill('on off'));
  });

  test('migrationBandwidth caps all streams together', () => {
    const run = runTiny(instantMaps, { ...upfront, 'hdfs.migrationBandwidth': '2 MB/s' });
    expect(run.migration.seconds).toBeCloseTo(600, 9);
  });

  test('on a fast link a DataNode still starts only two blocks a heartbeat', () => {
    const paced = { 'onPremise.vms': 1, 'link.bandwidth': '1000 MB/s', 'runtime.replicationInterval': '3 s' };
    const copies = runTiny(instantMaps, { ...upfront, ...paced }).events.transfer.filter(
      (each) => each.cause === 'migration',
    );
    const starts = copies.map((copy) => Math.round(copy.startSeconds - copies[0].startSeconds));
    expect(starts).toEqual([0, 0, 3, 3, 6, 6, 9, 9, 12, 12, 15, 15]);
  });

  test('migration competes with the shuffle, and what is unfinished at the end is counted as far as it got', () => {
    const run = runTiny(
      { map: {}, shuffle: '50 MB', reduce: {} },
      { ...ACROSS, 'hdfs.migration': 'async', 'workload.input': '100 MB' },
    );
    expect([run.makespanSeconds, run.linkBytes.migration, run.migration.seconds]).toEqual([10, 50e6, null]);
  });
});

describe('output', () => {
  const write = { map: { tasks: 1 }, output: '250 MB' };
  const cluster = { 'onPremise.vms': 3, 'offPremise.vms': 3, 'hdfs.replication': 3 };
  const fromOffPremise = { ...cluster, 'onPremise.slots': { map: 1, reduce: 0 } };
  const reduceWrite = { ...write, reduce: {} };
  const pipelines = (run) => run.events.transfer.map((transfer) => sitesOf(transfer.path, 3));

  test('rack-aware output crosses the link once, a block at a time, whichever site writes it', () => {
    const [on, off] = [runTiny(write, cluster), runTiny(reduceWrite, fromOffPremise)];
    expect(pipelines(on)).toEqual(Array(3).fill('on off off'));
    expect(pipelines(off)).toEqual(Array(3).fill('off on on'));
    expect([on.makespanSeconds, on.linkBytesByDirection]).toEqual([25, { up: 250e6, down: 0 }]);
    expect([off.makespanSeconds, off.linkBytesByDirection]).toEqual([25, { up: 0, down: 250e6 }]);
  });

  test('on-premise output crosses only from off-premise writers', () => {
    const output = { 'hdfs.output': 'on-premise' };
    expect(pipelines(runTiny(write, { ...cluster, ...output }))[0]).toBe('on on on');
    expect(pipelines(runTiny(reduceWrite, { ...fromOffPremise, ...output }))[0]).toBe('off on on on');
  });

  test("output at the writer's site never crosses, and a pipeline runs at its slowest hop", () => {
    const run = runTiny(reduceWrite, { ...fromOffPremise, 'hdfs.output': 'writer-site' });
    expect([run.makespanSeconds, run.linkBytes.output]).toEqual([0.25, 0]);
  });

  test("a single replica stays on the writer's disk", () => {
    expect(makespan({ ...write, outputReplication: 1 }, cluster)).toBe(0);
  });

  test('off-premise storage is the integral of the bytes held there', () => {
    // Two replicas of 250 MB, kept while the second job reads them for 8 s.
    const run = runTiny([write, { reads: 'previous', map: { tasks: 1, time: '8 s' } }], cluster);
    expect(run.offPremiseByteSeconds).toBeCloseTo(2 * 250e6 * 8, 0);
  });
});

test('an off-premise map finishes its last record over the link while the next block is not there', () => {
  // One block migrates in each 10 s, so the second job finds two of three off-premise. VM 1 takes the second.
  const wait = { portion: 0, map: { tasks: 1, time: '20.5 s' } };
  const run = runTiny([wait, { map: { time: '1 s' } }], {
    'offPremise.vms': 1,
    'onPremise.slots': { map: 1, reduce: 0 },
    'hdfs.migration': 'async',
    'scheduler.locality': 'enforced',
    'runtime.replicationStreams': 1,
    'runtime.boundaryRead': '5 MB',
    'workload.input': '300 MB',
  });
  const reads = run.events.transfer.filter((transfer) => transfer.cause === 'input');
  expect(reads).toMatchObject([
    { boundary: true, bytes: 5e6, path: [0, 1], startSeconds: 20.5, endSeconds: 21.5 },
  ]);
});
