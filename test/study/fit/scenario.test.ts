import { describe, expect, test } from 'vitest';
import { withOverrides } from '../../../model/scenario/overrides.ts';
import { resolveScenario } from '../../../model/scenario/resolve.ts';
import { simulate } from '../../../sim/simulate.ts';
import { fitScenario } from '../../../study/fit/scenario.ts';

const [MAP, REDUCE] = ['workload.jobs.0.map.time', 'workload.jobs.0.reduce.time'];

/** Takes 12 / vms × map + reduce. */
const WAVES = {
  onPremise: { vms: 1, slots: 1 },
  runtime: { preset: 'ideal' },
  workload: { input: '0 B', jobs: [{ map: { tasks: 12, time: '10 s' }, reduce: { time: '50 s' } }] },
};

const on = (vms, seconds) => ({ settings: { 'onPremise.vms': vms }, seconds });
const exact = [1, 2, 4, 12].map((vms) => on(vms, (12 / vms) * 25 + 30));
const fit = (runs, fields, options = {}) => fitScenario(WAVES, runs, { fields, seeds: 1, ...options });
const secondsOf = (parameter) => parseFloat(Object.values(parameter.values)[0]);

test('exact runtimes give back the task times, and the scenario holds them', () => {
  const { parameters, scenario, leaveOneOutError, predictions } = fit(exact, [MAP, REDUCE], {
    predict: [on(3)],
  });
  expect(parameters.map(secondsOf)).toEqual([expect.closeTo(25, 1), expect.closeTo(30, 1)]);
  expect(parameters.map(({ undetermined }) => undetermined)).toEqual([null, null]);
  expect(leaveOneOutError.worstPercent).toBeLessThan(0.2);
  expect(predictions[0].seconds).toBeCloseTo(130, 0);
  expect(simulate(resolveScenario(scenario)).makespanSeconds).toBeCloseTo(330, 0);
});

test('one shared factor is the geometric mean of the ratios, with the errors of a mean', () => {
  // The logarithms of the ratios to the first guess are 0.3, 0.4 and 0.5.
  const runs = [on(1, 170 * Math.exp(0.3)), on(2, 110 * Math.exp(0.4)), on(4, 80 * Math.exp(0.5))];
  const result = fit(runs, [[MAP, REDUCE]], { predict: [on(12)] });
  const [{ factor, standardErrorPercent }] = result.parameters;
  expect([Math.log(factor), standardErrorPercent]).toEqual([
    expect.closeTo(0.4, 2),
    expect.closeTo(10 / Math.sqrt(3), 1),
  ]);
  const leftOut = result.runs.map((run) => Math.log(run.leftOutSeconds / run.measuredSeconds));
  expect(leftOut).toEqual([0.15, 0, -0.15].map((error) => expect.closeTo(error, 2)));
  const { seconds, interval95 } = result.predictions[0];
  expect(Math.log(interval95[1] / seconds)).toBeCloseTo(4.30265 * 0.1 * Math.sqrt(4 / 3), 2);
});

test('a left-out prediction does not depend on the run that was left out', () => {
  const [honest, wrong] = [1, 1.6].map((error) => fit(exact.with(3, on(12, 55 * error)), [MAP, REDUCE]));
  expect([honest, wrong].map(({ runs }) => runs[3].leftOutSeconds)).toEqual([
    expect.closeTo(55, 0),
    expect.closeTo(55, 0),
  ]);
});

test('known values are recovered from a noisy hybrid cluster, from guesses that are far off', () => {
  const job = {
    map: { time: { mean: '20 s', sd: '5 s' } },
    shuffle: '1x',
    reduce: { tasks: 8, time: '10 s' },
  };
  const truth = {
    onPremise: { vms: 2 },
    offPremise: { vms: 2 },
    link: { bandwidth: '100 Mbps' },
    workload: { input: '4 GB', iterations: 2, jobs: [job] },
  };
  const runs = [
    [0, 100],
    [2, 30],
    [2, 1000],
    [4, 60],
    [4, 300],
    [6, 1000],
  ].map(([vms, mbps], run) => {
    const settings = { 'offPremise.vms': vms, 'link.bandwidth': `${mbps} Mbps` };
    const measured = resolveScenario(withOverrides(truth, { ...settings, seed: 100 + run }));
    return { settings, seconds: simulate(measured).makespanSeconds };
  });
  const shuffle = 'workload.jobs.0.shuffle';
  const guess = withOverrides(truth, { [MAP]: { mean: '5 s', sd: '1.25 s' }, [shuffle]: '4x' });
  const [map, shuffled] = fitScenario(guess, runs, { fields: [MAP, shuffle] }).parameters;
  expect(Math.abs(map.factor / 4 - 1)).toBeLessThan(0.1);
  expect(Math.abs(shuffled.factor * 4 - 1)).toBeLessThan(0.15);
  expect(map.interval95[0] < 4 && 4 < map.interval95[1]).toBe(true);
});

describe('the runs cannot determine', () => {
  const reasons = (...args) => fit(...args).parameters.map(({ undetermined }) => undetermined);

  test('a value that changes nothing, which keeps its guess', () => {
    const [, nic] = fit(exact, [MAP, 'onPremise.nic']).parameters;
    expect(nic).toMatchObject({ factor: 1, interval95: null, undetermined: 'it barely changes their times' });
  });

  test('values that make up for each other', () => {
    expect(reasons(exact, [[MAP, REDUCE], 'onPremise.speed'])).toEqual(
      Array(2).fill('other fitted values can make up for it'),
    );
  });

  test('a value that their scatter hides', () => {
    expect(reasons([on(1, 300), on(2, 220), on(3, 110)], [MAP, REDUCE])[1]).toBe('they scatter too much');
  });

  test('a value more than a hundred times its guess', () => {
    expect(
      reasons(
        [on(1, 170e3), on(2, 110e3), on(4, 80e3)].map((run) => ({ ...run, seconds: run.seconds / 8 })),
        [[MAP, REDUCE]],
      ),
    ).toEqual(['it ran to the end of its range']);
  });

  test('how sure a fit with no run to spare is', () => {
    const { parameters, leaveOneOutError } = fit(exact.slice(0, 2), [MAP, REDUCE]);
    expect([parameters[0].standardErrorPercent, leaveOneOutError]).toEqual([null, null]);
  });
});

test('a share is never tried above 1', () => {
  const reads = withOverrides(WAVES, {
    'workload.input': '1200 MB',
    'workload.jobs.0.map': { tasks: 12, rate: '10 MB/s' },
  });
  const [{ values }] = fitScenario(reads, [on(1, 110)], { fields: ['workload.jobs.0.portion'] }).parameters;
  expect(values).toEqual({ 'workload.jobs.0.portion': expect.closeTo(0.5, 2) });
});

test.each([
  [[], 'Name 1 to 20 fields'],
  [['workload.jobs.0.map.tasks'], 'cannot vary smoothly'],
  [['workload.jobs.0.map.tme'], 'is not in the scenario'],
  [['runtime.taskStartup'], 'give a first guess'],
  [['hdfs.migration'], 'holds no figure'],
  [['onPremise.vms'], 'is set by the runs'],
  [[MAP, 'workload.jobs[0].map'], 'is fitted too'],
])('fitting %j is refused', (fields, cause) => {
  expect(() => fit(exact, fields)).toThrow(cause);
});

test('a run whose settings are invalid is refused with its place', () => {
  expect(() => fit([{ ...on(0, 10), place: 'runs.csv:4' }], [MAP])).toThrow(/^runs.csv:4: onPremise.vms/);
});
