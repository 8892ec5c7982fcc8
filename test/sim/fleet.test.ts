import { mean, sum } from 'd3-array';
import { expect, test } from 'vitest';
import { ACROSS, runTiny } from '../support/tiny.ts';

const maps = (tasks) => ({ map: { tasks, time: '10 s' } });
const spans = (run) => run.leases.map((lease) => [lease.startSeconds, lease.endSeconds]);

test('a VM works once it has booted, and is rented from before', () => {
  const run = runTiny(maps(6), { 'offPremise.vms': 1, 'offPremise.bootTime': '20 s' });
  expect([run.makespanSeconds, spans(run)]).toEqual([40, [[0, 40]]]);
});

test('upfront migration waits for the boot', () => {
  const cluster = { 'offPremise.vms': 1, 'offPremise.bootTime': '20 s', 'hdfs.migration': 'upfront' };
  expect(runTiny(maps(1), { ...cluster, 'workload.input': '100 MB' }).jobs[0].startSeconds).toBe(30);
});

test('a VM that is to leave finishes its task first', () => {
  const schedule = [
    { at: '10 s', vms: 2 },
    { at: '25 s', vms: 0 },
  ];
  const run = runTiny(maps(10), { 'offPremise.schedule': schedule });
  expect(run.makespanSeconds).toBe(60);
  expect(spans(run)).toEqual([
    [10, 30],
    [10, 30],
  ]);
});

test('it stays while a job needs its map outputs', () => {
  const job = { ...maps(2), shuffle: '200 MB', reduce: { time: '5 s' } };
  const run = runTiny([job, maps(1)], {
    'offPremise.vms': 1,
    'offPremise.schedule': [{ at: '1 s', vms: 0 }],
  });
  expect([run.makespanSeconds, spans(run)]).toEqual([35, [[0, 25]]]);
});

test('it first hands over the blocks that only it holds', () => {
  const jobs = [
    { ...maps(2), output: '200 MB' },
    { reads: 'previous', map: { tasks: 1, time: '50 s' } },
  ];
  const run = runTiny(jobs, { 'offPremise.vms': 1, 'offPremise.schedule': [{ at: '1 s', vms: 0 }] });
  // The copy shares the link with the second job's read of the same block.
  expect([run.failure, run.linkBytes.repair, spans(run)]).toEqual([null, 100e6, [[0, 30]]]);
});

test('spot VMs last their mean lifetime, and each is replaced at once', () => {
  const spot = {
    'offPremise.vms': 4,
    'offPremise.market': 'spot',
    'offPremise.spot': { meanLifetime: '50 s' },
  };
  const run = runTiny({ map: { tasks: 1, time: '50000 s' } }, spot);
  const held = (lease) => lease.endSeconds - lease.startSeconds;
  expect(mean(run.leases, held) / 50).toBeCloseTo(1, 1);
  expect(sum(run.leases, held)).toBeCloseTo(4 * 50_000, 3);
});

test.each([
  ['1000 s', 0, 1000],
  ['250 s', 3, 250],
  ['20 s', 9, 100],
])('for 1,000 s of work and a deadline of %s, autoscale rents %i of 9 VMs', (deadline, vms, seconds) => {
  const autoscale = { deadline, every: '1 h' };
  const run = runTiny(maps(100), { 'offPremise.vms': 9, 'offPremise.autoscale': autoscale });
  expect([run.leases.length, run.makespanSeconds]).toEqual([vms, seconds]);
});

test('autoscale rents more when slots turn out less productive than planned', () => {
  const elastic = { 'offPremise.vms': 20, 'offPremise.autoscale': { deadline: '500 s', every: '41 s' } };
  const run = runTiny(maps(100), { ...elastic, 'runtime.taskStartup': '10 s' });
  expect(run.leases.filter((lease) => lease.startSeconds === 0)).toHaveLength(1);
  expect(run.makespanSeconds).toBeLessThanOrEqual(500);
  expect(run.makespanSeconds).toBeGreaterThan(420);
});

test('a task that no spot VM lives to finish ends the run', () => {
  const spot = { ...ACROSS, 'offPremise.market': 'spot', 'offPremise.spot': { meanLifetime: '1 s' } };
  const { failure } = runTiny({ ...maps(1), reduce: { time: '1 h' } }, spot);
  expect(failure).toEqual({
    reason: 'cluster-lost',
    message: expect.stringContaining('10001 VMs were lost'),
  });
});

test('autoscale keeps a VM where only the cloud has reduce slots', () => {
  const run = runTiny({ ...maps(1), reduce: {} }, { ...ACROSS, 'offPremise.autoscale': { deadline: '1 d' } });
  expect([run.makespanSeconds, run.leases.length]).toEqual([10, 1]);
});
