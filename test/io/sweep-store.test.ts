import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { csvParse } from 'd3-dsv';
import { describe, expect, test, vi } from 'vitest';
import { readDefinition, readSweep, SweepFolder } from '../../io/sweep-store.ts';
import { resolveScenario } from '../../model/scenario/resolve.ts';
import { simulate } from '../../sim/simulate.ts';
import { sweep } from '../../study/sweep/sweep.ts';
import { BIN, burstsim } from '../cli/burstsim.ts';
import { scratch } from '../scratch.ts';
import { smallJob } from '../study/small-job.ts';

const OPTIONS = { vary: { 'link.bandwidth': '10Mbps,1Gbps' }, precision: '2%', workers: 1 };
const into = (folder, options = {}, source = smallJob()) =>
  sweep(source, { ...OPTIONS, ...options, store: new SweepFolder(folder) });
const read = (folder, name) => readFileSync(join(folder, name), 'utf8');
const runLines = (folder) => read(folder, 'runs.ndjson').trimEnd().split('\n').sort();
const contents = (folder) => readdirSync(folder).map((name) => [name, read(folder, name)]);

test('a folder keeps each run with the seed and values that repeat it', async () => {
  const folder = scratch();
  const vary = { 'offPremise.vms': '1,2', 'link.latency': 'uniform(0,1s)' };
  const result = await into(folder, { vary, precision: undefined, runs: 3 });
  expect(readdirSync(folder)).toEqual(['points.csv', 'result.json', 'runs.ndjson', 'sweep.json']);
  expect(readSweep(folder)).toEqual(result);
  expect(Number(csvParse(read(folder, 'points.csv'))[1].p95Seconds)).toBe(
    result.points[1].makespanSeconds.p95,
  );
  const rows = runLines(folder).map((line) => JSON.parse(line));
  expect(rows).toHaveLength(6);
  for (const { seed, makespanSeconds, 'offPremise.vms': vms, 'link.latencySeconds': latency } of rows) {
    const { document } = smallJob({ seed, 'offPremise.vms': vms, 'link.latency': `${latency} s` });
    expect(simulate(resolveScenario(document)).makespanSeconds).toBe(makespanSeconds);
  }
});

test('a sweep cut off at any byte goes on to the same result, and repeats no whole run', async () => {
  const unbroken = scratch();
  const expected = await into(unbroken);
  const runs = read(unbroken, 'runs.ndjson');
  for (const length of [0, 30, runs.indexOf('\n'), runs.indexOf('\n') + 1, runs.length >> 1, runs.length]) {
    const folder = scratch({
      'sweep.json': read(unbroken, 'sweep.json'),
      'runs.ndjson': runs.slice(0, length),
    });
    expect(await into(folder)).toEqual(expected);
    expect(runLines(folder)).toEqual(runLines(unbroken));
  }
});

describe('the same command gives the unbroken result', () => {
  const args = [
    'sweep',
    'job.json',
    '--vary',
    'offPremise.vms=1,3',
    '--precision',
    '0.4%',
    '--workers',
    '1',
    '--json',
  ];
  const project = () => scratch({ 'job.json': JSON.stringify(smallJob().document) });
  let unbroken;

  function expectToResume(cwd) {
    expect(existsSync(join(cwd, 'out/result.json'))).toBe(false);
    const before = read(cwd, 'out/runs.ndjson');
    unbroken ??= burstsim(args, { cwd }).stdout;
    expect(burstsim([...args, '--out', 'out'], { cwd })).toEqual({ status: 0, stdout: unbroken, stderr: '' });
    expect(read(cwd, 'out/runs.ndjson').startsWith(before.slice(0, before.lastIndexOf('\n')))).toBe(true);
    const lines = runLines(join(cwd, 'out'));
    expect(new Set(lines.map((line) => JSON.stringify(JSON.parse(line)))).size).toBe(lines.length);
  }

  test.each(['SIGINT', 'SIGKILL'])('after %s', async (signal) => {
    const cwd = project();
    const child = spawn(process.execPath, [BIN, ...args, '--out', 'out'], { cwd, stdio: 'ignore' });
    const exit = once(child, 'exit');
    const hasRuns = () => statSync(join(cwd, 'out/runs.ndjson'), { throwIfNoEntry: false })?.size > 0;
    await vi.waitUntil(hasRuns, { timeout: 60_000, interval: 5 });
    child.kill(signal);
    await exit;
    expectToResume(cwd);
  });

  test.skipIf(process.platform === 'win32')('after the disk has filled', () => {
    const cwd = project();
    const limited = ['-c', 'ulimit -f 16 && exec "$@"', 'sh', process.execPath, BIN, ...args, '--out', 'out'];
    const { status, stderr } = spawnSync('sh', limited, { cwd, encoding: 'utf8' });
    expect(stderr).toContain('The runs so far are kept');
    expect(status).toBe(1);
    expectToResume(cwd);
  });
});

