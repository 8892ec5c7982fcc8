import { deviation, mean, range } from 'd3-array';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { InputError } from '../../../model/errors.ts';
import { resolveScenario } from '../../../model/scenario/resolve.ts';
import { documentOf, Grid } from '../../../study/sweep/grid.ts';
import { prepareRun } from '../../../study/sweep/variant.ts';
import { smallJob } from '../small-job.ts';

const { document } = smallJob();
const gridOf = (vary) => new Grid(document, vary);
const along = (path, source, field = 'labels') => {
  const grid = gridOf({ [path]: source });
  return range(grid.size).map((point) => grid.coordinates(point)[field][path]);
};

describe('an axis', () => {
  test.each([
    ['link.bandwidth', '100Mbps, 1 Gbps,', '100Mbps|1 Gbps'],
    ['link.bandwidth', '10Mbps..1Gbps:log5', '10Mbps|31.6Mbps|100Mbps|316Mbps|1Gbps'],
    ['link.bandwidth', '500 Mbps .. 1.5 Gbps : 250 Mbps', '500Mbps|750Mbps|1Gbps|1.25Gbps|1.5Gbps'],
    ['link.bandwidth', '1000Mbps..1002Mbps:log3', '1000Mbps|1001Mbps|1002Mbps'],
    ['link.latency', '0..100ms:lin3', '0ms|50ms|100ms'],
    ['offPremise.vms', '2..5', '2|3|4|5'],
    ['offPremise.vms', '0,4..13:4', '0|4|8|12'],
    ['offPremise.vms', '6..2:2', '6|4|2'],
    ['offPremise.vms', '1..4:log6', '1|2|3|4'],
    ['offPremise.speed', '1..2:lin3', '1|1.5|2'],
    ['runtime.slowstart', '0..1:lin3', '0|0.5|1'],
    ['faults.taskFailures', '0.1..0.3:0.1', '0.1|0.2|0.3'],
    ['faults.taskFailures', '0..10%:5%', '0%|5%|10%'],
    ['workload.jobs.0.shuffle', '1x..2x:lin3', '1x|1.5x|2x'],
    ['hdfs.migration', 'async,none', 'async|none'],
    ['runtime.speculation', 'true,false', 'true|false'],
    ['onPremise.slots', [2, { map: 2, reduce: 1 }], '2|{"map":2,"reduce":1}'],
  ])('%s=%j takes the values %s', (path, source, expected) => {
    expect(along(path, source).join('|')).toBe(expected);
    const grid = gridOf({ [path]: source });
    const scenarios = range(grid.size).map((point) => JSON.stringify(grid.scenario(point)));
    expect(new Set(scenarios).size).toBe(grid.size);
  });

  test('gives quantities as plain numbers, and each of them once', () => {
    expect(along('link.bandwidth', '8Mbps,1MB/s,1Gbps', 'values')).toEqual([1e6, 125e6]);
    expect(along('link.latency', '0,5ms', 'values')).toEqual([0, 0.005]);
    expect(gridOf({ 'link.latency': '0,5ms' }).axes[0].unit).toBe('seconds');
  });

  test.each([
    ['link.bandwidth', '10..100Mbps', 'must each have a unit'],
    ['link.bandwidth', '10Mbps..1GB', 'of the same kind'],
    ['link.bandwidth', '10mb/s..1Gbps', '"10mb/s" is not a number or a quantity'],
    ['link.latency', '0..1s:log', 'must stay above 0'],
    ['offPremise.vms', '1..9:0', 'the step'],
    ['offPremise.vms', ',', 'has no values'],
    ['link.bandwidth', 'cauchy(1Mbps)', 'uniform(min, max)'],
    ['link.bandwidth', 'uniform(2Mbps,1Mbps)', 'min ≤ max'],
    ['seed', '1..1e9', 'makes 1,000,000,000 points'],
  ])('%s=%s is refused', (path, source, message) => {
    expect(() => gridOf({ [path]: source })).toThrow(message);
  });

  test('is read or refused, whatever is typed', () => {
    const piece = fc.constantFrom(
      ...'0 1 25 1e3 . .. , : - e % x Mbps GB s log lin uniform( normal( )'.split(' '),
      ' ',
    );
    fc.assert(
      fc.property(fc.constantFrom('link.bandwidth', 'offPremise.vms'), fc.array(piece), (path, pieces) => {
        try {
          gridOf({ [path]: pieces.join('') }).scenario(0);
        } catch (error) {
          expect(error).toBeInstanceOf(InputError);
        }
      }),
      { seed: 1, numRuns: 400 },
    );
  });
});

