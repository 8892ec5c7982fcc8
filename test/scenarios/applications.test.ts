import { mean } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { loadScenario } from '../../io/scenario/load.ts';
import { simulate } from '../../sim/simulate.ts';
import { bounds } from '../../study/bounds.ts';
import { auditedRun } from '../../study/validate/audit.ts';
import { APPLICATIONS, cluster, clusterOf, published } from '../bench/published.ts';

const seconds = (app, settings) => simulate(loadScenario(app, settings)).makespanSeconds;

/** The scenario without the mechanisms that were chosen for the paper's testbed. */
const STOCK = {
  'link.duplex': null,
  'hdfs.output': null,
  'runtime.streamingReducers': null,
  'runtime.jobFiles': null,
};

describe.each([
  ['as fitted', {}],
  ['from the default mechanisms alone', STOCK],
])("the paper's findings emerge %s", (_, base) => {
  test('on K-Means at 100 Mbps, async migration with enforced locality beats none and upfront', () => {
    const time = (migration, locality) =>
      seconds('kmeans', { ...base, 'hdfs.migration': migration, 'scheduler.locality': locality });
    const rivals = [time('upfront', 'enforced'), time('none', 'enforced'), time('none', 'preferred')];
    expect(time('async', 'enforced')).toBeLessThan(0.9 * Math.min(...rivals));
  });

  test('PageRank on 3 + 3 VMs at 100 Mbps is slower than on the 3 alone', () => {
    const time = (settings) => seconds('pagerank', { ...base, ...settings });
    expect(time(cluster(3, 3, 100))).toBeGreaterThan(1.1 * time(cluster(3)));
  });

  test.each(APPLICATIONS)('at 1 Gbps, %s on 3 + 3 VMs comes close to 6 on-premise', (app) => {
    const time = (settings) => seconds(app, { ...base, ...settings });
    expect(time(cluster(3, 3, 1000))).toBeLessThan(1.1 * time(cluster(6)));
  });
});

test('the scenarios still fit the published hybrid runs, to 2.5% on average and 5% at worst', () => {
  const errors = published('hybrid-runs')
    .filter((row) => row.off_premise_vms > 0)
    .map((row) => Math.abs(seconds(row.app, clusterOf(row)) / row.actual_s - 1));
  expect(errors).toHaveLength(16);
  expect(mean(errors)).toBeLessThan(0.025);
  expect(Math.max(...errors)).toBeLessThan(0.05);
});

test.each(['igrep', 'kmeans', 'pagerank'])("ARIA's lower bounds for %s are within 2% of the paper's", (app) => {
  const ratios = published('aria-bounds')
    .filter((row) => row.app === app)
    .map((row) => bounds(loadScenario(app, cluster(3, row.vms - 3))).aria.lowerSeconds / row.lower_s);
  expect(ratios.map((ratio) => Math.abs(ratio - 1) < 0.02), String(ratios)).toEqual(Array(4).fill(true));
});

test.each(APPLICATIONS)('%s keeps every invariant, and its guaranteed bounds', (app) => {
  const scenario = loadScenario(app);
  const { result, breaches } = auditedRun(scenario);
  const { lowerSeconds, upperSeconds } = bounds(scenario).guaranteed;
  expect(breaches).toEqual([]);
  expect(result.makespanSeconds).toBeGreaterThan(lowerSeconds);
  expect(result.makespanSeconds).toBeLessThan(upperSeconds);
});