describe('a folder is left as it was', () => {
  test.each([
    ['scenario', {}, { 'offPremise.vms': 4 }],
    ['seed', {}, { seed: 2 }],
    ['vary', { vary: { 'link.bandwidth': '20Mbps,1Gbps' } }, {}],
    ['precision', { precision: '3%' }, {}],
  ])('by a sweep with another %s', async (what, options, overrides) => {
    const folder = scratch();
    await into(folder);
    const before = contents(folder);
    await expect(into(folder, options, smallJob(overrides))).rejects.toThrow(`which differs in ${what}`);
    expect(contents(folder)).toEqual(before);
  });

  test('by another version', async () => {
    const folder = scratch();
    await into(folder);
    writeFileSync(
      join(folder, 'sweep.json'),
      JSON.stringify({ ...readDefinition(folder), version: '0.0.1' }),
    );
    await expect(into(folder)).rejects.toThrow('differs in version');
  });

  test("if it has files of the same names that are not a sweep's", async () => {
    for (const name of ['points.csv', 'sweep.json']) {
      const folder = scratch({ [name]: '{}' });
      await expect(into(folder)).rejects.toThrow(name);
      expect(contents(folder)).toEqual([[name, '{}']]);
    }
  });
});

test('a folder takes one sweep at a time', async () => {
  const folder = scratch();
  const [first, second] = await Promise.allSettled([into(folder), into(folder)]);
  expect(first.status).toBe('fulfilled');
  expect(second.reason.message).toContain('is in use');
});

test("another machine's lock holds until it is no longer renewed", async () => {
  const folder = scratch({ 'lock.7.elsewhere': '' });
  await expect(into(folder)).rejects.toThrow('is in use by process 7 on elsewhere');
  utimesSync(join(folder, 'lock.7.elsewhere'), 0, 0);
  await into(folder);
  expect(readdirSync(folder).filter((name) => name.startsWith('lock'))).toEqual([]);
});

test('a damaged line is named, and an unfinished sweep is not read as whole', async () => {
  const folder = scratch();
  await into(folder);
  rmSync(join(folder, 'result.json'));
  writeFileSync(join(folder, 'runs.ndjson'), runLines(folder).with(2, '{"point":0,"run":').join('\n'));
  await expect(into(folder)).rejects.toThrow('runs.ndjson:3: is damaged');
  expect(() => readSweep(folder)).toThrow('has not finished');
});

test('a sweep stored in format 1 opens', () => {
  // Never regenerate this fixture: it stands for the folders that users already have.
  const folder = fileURLToPath(new URL('fixtures/sweep-format-1', import.meta.url));
  const { axes, points, knees } = readSweep(folder);
  expect(axes).toEqual([{ path: 'link.bandwidth', unit: 'bytesPerSecond', logarithmic: false }]);
  expect(
    points.map(({ values, makespanSeconds, cost }) => [values, makespanSeconds.mean, cost.mean]),
  ).toEqual([
    [{ 'link.bandwidth': 1e6 }, 115, 115],
    [{ 'link.bandwidth': 1e7 }, 25, 25],
  ]);
  expect(knees).toHaveLength(1);
  expect(simulate(resolveScenario(readDefinition(folder).scenario)).makespanSeconds).toBe(25);
});

test('a newer format is refused with the version that wrote it', () => {
  const folder = scratch({
    'sweep.json': '{"format":"burstsim-sweep","formatVersion":99,"version":"9.0.0"}',
  });
  expect(() => readSweep(folder)).toThrow('burstsim 9.0.0, in a newer format');
});
