import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { formatDuration } from '../../model/format.ts';
import { COMMANDS, FILES, HOSTILE, reportOf } from '../io/report/samples.ts';
import { scratch } from '../scratch.ts';
import { BIN, burstsim } from './burstsim.ts';

const read = (folder, file) => readFileSync(join(folder, file), 'utf8');
const layersOf = (chart, view = 0, panel = 0) => chart.views[view].panels[panel].layers;
const pointsOf = (layers, ink, shape) =>
  layers.find((layer) => layer.ink === ink && layer.shape === shape).points;

const PRESETS = ['sweep', 'my.json', '--vary', 'runtime.preset=ideal,yarn', '--runs', '1', '--workers', '1'];

test.each(Object.entries({ ...COMMANDS, 'a sweep of presets': PRESETS }))(
  'the scenario and command on the page of %s make that very page',
  (_, args) => {
    const cwd = scratch(FILES);
    const page = reportOf(cwd, [...args, '--seed', '7', '--set', 'onPremise.vms=3']);
    expect(page.html).not.toContain(HOSTILE);
    expect(page.html).not.toContain(cwd);
    writeFileSync(join(cwd, 'scenario.yaml'), page.scenario);
    const script = `burstsim() { "$NODE" "$BIN" "$@"; }; ${page.command}`;
    execFileSync('sh', ['-c', script], { cwd, env: { ...process.env, NODE: process.execPath, BIN } });
    expect(read(cwd, 'report.html') === page.html).toBe(true);
  },
);

describe('the page of a run', () => {
  test('opens with the makespan and the bottleneck that the terminal gives, and changes nothing there', () => {
    const cwd = scratch(FILES);
    const page = reportOf(cwd, [...COMMANDS.run, '--json', '--perfetto', 'timeline.json']);
    expect(page.stdout).toBe(burstsim([...COMMANDS.run, '--json'], { cwd }).stdout);
    const { makespanSeconds, bottleneck, iterations, bounds } = JSON.parse(page.stdout);
    expect(page.headline).toContain(`The run takes ${formatDuration(makespanSeconds)} and costs`);
    expect(page.html).toContain(bottleneck.sentence);
    const layers = layersOf(page.charts[1]);
    expect(pointsOf(layers, 'map', 'bars').map(({ y2 }) => y2)).toEqual(
      iterations.map(({ mapSeconds }) => mapSeconds),
    );
    expect(pointsOf(layers, 'hybrid', 'ranges')[1].y2).toBe(bounds.hybrid.iterations[1].upperSeconds);
    expect(JSON.parse(read(cwd, 'timeline.json')).traceEvents.length).toBeGreaterThan(100);
  });

  test('is written for a run that fails, and says so', () => {
    const loss = 'faults.vmLosses=[{ at: 5 s, site: onPremise, vms: 2 }]';
    const page = reportOf(scratch(FILES), [...COMMANDS.run, '--set', loss], { status: 1 });
    expect(page.headline).toBe('The run fails after 5 s.');
    expect(page.charts[0].seconds).toBe(5);
  });

  test('averages a thousand iterations into a few bars', () => {
    const sets = ['workload.iterations=1000', 'workload.input=10MB'].flatMap((set) => ['--set', set]);
    const { charts } = reportOf(scratch(FILES), [...COMMANDS.run, ...sets, '--no-compare']);
    const { categories } = charts[1].views[0].panels[0].x;
    expect([categories.length, categories[0], categories.at(-1)]).toEqual([30, '1–34', '987–1000']);
  });

  test('carries the licences of the code in it', () => {
    const { html } = reportOf(scratch(FILES), COMMANDS.run);
    expect(html).toMatch(/@observablehq\/plot \(ISC\)\s+Copyright/);
    expect(html).toMatch(/d3-scale \(ISC\)\s+Copyright/);
  });
});

test('a sweep draws its means, band, baseline and knee, and a cell for each point', () => {
  const page = reportOf(scratch(FILES), [...COMMANDS.sweep, '--json']);
  const { points, knees } = JSON.parse(page.stdout);
  const line = points.filter(({ values }) => values['offPremise.vms'] === 4);
  const layers = layersOf(page.charts[0], 1);
  expect(page.charts[0].views.map(({ label }) => label)).toEqual(['offPremise.vms=2', 'offPremise.vms=4']);
  expect(pointsOf(layers, 'simulated', 'dots')).toMatchObject(
    line.map(({ values, makespanSeconds }) => ({ x: values['link.bandwidth'], y: makespanSeconds.mean })),
  );
  expect(pointsOf(layers, 'spread', 'band')[0]).toMatchObject({
    y: line[0].makespanSeconds.p5,
    y2: line[0].makespanSeconds.p95,
  });
  expect(pointsOf(layers, 'baseline', 'line')[0].y).toBe(line[0].onPremise.makespanSeconds.mean);
  expect(pointsOf(layers, 'chosen', 'threshold')[0].x).toBe(knees[1].kneeBytesPerSecond);
  expect(layersOf(page.charts[1]).flatMap((layer) => layer.points)).toHaveLength(8);
});

