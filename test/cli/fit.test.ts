import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { loadScenario } from '../../io/scenario/load.ts';
import { simulate } from '../../sim/simulate.ts';
import { scratch } from '../scratch.ts';
import { burstsim, burstsimJson } from './burstsim.ts';

const FILES = {
  'my.yaml': `
onPremise: { vms: 1, slots: 1 }
runtime: { preset: ideal }
workload: { input: 0 B, jobs: [{ name: count, map: { tasks: 12, time: 10 s } }] }`,
  'runs.csv': 'VMs,Runtime (s)\n1,300\n2,150\n4,75\n6,\n',
  'cloud.csv': 'input (GB),nodes,time (s)\n1,2,50\n2,2,100\n4,2,200\n',
};
const THROUGH_SIMULATOR = [
  'fit',
  'runs.csv',
  '--scenario',
  'my.yaml',
  '--field',
  'workload.jobs.count.map.time',
];

test('fit saves a scenario that runs, with its fitted values marked', () => {
  const cwd = scratch(FILES);
  const { stdout, stderr } = burstsim(
    [...THROUGH_SIMULATOR, '--field', 'onPremise.nic', '--out', 'out.yaml'],
    { cwd },
  );
  expect([stdout, stderr]).toEqual([expect.stringContaining('The runs cannot determine onPremise.nic'), '']);
  expect(stdout).toMatch(/Leave-one-out error: 0% on average[^]*\n +6 +50 s/);
  expect(readFileSync(`${cwd}/out.yaml`, 'utf8')).toMatch(/time: 2[45][.\d]* s # fitted/);
  expect(simulate(loadScenario(`${cwd}/out.yaml`)).makespanSeconds).toBeCloseTo(300, 0);
});

test('without a scenario, fit takes the cloud model and predicts', () => {
  const { forms } = burstsimJson(['fit', 'cloud.csv', '--predict', 'input=2,5 GB,nodes=5'], {
    cwd: scratch(FILES),
  });
  expect(forms[0]).toMatchObject({ form: 'published', predictions: [{ seconds: expect.closeTo(50) }] });
});

test.each([
  [[...THROUGH_SIMULATOR, '--out', 'runs.csv'], 'runs.csv'],
  [['fit', 'cloud.csv', '--out', 'out.yaml'], '--out: needs --scenario'],
  [['fit', 'cloud.csv', '--bandwidth', '100'], '--bandwidth: 100 has no unit'],
  [['fit', 'cloud.csv', '--where', 'nodes'], 'write it as name=value'],
])('%j is refused with status 2', (args, message) => {
  const { status, stderr } = burstsim(args, { cwd: scratch(FILES) });
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
});
