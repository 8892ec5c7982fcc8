import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { bytesOf, confXml, jhistJson, WORD_COUNT } from '../io/history/write-history.ts';
import { scratch } from '../scratch.ts';
import { burstsim, burstsimJson } from './burstsim.ts';

const history = bytesOf(jhistJson(WORD_COUNT));

test("a real cluster's history gives a scenario that runs about as long as its jobs did", () => {
  const cwd = scratch();
  const { scenario } = burstsimJson(['profile', resolve('docs/history'), '--out', 'my.yaml'], { cwd });
  expect(scenario).toMatchObject({ onPremise: { vms: 3, slots: 2 }, workload: { iterations: 2 } });
  // Hadoop's own names for the two files give the first launch and the last finish.
  const observed = (1798911977846 - 1798911855073) / 1000;
  const { makespanSeconds } = burstsimJson(['run', 'my.yaml', '--no-compare'], { cwd });
  expect(Math.abs(makespanSeconds / observed - 1)).toBeLessThan(0.04);
});

test('nothing of the configuration but the modelled settings is printed or saved', () => {
  const conf = confXml({
    'dfs.replication': '2',
    'fs.s3a.secret.key': 'hunter2',
    'mapreduce.input.fileinputformat.inputdir': '/hunter2',
    'mapreduce.job.reduce.slowstart.completedmaps': 'hunter2',
  });
  const cwd = scratch({ 'job.jhist': history, [`${WORD_COUNT.id}_conf.xml`]: conf });
  const printed = [[], ['--json']].map((flag) =>
    burstsim(['profile', '.', '--out', 'my.yaml', ...flag], { cwd }),
  );
  const saved = readFileSync(join(cwd, 'my.yaml'), 'utf8');
  expect(saved).toContain('replication: 2 # read');
  expect(printed.map(({ status }) => status)).toEqual([0, 0]);
  expect(JSON.stringify(printed) + saved).not.toContain('hunter2');
});

test("a job's name stays text on the terminal and in the scenario", () => {
  const name = 'x\u001b[2J\nseed: 7 #';
  const cwd = scratch({ 'job.jhist': bytesOf(jhistJson({ ...WORD_COUNT, name })) });
  expect(burstsim(['profile', 'job.jhist', '--out', 'my.yaml'], { cwd }).stdout).not.toContain('\u001b');
  expect(burstsim(['run', 'my.yaml', '--no-compare'], { cwd }).stdout).toContain('seed 1');
});

test('a cut-off job is listed, and gives no scenario', () => {
  const cwd = scratch({ 'job.jhist': history.subarray(0, -20) });
  expect(burstsimJson(['profile', 'job.jhist'], { cwd })).toMatchObject({
    jobs: [{ status: null }],
    scenario: null,
  });
  const { status, stdout } = burstsim(['profile', 'job.jhist', '--out', 'my.yaml'], { cwd });
  expect([status, existsSync(join(cwd, 'my.yaml'))]).toEqual([2, false]);
  expect(stdout).toContain('cut off before its end');
});

test('--job picks jobs by part of their id or name', () => {
  const other = bytesOf(jhistJson({ ...WORD_COUNT, id: 'job_1700000000000_0002', name: 'other' }));
  const cwd = scratch({ 'a.jhist': history, 'b.jhist': other });
  const picked = (part) =>
    burstsimJson(['profile', '.', '--job', part], { cwd }).jobs.map((job) => job.jobName);
  expect([picked('_0002'), picked('mots')]).toEqual([['other'], [WORD_COUNT.name]]);
});

test.each([
  [['notes.txt'], /^notes\.txt, line 1: .*\.jhist.*Rumen[^\n]*\n$/],
  [['job.jhist', '--out', 'job.jhist'], /is an input of this command/],
  [['job.jhist', '--job', 'absent'], /no job's id or name contains absent/],
  [['job.jhist', '--nic', '10'], /--nic: 10 has no unit/],
  [['job.jhist', '--vms', '0'], /--vms: must be a whole number above 0/],
])('profile %j is refused', (args, message) => {
  const cwd = scratch({ 'job.jhist': history, 'notes.txt': 'hello' });
  expect(burstsim(['profile', ...args], { cwd })).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(message),
  });
});
