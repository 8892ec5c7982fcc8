import { describe, expect, it } from 'vitest';
import { ariaBounds } from '../../../model/closed-form/aria.ts';
import { characterise } from '../../../model/closed-form/characterise.ts';
import { pair } from '../../../model/closed-form/estimate.ts';
import { hybridBounds } from '../../../model/closed-form/hybrid.ts';
import { type Overrides, withOverrides } from '../../../model/scenario/overrides.ts';
import { resolveScenario } from '../../../model/scenario/resolve.ts';
import { drawJobs } from '../../../model/workload/draw.ts';

// 40 maps of 10 s on 4 + 4 slots. One chunk migrates every 10 s.
const MAP_ONLY = { map: { time: '10 s' } };
const BASE = {
  onPremise: { vms: 2, slots: { map: 2, reduce: 1 } },
  offPremise: { vms: 2, slots: { map: 2, reduce: 1 } },
  link: { bandwidth: '10 MB/s' },
  hdfs: { blockSize: '100 MB' },
  runtime: { preset: 'ideal' },
  workload: { input: '4 GB', iterations: 4, jobs: [MAP_ONLY] },
};
const SYSTEM = {
  stretch: 1,
  rebalanceBandwidth: 10e6,
  shuffle: { mean: { time: 0, rate: 10e6 }, max: { time: 0, rate: 5e6 } },
  write: { mean: { time: 0, rate: 20e6 }, max: { time: 0, rate: 10e6 } },
};
// Each reducer shuffles for 5 s (10 s at most), computes for 3 s and writes for 1 s (2 s at most).
const WITH_REDUCERS = { ...MAP_ONLY, shuffle: '300 MB', reduce: { tasks: 6, time: '3 s' }, output: '120 MB' };

function forms(overrides: Overrides = {}) {
  const scenario = resolveScenario(withOverrides(BASE, overrides));
  const jobs = Array.from(drawJobs(scenario), characterise);
  return { hybrid: hybridBounds(scenario, jobs, SYSTEM), aria: ariaBounds(scenario, jobs, SYSTEM) };
}

const lowerMaps = (overrides?: Overrides) =>
  forms(overrides).hybrid.iterations.map(({ map }) => map.lowerSeconds);