test('a sweep of too many points is drawn from an even sample that keeps both ends', () => {
  const axes = ['link.bandwidth=1Mbps..260Mbps:lin260', 'offPremise.vms=1,2'].flatMap((axis) => [
    '--vary',
    axis,
  ]);
  const quick = ['--runs', '1', '--workers', '1', '--no-compare', '--set', 'workload.input=10MB'];
  const { charts, html } = reportOf(scratch(FILES), ['sweep', 'my.json', ...axes, ...quick]);
  const xs = pointsOf(layersOf(charts[0]), 'simulated', 'line').map(({ x }) => x);
  expect([xs.length, xs[0], xs.at(-1)]).toEqual([250, 1e6 / 8, 260e6 / 8]);
  expect(layersOf(charts[1]).flatMap((layer) => layer.points)).toHaveLength(50 * 2);
  expect(html).toContain('An even sample of the points is drawn.');
});

test('a plan marks the chosen set-up and the deadline', () => {
  const page = reportOf(scratch(FILES), [...COMMANDS.plan, '--json']);
  const { best } = JSON.parse(page.stdout);
  const layers = layersOf(page.charts[0]);
  expect(page.headline).toMatch(/^Burst: /);
  expect(pointsOf(layers, 'chosen', 'dots')).toMatchObject([{ x: best.cost, y: best.makespanSeconds }]);
  expect(pointsOf(layers, 'limit', 'threshold')).toMatchObject([{ y: 240 }]);
});

test('a validation marks as many runs as broke each bound', () => {
  const page = reportOf(scratch(FILES), [...COMMANDS.validate, '--json', '--set', 'link.bandwidth=5Mbps']);
  const { hybrid, aria } = JSON.parse(page.stdout);
  const marked = page.charts.map((chart) => pointsOf(layersOf(chart), 'violation', 'dots').length);
  expect(marked).toEqual([hybrid.violations.length, aria.violations.length, 0]);
  expect(aria.violations.length).toBeGreaterThan(0);
});

describe('the report command', () => {
  test('makes from a trace the very page that the run wrote', () => {
    const cwd = scratch(FILES);
    const { html } = reportOf(cwd, [...COMMANDS.run, '--trace', 'run.ndjson']);
    expect(burstsim(['report', 'run.ndjson'], { cwd })).toMatchObject({
      status: 0,
      stdout: 'Wrote run.html.\n',
    });
    expect(read(cwd, 'run.html') === html).toBe(true);
    expect(burstsim(['report', 'run.ndjson'], { cwd }).stderr).toContain('run.html: already exists');
  });

  test('makes from a folder the very page that the sweep wrote in it', () => {
    const cwd = scratch(FILES);
    const { html } = reportOf(cwd, [...COMMANDS.sweep, '--out', 'kept'], { file: 'kept/live.html' });
    expect(burstsim(['report', 'kept', '--out', 'again.html'], { cwd }).status).toBe(0);
    expect(read(cwd, 'again.html') === html).toBe(true);
  });

  test.each([
    ['my.json', 'is not a burstsim trace'],
    ['absent.ndjson', 'absent.ndjson'],
    ['.', 'sweep.json'],
  ])('refuses %s and writes nothing', (stored, cause) => {
    const cwd = scratch(FILES);
    expect(burstsim(['report', stored], { cwd })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(cause),
    });
    expect(readdirSync(cwd).sort()).toEqual(Object.keys(FILES).sort());
  });
});

test.each([
  ['its scenario', [...COMMANDS.run, '--report', 'my.json'], 'is an input'],
  ['a file that is no page', [...COMMANDS.validate, '--report', 'jobs.tsv'], 'ends in .html'],
  ['another output', [...COMMANDS.run, '--trace', 'a', '--perfetto', './a'], 'two outputs'],
  [
    'a folder that does not exist',
    [...COMMANDS.sweep, '--out', 'kept', '--report', 'no/a.html'],
    'cannot be written',
  ],
])('an output in place of %s is refused before any work', (_, args, cause) => {
  const cwd = scratch(FILES);
  expect(burstsim(args, { cwd })).toEqual({ status: 2, stdout: '', stderr: expect.stringContaining(cause) });
  expect(Object.keys(FILES).map((file) => read(cwd, file))).toEqual(Object.values(FILES));
  expect(existsSync(join(cwd, 'kept'))).toBe(false);
});

test('a scenario and a job named =1+1 stay text in CSV', () => {
  const vary = ['name', 'workload.jobs.0.name'].flatMap((path) => ['--vary', `${path}=["=1+1"]`]);
  const args = ['sweep', 'my.json', ...vary, '--runs', '1', '--workers', '1', '--format', 'csv'];
  const [, row] = burstsim(args, { cwd: scratch(FILES) }).stdout.split('\n');
  expect(row.split(',').filter((cell) => cell.includes('1+1'))).toEqual(["'=1+1", "'=1+1"]);
});
