import { describe, expect, it } from 'vitest';
import type { ObservedJob } from '../../../model/history/observed-job.ts';
import { evaluate } from '../../../model/regression.ts';
import { bounds } from '../../../study/bounds.ts';
import { calibrate } from '../../../study/calibrate/calibrate.ts';
import { ACROSS, runTiny, tinyScenario } from '../../support/tiny.ts';

const JOB = { map: { tasks: 1, time: '10 s' }, shuffle: '100 MB', reduce: { tasks: 1 }, output: '50 MB' };

describe('calibration in the simulator', () => {
  it("finds the link's rate and latency in a reducer that fetches and writes across it", () => {
    const scenario = tinyScenario(JOB, {
      ...ACROSS,
      'hdfs.replication': 2,
      'link.bandwidth': { up: '10 MB/s', down: '5 MB/s' },
    });
    const { parameters, fits, sources } = calibrate(scenario);
    expect(parameters.stretch).toBe(1);
    expect(parameters.rebalanceBandwidth).toBeCloseTo(10e6, 0);
    expect(evaluate(parameters.shuffle.mean, 70e6)).toBeCloseTo(7, 6);
    expect(evaluate(parameters.write.max, 70e6)).toBeCloseTo(14, 6);
    expect(fits.shuffle.meanRSquared).toBeCloseTo(1, 9);
    expect(new Set(Object.values(sources))).toEqual(new Set(['simulation']));
  });

  it("finds a beta that the cap, or the NameNode's pace, holds below the link", () => {
    const beta = (overrides) =>
      calibrate(tinyScenario(JOB, { 'offPremise.vms': 1, ...overrides })).parameters.rebalanceBandwidth;
    expect(beta({ 'hdfs.migrationBandwidth': '2 MB/s' })).toBeCloseTo(2e6, 0);
    // One DataNode sends two blocks of 100 MB every three seconds.
    expect(
      beta({ 'link.bandwidth': '1 GB/s', 'runtime.replicationInterval': '3 s' }) / (200e6 / 3),
    ).toBeCloseTo(1, 1);
  });

  it('finds an alpha that grows with the reads that finish a record across the link', () => {
    const alpha = (boundaryRead) => {
      const sites = { 'onPremise.vms': 3, 'offPremise.vms': 3, 'runtime.boundaryRead': boundaryRead };
      return calibrate(tinyScenario(JOB, sites)).parameters.stretch;
    };
    expect(alpha('1 MB')).toBeGreaterThan(1);
    expect(alpha('20 MB')).toBeGreaterThan(alpha('1 MB'));
  });

  it('follows the bend that latency puts in the shuffle, on request', () => {
    const overrides = { ...ACROSS, 'link.latency': '2 s', 'calibration.regression': 'piecewise' };
    const { mean } = calibrate(tinyScenario(JOB, overrides)).parameters.shuffle;
    expect(evaluate(mean, 0)).toBe(0);
    expect(evaluate(mean, 10e6)).toBeCloseTo(3, 6);
    expect(evaluate(mean, 150e6)).toBeCloseTo(17, 6);
  });

  it.each([
    [20, 40, '50 MB/s'],
    [20, 40, '100 GB/s'],
    [3, 90, '50 MB/s'],
  ])(
    'measures %i + %i VMs at %s on a scale model, within a quarter of the whole cluster',
    (on, off, bandwidth) => {
      const tasks = 2 * (on + off);
      const job = { map: { tasks }, shuffle: '20 GB', reduce: { tasks }, output: '20 GB' };
      const sites = { onPremise: { vms: on, slots: 2 }, offPremise: { vms: off, slots: 2 } };
      const cluster = { ...sites, 'link.bandwidth': bandwidth, 'hdfs.replication': 3 };
      const { parameters, fits } = calibrate(tinyScenario(job, cluster));
      expect(fits.shuffle.reducers).toBeLessThan(3 * tasks);
      const { shuffleSeconds } = runTiny({ ...job, output: 0 }, cluster).jobs[0];
      const { reduceSeconds } = runTiny({ ...job, shuffle: 0 }, cluster).jobs[0];
      expect(Math.abs(evaluate(parameters.shuffle.max, 20e9 / tasks) / shuffleSeconds - 1)).toBeLessThan(
        0.25,
      );
      expect(Math.abs(evaluate(parameters.write.max, 20e9 / tasks) / reduceSeconds - 1)).toBeLessThan(0.25);
    },
  );

  it('uses the values that the scenario gives as they are, and measures the rest', () => {
    const calibration = { stretch: 1.5, shuffle: { mean: { time: '7 s' }, max: { time: '9 s' } } };
    const scenario = tinyScenario(JOB, { ...ACROSS, calibration });
    expect(calibrate(scenario).sources).toEqual({
      stretch: 'scenario',
      shuffle: 'scenario',
      rebalanceBandwidth: 'simulation',
      write: 'simulation',
    });
    expect(bounds(scenario).hybrid).toMatchObject({ lowerSeconds: 15 + 7, upperSeconds: 15 + 9 });
  });

  it('is the same for every seed, and ignores faults', () => {
    const yarn = { 'runtime.preset': 'yarn', 'onPremise.slots': 4, 'offPremise.vms': 3 };
    const troubled = { ...yarn, seed: 9, 'faults.taskFailures': 0.9, 'link.noise': { sigma: 1 } };
    expect(calibrate(tinyScenario(JOB, troubled))).toEqual(calibrate(tinyScenario(JOB, yarn)));
  });
});

