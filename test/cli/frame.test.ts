import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { COMMANDS } from '../../cli/commands.ts';
import { VERSION } from '../../model/package.ts';
import { scratch } from '../scratch.ts';
import { BIN, burstsim } from './burstsim.ts';

const LONG_OUTPUT = [
  'run',
  'starter',
  '--no-compare',
  '--json',
  '--set',
  'workload.input=1MB',
  '--set',
  'workload.iterations=1000',
];

test.each(COMMANDS.map(([usage]) => usage))('`burstsim %s` loads and has help', (usage) => {
  expect(burstsim([usage.split(' ')[0], '--help'])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining(usage),
    stderr: '',
  });
});

test('Without arguments it lists the commands, and --version gives the version', () => {
  expect(burstsim([]).stdout).toMatch(/^burstsim <command>\n[^]*burstsim run <scenario>/);
  expect(burstsim(['--version']).stdout).toBe(`${VERSION}\n`);
});

test.each([
  ['rnu starter', 'Did you mean run?'],
  ['run', 'Usage: burstsim run <scenario>'],
  ['run starter --sead 1', 'Unknown argument: sead'],
  ['run starter --seed x', '--seed: needs a number'],
  ['run starter --seed 1.5', '--seed: must be a whole number'],
  ['run starter --trace a --trace b', '--trace: is given twice'],
  ['run starter --trace no/folder', 'no/folder: cannot be written: no such file or folder'],
  ['run starter --set link.bandwidth', '--set: link.bandwidth: write a path and a value'],
  ['run starter --set link.bandwidth=100', '--set: link.bandwidth: 100 has no unit'],
  ['run pagernak', 'pagernak: no such file. Did you mean the bundled scenario pagerank?'],
  ['run .', '.: is a folder'],
])('`%s` exits with 2 and says "%s", without a stack trace', (line, message) => {
  const { status, stdout, stderr } = burstsim(line.split(' '), { cwd: scratch() });
  expect({ status, stdout, stderr }).toEqual({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining(message),
  });
  expect(stderr).not.toMatch(/^\s+at /m);
});

test('Repeated overrides apply in the order given, before or after the scenario', () => {
  const sets = ['offPremise.vms=1', 'offPremise={ vms: 2 }', 'offPremise.vms=3'].flatMap((set) => [
    '--set',
    set,
  ]);
  expect(burstsim(['run', ...sets, 'starter', '--no-compare']).stdout).toContain('+ 3 off-premise VMs');
});

test('A closed pipe ends quietly', async () => {
  const child = spawn(process.execPath, [BIN, ...LONG_OUTPUT]);
  child.stdout.destroy();
  const [stderr, [status]] = await Promise.all([child.stderr.toArray(), once(child, 'close')]);
  expect([status, stderr]).toEqual([0, []]);
});

test('Output far larger than a pipe arrives whole', () => {
  expect(JSON.parse(burstsim(LONG_OUTPUT).stdout).iterations).toHaveLength(1000);
});

test('The result is the same with the cached bytecode, with a cache that V8 refuses, and with none', () => {
  const folder = scratch();
  for (const name of ['dist', 'scenarios']) cpSync(name, `${folder}/${name}`, { recursive: true });
  const cache = `${folder}/dist/${readdirSync('dist').find((name) => /^program-run.*cache$/.test(name))}`;
  const run = () =>
    spawnSync(process.execPath, [`${folder}/dist/burstsim.cjs`, 'run', 'starter'], { encoding: 'utf8' })
      .stdout;
  const cached = run();
  expect(cached).toContain('Makespan');
  writeFileSync(cache, readFileSync(cache).fill(0, 0, 16));
  expect(run()).toBe(cached);
  rmSync(cache);
  expect(run()).toBe(cached);
});