describe("the paper's model", () => {
  it('shortens the map phase as chunks migrate, until both sites are equally busy', () => {
    // 0, 10, 17.5 and then 20 of the 23.125 chunks that have moved are read off-premise.
    const { hybrid } = forms();
    expect(lowerMaps()).toEqual([100, 75, 56.25, 50]);
    expect(hybrid.iterations.map(({ upperSeconds }) => upperSeconds)).toEqual([100, 80, 60, 50]);
    expect(hybrid).toMatchObject({ ...pair(281.25, 290), notes: [] });
  });

  it('adds the three phases, and lets chunks migrate during all of them', () => {
    const [first, second] = forms({ 'workload.jobs': [WITH_REDUCERS] }).hybrid.iterations;
    expect(first).toMatchObject({ ...pair(113.5, 124), shuffle: pair(7.5, 15), reduce: pair(6, 9) });
    expect(second.map.lowerSeconds).toBeCloseTo(((40 - 11.35) / 4) * 10, 9);
  });

  it('takes a complex iteration as separate applications, as equations 20 and 21 do', () => {
    const both = forms({ 'workload.jobs': [MAP_ONLY, WITH_REDUCERS] }).hybrid;
    const [one, other] = [forms().hybrid, forms({ 'workload.jobs': [WITH_REDUCERS] }).hybrid];
    expect(both.iterations[0].lowerSeconds).toBe(100 + 113.5);
    expect(both.lowerSeconds).toBeCloseTo(one.lowerSeconds + other.lowerSeconds, 9);
    expect(both.upperSeconds).toBeCloseTo(one.upperSeconds + other.upperSeconds, 9);
  });

  it('counts jobs that run once in the total, and what migrates beneath them', () => {
    const { hybrid } = forms({
      'workload.before': [MAP_ONLY],
      'workload.after': [MAP_ONLY],
      'workload.iterations': 1,
    });
    expect(hybrid.iterations.map(({ lowerSeconds }) => lowerSeconds)).toEqual([75]);
    expect(hybrid.lowerSeconds).toBe(100 + 75 + 56.25);
  });

  it('takes the mean and the maximum from the tasks that are drawn', () => {
    const { hybrid } = forms({ 'workload.jobs.0.map.time': { samples: ['5 s', '15 s'] } });
    expect(hybrid.iterations[0]).toMatchObject(pair(100, 9 * 10 + 15));
  });

  it("includes start-up and scheduling gaps in task times, and leaves out the master's slots", () => {
    const yarn = { 'runtime.preset': 'yarn', 'onPremise.slots': 3, 'offPremise.vms': 0 };
    // A task takes 10 + 1.7 + 1 s, and 13.7 s at most.
    // Between jobs a slot waits 0.1 + 1 + 1.8 + 1 + 3.6 + 0.3 + 1 s more.
    const [first] = forms(yarn).hybrid.iterations;
    expect(first.map.lowerSeconds).toBeCloseTo(127, 9);
    expect(first.map.upperSeconds).toBeCloseTo(9 * 12.7 + 13.7, 9);
    expect(first.upperSeconds).toBeCloseTo(128 + 8.8, 9);
  });

  it('keeps all maps on-premise without a migration', () => {
    expect(lowerMaps({ 'hdfs.migration': 'none' })).toEqual([100, 100, 100, 100]);
  });

  it('puts an upfront migration before iterations that are all stable', () => {
    const { hybrid } = forms({ 'hdfs.migration': 'upfront' });
    expect(hybrid).toMatchObject({ ...pair(600, 600), overhead: pair(400, 400) });
    expect(hybrid.notes).toHaveLength(1);
  });

  it('lets stock Hadoop pull the chunks that the link can carry', () => {
    // In 80 s the link carries 8 chunks, while the on-premise slots run 32 maps.
    expect(lowerMaps({ 'hdfs.migration': 'none', 'scheduler.locality': 'preferred' })).toEqual([
      80, 80, 80, 80,
    ]);
  });

  it("lets it pull at the link's rate, whatever beta is", () => {
    // In 50 s a link of 40 MB/s carries the 20 chunks that keep both sites equally busy.
    const stock = { 'hdfs.migration': 'none', 'scheduler.locality': 'preferred' };
    expect(lowerMaps({ ...stock, 'link.bandwidth': '40 MB/s' })[0]).toBe(50);
  });

  it('counts a slot that is three times as fast as three slots', () => {
    expect(lowerMaps({ 'hdfs.migration': 'upfront', 'offPremise.speed': 3 })[0]).toBeCloseTo(25, 9);
  });

  it('runs maps without input on both sites from the start', () => {
    expect(lowerMaps({ 'workload.input': 0, 'workload.jobs.0.map.tasks': 40 })).toEqual([50, 50, 50, 50]);
  });

  it("counts a map-only job's writes in its maps", () => {
    expect(lowerMaps({ 'workload.jobs.0.output': '800 MB' })[0]).toBe(110);
  });
});

describe('ARIA', () => {
  it('applies the makespan theorem to each phase, on the slots of both sites', () => {
    const { aria } = forms({ 'workload.jobs': [WITH_REDUCERS] });
    expect(aria.iterations[3]).toMatchObject({
      map: pair(50, (39 * 10) / 8 + 10),
      shuffle: pair(7.5, (5 * 5) / 4 + 10),
      reduce: pair(6, (5 * 4) / 4 + 5),
    });
    expect(aria).toMatchObject(pair(4 * 63.5, 4 * 85));
  });

  it('has a lower bound that is the total task time over 4 × VMs - 2 containers', () => {
    for (const vms of [3, 6, 12]) {
      const sites = { onPremise: { vms: 3 }, offPremise: { vms }, 'runtime.preset': 'yarn' };
      const { aria } = forms({ ...sites, 'workload.jobs': [WITH_REDUCERS] });
      expect(aria.lowerSeconds * (4 * (3 + vms) - 2)).toBeCloseTo(4 * (40 * 12.7 + 6 * 11.7), 6);
    }
  });
});
