import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { csvParse } from 'd3-dsv';
import { expect, test } from 'vitest';
import { scratch } from '../scratch.ts';
import { smallJob } from '../study/small-job.ts';
import { burstsim, burstsimJson } from './burstsim.ts';

const inProject = (overrides = {}) => ({
  cwd: scratch({ 'job.json': JSON.stringify(smallJob(overrides).document) }),
});
const SWEEP = ['sweep', 'job.json', '--vary', 'link.bandwidth=1Mbps..10Gbps:log5', '--runs', '5'];

test('sweep prints a table, a plot and the knee, and nothing to a piped stderr', () => {
  const { stdout, stderr } = burstsim(SWEEP, inProject());
  expect(stdout).toMatch(/^link.bandwidth +Mean +95% interval +p5 +p50 +p95 +Mean cost$/m);
  expect(stdout).toMatch(/^10Gbps +█+▒* +│$/m);
  expect(stdout.replaceAll('\n', ' ')).toMatch(/knee is at 1 Gbps.* Below about [\d.]+ Mbps, bursting loses/);
  expect(stderr).toBe('');
});

test('CSV, NDJSON and JSON hold the same figures', () => {
  const project = inProject();
  const printed = (format) => burstsim([...SWEEP, '--format', format], project).stdout;
  const rows = printed('ndjson')
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
  const numeric = (row) => Object.fromEntries(Object.entries(row).map(([key, text]) => [key, Number(text)]));
  expect([...csvParse(printed('csv'), numeric)]).toEqual(rows);
  const { makespanSeconds, cost } = burstsimJson(SWEEP, project).points[2];
  expect(rows[2]).toMatchObject({
    'link.bandwidthBytesPerSecond': 12.5e6,
    meanSeconds: makespanSeconds.mean,
    ci95HighSeconds: makespanSeconds.ci95[1],
    p95Cost: cost.p95,
  });
});

test('measured series are varied by their files, from the command line and from the scenario alike', () => {
  const { document } = smallJob();
  const cwd = scratch({
    'job.json': JSON.stringify({
      ...document,
      sweep: { vary: { 'link.schedule': ['slow.csv', 'fast.csv'] } },
    }),
    'slow.csv': 'time (s),Mbps\n0,1\n',
    'fast.csv': 'time (s),Mbps\n0,1000\n',
  });
  const sweep = (...args) => burstsimJson(['sweep', 'job.json', '--runs', '1', ...args], { cwd }).points;
  const times = (points) => points.map(({ makespanSeconds }) => makespanSeconds.mean);
  const points = sweep('--vary', 'link.schedule=slow.csv,fast.csv');
  expect(points.map(({ labels }) => labels['link.schedule'])).toEqual(['slow.csv', 'fast.csv']);
  expect(times(points)).toEqual(times(sweep('--vary', 'link.bandwidth=1Mbps,1Gbps')));
  expect(sweep()).toEqual(points);
});

test.each(['sweep', 'plan'])(
  "the page of a %s holds a varied series, but not its file's folder",
  (command) => {
    const secret = join(scratch({ 'monday.csv': 'time (s),Mbps\n0,77\n' }), 'monday.csv');
    const { cwd } = inProject();
    const vary = ['--vary', `link.schedule=${secret},${secret}`];
    burstsim([command, 'job.json', ...vary, '--deadline', '1h', '--report', 'page.html'], { cwd });
    const page = readFileSync(join(cwd, 'page.html'), 'utf8');
    expect(page).toContain('monday.csv (2)');
    expect(page).toContain('77 Mbps');
    expect(page).not.toContain(dirname(secret));
  },
);

test('a value of --vary may be a mapping', () => {
  const args = ['sweep', 'job.json', '--runs', '1', '--vary', 'onPremise.slots={map: 1, reduce: 1}, 3'];
  const { points } = burstsimJson(args, inProject());
  expect(points.map(({ values }) => values['onPremise.slots'])).toEqual([{ map: 1, reduce: 1 }, 3]);
});

test.each([
  [['--vary', 'link.bandwidth'], 'write a path and values'],
  [['--vary', 'seed=1', '--vary', 'seed=2'], 'is given twice'],
  [['--out', 'job.json'], 'cannot hold a sweep'],
])('sweep %j is bad input', (args, message) => {
  const result = burstsim(['sweep', 'job.json', ...args], inProject());
  expect(result).toEqual({ status: 2, stdout: '', stderr: expect.stringContaining(message) });
});

test('plan prints its choice, what fresh seeds showed, and the frontier', () => {
  const { stdout } = burstsim(['plan', 'job.json', '--deadline', '100s'], inProject());
  expect(stdout).toMatch(/^Best: offPremise.vms=1 /m);
  expect(stdout).toMatch(/On 40 fresh seeds.*\n +\d+ met the goal/);
  expect(stdout).toMatch(/0 USD .* do not burst\n/);
});

test('plan says when nothing qualifies', () => {
  const { stdout } = burstsim(['plan', 'job.json', '--deadline', '1s'], inProject());
  expect(stdout).toMatch(/No set-up qualifies.\nNearest: offPremise.vms=\d/);
});

test('run bills each VM for the time that it was held', () => {
  // Three VMs are given back at 10 s while still booting, and are billed 0.001 a second.
  const project = inProject({
    'offPremise.bootTime': '1 min',
    'offPremise.schedule': [{ at: '10 s', vms: 0 }],
  });
  expect(burstsimJson(['run', 'job.json'], project).cost).toMatchObject({ billedVmSeconds: 30, total: 0.03 });
  expect(burstsim(['run', 'job.json'], project).stdout).toMatch(/^Cost +0.0300 USD\n +VMs, .* 0.0300 USD$/m);
});
