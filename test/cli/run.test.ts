import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { scratch } from '../scratch.ts';
import { burstsim, burstsimJson } from './burstsim.ts';

// 8 maps of 10 s, twice: one wave on the 8 slots of both sites, two on the 4 on-premise ones.
const SCENARIO = `name: Two waves or one
onPremise: { vms: 1, slots: { map: 4, reduce: 1 } }
offPremise: { vms: 1, slots: { map: 4, reduce: 1 } }
link: { bandwidth: 100 Mbps }
runtime: { preset: ideal }
workload: { input: 0, iterations: 2, jobs: [{ map: { tasks: 8, time: 10 s } }] }
`;

const inFolder = () => ({ cwd: scratch({ 'my.yaml': SCENARIO }) });
const run = (...args) => burstsim(['run', 'my.yaml', ...args], inFolder());
const runJson = (...args) => burstsimJson(['run', 'my.yaml', ...args], inFolder());

test('The JSON has the makespan, the bounds and the speed-up over on-premise alone', () => {
  const iteration = { seconds: 10, mapSeconds: 10, shuffleSeconds: 0, reduceSeconds: 0, offPremiseMaps: 4 };
  expect(runJson()).toMatchObject({
    makespanSeconds: 20,
    iterations: [iteration, iteration],
    linkBytes: { migration: 0, input: 0, shuffle: 0, output: 0 },
    onPremise: { makespanSeconds: 40 },
    speedUp: 2,
    bounds: { guaranteed: { lowerSeconds: expect.closeTo(20) } },
    bottleneck: { kind: 'map-time' },
  });
});

test('--no-compare leaves out the bounds and the baseline', () => {
  const result = runJson('--no-compare');
  expect([result.makespanSeconds, result.bounds, result.onPremise]).toEqual([20, undefined, undefined]);
});

test('A thousand iterations still fit one screen', () => {
  const { stdout, stderr } = run('--set', 'workload.iterations=1000');
  expect(stdout).toMatch(/Makespan +2 h 47 min\n/);
  expect(stdout).toMatch(/On-premise alone +5 h 33 min +bursting is 2× as fast/);
  expect(stdout).toMatch(/\n\.\.\.\n999 .*\n1,000 /);
  const lines = stdout.split('\n');
  expect([lines.length < 32, lines.filter((line) => line.length > 80), stderr]).toEqual([true, [], '']);
});

test('A baseline that cannot run is explained, and the run still succeeds', () => {
  const changes = ['--set', 'onPremise.slots.reduce=0', '--set', 'workload.jobs.0.reduce.tasks=1'];
  expect(runJson(...changes)).toMatchObject({
    onPremise: { makespanSeconds: null, reason: expect.stringContaining('reduce slot') },
    speedUp: null,
  });
  expect(run(...changes).stdout).toContain('The on-premise VMs cannot do it alone');
});

test('A run that takes no time prints no NaN', () => {
  const { status, stdout } = run('--set', 'workload.jobs.0.map.time=0');
  expect([status, /NaN|undefined|Infinity/.test(stdout)]).toEqual([0, false]);
});

test('A run that fails prints what happened and exits with 1', () => {
  const { status, stdout, stderr } = run('--set', 'faults.taskFailures=1', '--json');
  expect([status, JSON.parse(stdout).failure.reason]).toEqual([1, 'task-failed']);
  expect(stderr).toMatch(/^The run failed: [^\n]+\n$/);
});

test('The same seed gives the same bytes, and another seed does not', () => {
  const [first, again, other] = ['7', '7', '8'].map(
    (seed) => burstsim(['run', 'starter', '--no-compare', '--json', '--seed', seed]).stdout,
  );
  expect([first === again, first === other]).toEqual([true, false]);
});

test("A name's control characters are shown, not obeyed", () => {
  expect(run('--set', 'name=a\u001b[2Jb').stdout).toMatch(/^a\\u001b\[2Jb\n/);
});

test('A trace never replaces the scenario', () => {
  const folder = inFolder();
  expect(burstsim(['run', 'my.yaml', '--trace', './my.yaml'], folder).status).toBe(2);
  expect(readFileSync(`${folder.cwd}/my.yaml`, 'utf8')).toBe(SCENARIO);
});

test('bounds prints the three closed forms, or why they do not apply', () => {
  const result = burstsimJson(['bounds', 'my.yaml'], inFolder());
  for (const form of ['hybrid', 'aria', 'guaranteed'])
    expect(result[form].upperSeconds).toBeGreaterThanOrEqual(20);
  expect(burstsim(['bounds', 'my.yaml'], inFolder()).stdout).toMatch(/Guaranteed +20 s/);
  const faulty = burstsim(['bounds', 'my.yaml', '--set', 'faults.taskFailures=1%'], inFolder());
  expect(faulty.stdout).toContain('No closed form applies, because task attempts fail');
});

test('init writes a scenario that runs, and never overwrites one', () => {
  const folder = inFolder();
  expect(burstsimJson(['init'], folder)).toEqual({ file: 'scenario.yaml' });
  expect(burstsim(['run', 'scenario.yaml', '--no-compare'], folder).status).toBe(0);
  expect(burstsim(['init', 'my.yaml'], folder)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('exists already'),
  });
  expect(readFileSync(`${folder.cwd}/my.yaml`, 'utf8')).toBe(SCENARIO);
});

test('init writes JSON into a file named so', () => {
  const folder = inFolder();
  burstsim(['init', 'new.json'], folder);
  expect(JSON.parse(readFileSync(`${folder.cwd}/new.json`, 'utf8'))).toHaveProperty('workload.jobs');
  expect(burstsim(['run', 'new.json', '--no-compare'], folder).status).toBe(0);
});
