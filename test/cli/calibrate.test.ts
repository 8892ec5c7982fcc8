import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { jhistJson, WORD_COUNT } from '../io/history/write-history.ts';
import { scratch } from '../scratch.ts';
import { burstsim, burstsimJson } from './burstsim.ts';

const SCENARIO = `
onPremise: { vms: 3 }
offPremise: { vms: 3 }
link: { bandwidth: 100 Mbps }
workload:
  input: 2 GB
  iterations: 3
  jobs: [{ map: { time: 20 s }, shuffle: 1 GB, reduce: { tasks: 20 }, output: 500 MB }]
`;

/** A reducer that shuffles for 1 s + size / (10 MB/s), and writes for 2 s + size / (5 MB/s). */
function benchmark(megabytes: number) {
  const [bytes, shuffled] = [megabytes * 1e6, 11 + megabytes / 10];
  const finish = shuffled + 2 + megabytes / 5;
  const job = {
    id: `job_1700000000000_00${megabytes}`,
    name: 'burstsim-calibration',
    submit: 0,
    launch: 1,
    finish,
    maps: [{ task: 0, host: 'a', start: 2, finish: 10, shuffle: bytes }],
    reduces: [
      { task: 0, host: 'b', start: 4, shuffled, sorted: shuffled, finish, shuffle: bytes, written: bytes },
    ],
  };
  return [...jhistJson(job)].join('');
}

const OTHER_JOB = [...jhistJson(WORD_COUNT)].join('');

describe('calibrate', () => {
  it.each([[[]], [['--piecewise']]])(
    'prints a section that can be pasted into the scenario: %j',
    (options) => {
      const cwd = scratch({ 'a.yaml': SCENARIO });
      const regression = ['--set', `calibration.regression=${options.length > 0 ? 'piecewise' : 'linear'}`];
      const measured = burstsimJson(['bounds', 'a.yaml', ...regression], { cwd }).hybrid;
      appendFileSync(join(cwd, 'a.yaml'), burstsim(['calibrate', 'a.yaml', ...options], { cwd }).stdout);
      const given = burstsimJson(['bounds', 'a.yaml'], { cwd }).hybrid;
      expect(given.upperSeconds / measured.upperSeconds).toBeCloseTo(1, 3);
      const { sources } = burstsimJson(['calibrate', 'a.yaml'], { cwd });
      expect(new Set(Object.values(sources))).toEqual(new Set(['scenario']));
    },
  );

  it("reads the benchmark's histories, and leaves other jobs out", () => {
    const cwd = scratch({
      'a.yaml': SCENARIO,
      '1.jhist': benchmark(10),
      '2.jhist': benchmark(40),
      '3.jhist': OTHER_JOB,
    });
    const { stdout, stderr } = burstsim(['calibrate', 'a.yaml', '1.jhist', '2.jhist', '3.jhist', '--json'], {
      cwd,
    });
    expect(JSON.parse(stdout).calibration).toMatchObject({
      shuffle: { mean: { time: '1 s', rate: '10 MB/s' } },
      write: { max: { time: '2 s', rate: '5 MB/s' } },
    });
    expect(stderr).toBe('Left out 1 job not named burstsim-calibration\n');
  });

  it('refuses histories without the benchmark', () => {
    const cwd = scratch({ 'a.yaml': SCENARIO, '3.jhist': OTHER_JOB });
    const { status, stderr } = burstsim(['calibrate', 'a.yaml', '3.jhist'], { cwd });
    expect(status).toBe(2);
    expect(stderr).toMatch(/3\.jhist: no successful job is named burstsim-calibration/);
  });
});