describe('calibration from histories', () => {
  /** Its maps end at `mapSeconds`. Reducers start earlier, and one is twice as slow as the other. */
  function history(megabytes: number, racks = ['/on', '/off'], mapSeconds = 11) {
    const attempt = (rack: string, end: number) => ({
      outcome: 'SUCCEEDED',
      rack,
      startMs: 0,
      finishMs: end * 1000,
    });
    const bytes = megabytes * 1e6;
    const reduces = racks.map((rack, i) => {
      const shuffled = mapSeconds + (i + 1) * (1 + megabytes / 10);
      const times = { shuffleFinishMs: shuffled * 1000, sortFinishMs: (shuffled + 5) * 1000 };
      return {
        ...attempt(rack, shuffled + 5 + megabytes / 4),
        ...times,
        shuffleBytes: bytes + 6 * i,
        hdfsBytesWritten: bytes,
      };
    });
    const maps = racks.map((rack) => ({ ...attempt(rack, mapSeconds), shuffleBytes: bytes }));
    const killed = { ...reduces[0], outcome: 'KILLED', shuffleFinishMs: 9e9 };
    return { file: 'a.jhist', maps, reduces: [...reduces, killed] } as ObservedJob;
  }
  const scenario = tinyScenario(JOB, { ...ACROSS, 'calibration.stretch': 3 });

  it('regresses the shuffle after the last map, and the write after the sort', () => {
    const { parameters, sources, fits } = calibrate(scenario, [history(10), history(30), history(50)]);
    expect(evaluate(parameters.shuffle.mean, 100e6)).toBeCloseTo(1.5 * 11, 9);
    expect(evaluate(parameters.shuffle.max, 100e6)).toBeCloseTo(2 * 11, 9);
    expect(evaluate(parameters.write.mean, 100e6)).toBeCloseTo(25, 9);
    // Times of 2, 4; 4, 8; 6, 12 s leave 28 of their 64 s² unexplained.
    expect(fits.shuffle).toMatchObject({ jobs: 3, reducers: 6, meanRSquared: expect.closeTo(36 / 64, 9) });
    expect(sources).toEqual({
      stretch: 'scenario',
      rebalanceBandwidth: 'simulation',
      shuffle: 'history',
      write: 'history',
    });
  });

  it('takes alpha from a run that kept to one rack, and leaves that run out of the regressions', () => {
    const { parameters, fits } = calibrate(scenario, [
      history(10),
      history(30),
      history(10, ['/on', '/on'], 10),
    ]);
    expect(parameters.stretch).toBeCloseTo(1.1, 9);
    expect(fits.shuffle.jobs).toBe(2);
  });

  it('refuses histories of a single size', () => {
    expect(() => calibrate(scenario, [history(10), history(10)])).toThrow(/a\.jhist: .*two sizes/);
  });
});