describe('a grid', () => {
  test('changes its last axis fastest', () => {
    const grid = gridOf({ 'offPremise.vms': '1,2', 'hdfs.replication': '1..3' });
    const points = range(grid.size).map((point) => Object.values(grid.coordinates(point).values).join(''));
    expect(points).toEqual(['11', '12', '13', '21', '22', '23']);
  });

  test('of 10^9 points is refused before any is made', () => {
    const vary = { seed: '1..1000', 'offPremise.vms': '1..1000', 'onPremise.vms': '1..1000' };
    expect(() => gridOf(vary)).toThrow('makes 1,000,000,000 points, and the limit is 100,000');
  });

  test('names the point that is not valid', () => {
    expect(() => gridOf({ 'link.bandwidth': '1Gbps,100' }).scenario(1)).toThrow(
      /link.bandwidth=100:\n.*no unit/,
    );
  });

  test('refuses two axes on one field', () => {
    const vary = { 'workload.jobs.0.map.tasks': '1,2', 'workload.jobs[0].map': [{ tasks: 3 }] };
    expect(() => gridOf(vary)).toThrow('is already varied by workload.jobs.0.map.tasks');
  });

  test('can vary the preset of a scenario that is already resolved', () => {
    const resolved = resolveScenario(
      smallJob({ 'onPremise.slots': 4, 'runtime.parallelCopies': 9 }).document,
    );
    const { runtime } = new Grid(documentOf(resolved), { 'runtime.preset': 'yarn' }).scenario(0);
    expect(runtime).toMatchObject({ heartbeat: 1, parallelCopies: 9 });
  });
});

describe('a drawn field', () => {
  const runsOf = (vary, runs, point = 0) => range(runs).map(prepareRun(gridOf(vary).variant(point)));

  test('follows its distribution, and reports the value that was simulated', () => {
    const runs = runsOf({ 'link.bandwidth': 'lognormal(80 Mbps, 1 MB/s)' }, 500);
    const rates = runs.map(({ scenario }) => scenario.link.bandwidth.up);
    expect(mean(rates) / 10e6).toBeCloseTo(1, 1);
    expect(deviation(rates) / 1e6).toBeCloseTo(1, 1);
    expect(runs.map(({ drawn }) => drawn['link.bandwidth'])).toEqual(rates);
  });

  test('stays within what the field accepts', () => {
    const vms = runsOf({ 'onPremise.vms': 'normal(1, 2)' }, 100).map(
      ({ scenario }) => scenario.onPremise.vms,
    );
    expect(Math.min(...vms)).toBe(1);
    expect(Math.max(...vms)).toBeGreaterThan(3);
  });

  test('takes the same values at every point', () => {
    const vary = { 'offPremise.vms': '1,2', 'link.latency': 'uniform(0, 50ms)' };
    const [first, second] = [0, 1].map((point) => runsOf(vary, 5, point).map(({ drawn }) => drawn));
    expect(first).toEqual(second);
  });

  test('does not change the link tier that is paid for', () => {
    const tiered = smallJob({ 'prices.links': [{ bandwidth: '100 Mbps', fixed: 7 }] }).document;
    const variant = new Grid(tiered, { 'link.bandwidth': 'uniform(150Mbps, 200Mbps)' }).variant(0);
    expect(prepareRun(variant)(0).tariff.link.fixed).toBe(7);
  });
});
