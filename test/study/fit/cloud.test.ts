import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { randomNormal } from 'd3-random';
import { describe, expect, test } from 'vitest';
import { readRuns } from '../../../io/table/runs.ts';
import { lastShuffleSeconds } from '../../../model/carrera-geyer.ts';
import { randomStream } from '../../../model/random.ts';
import { fitCloudModel } from '../../../study/fit/cloud.ts';
import { publishedFile } from '../../bench/published.ts';

const setup = (gb, nodes) => ({ settings: { 'workload.input': `${gb} GB`, 'onPremise.vms': nodes } });
const run = (gb, nodes, seconds) => ({ ...setup(gb, nodes), seconds });
const grid = (time) => [1, 5, 20].flatMap((gb) => [2, 5, 10].map((nodes) => run(gb, nodes, time(gb, nodes))));
const truth = (gb, nodes) => (400 * gb) / nodes + 300 + 50 * gb;
const formOf = (fit, name) => fit.forms.find(({ form }) => form === name);
const near = (value, digits = 6) => expect.closeTo(value, digits);

test("the shuffle term is the last wave's outputs over the network", () => {
  const network = { bandwidth: 10e6, chunkSize: 100e6 };
  // 11 maps of 95 MB on 4 nodes leave 3 for the last wave.
  expect(lastShuffleSeconds({ bytes: 1045e6, nodes: 4 }, network)).toBe(28.5);
  expect(lastShuffleSeconds({ bytes: 1200e6, nodes: 4 }, network)).toBe(0);
});

test('exact runtimes give back their coefficients', () => {
  const fit = fitCloudModel(grid(truth), { predict: [setup(100, 40)] });
  const { coefficients, leaveOneOutError, predictions } = formOf(fit, 'extended');
  expect(coefficients.map(({ value }) => value)).toEqual([near(400e-9, 15), near(300), near(50e-9, 15)]);
  expect([fit.best, leaveOneOutError.worstPercent, predictions[0].seconds]).toEqual([
    'extended',
    near(0),
    near(6300),
  ]);
});

test('a known network takes the shuffle term out of the coefficient', () => {
  const network = { bandwidth: 10e6, chunkSize: 1e9 };
  const runs = grid((gb, nodes) => (400 * gb) / nodes + 100 * (gb % nodes));
  const { coefficients, fitError } = formOf(fitCloudModel(runs, { network }), 'published');
  expect([coefficients[0].value, fitError.worstPercent]).toEqual([near(400e-9, 15), near(0)]);
});

test('the published form matches relative least squares worked by hand', () => {
  // W/p over t is 1/100 and 1/200, so a = 0.015 / 0.000125 = 120 s/GB, and the errors are +20% and -40%.
  const fit = fitCloudModel([run(1, 1, 100), run(4, 2, 400)], { predict: [setup(3, 1)] });
  const { coefficients, runs, fitError, leaveOneOutError, predictions } = formOf(fit, 'published');
  const standardError = Math.sqrt(0.2 / 0.000125);
  expect(coefficients[0]).toMatchObject({
    value: near(120e-9, 15),
    standardError: near(standardError / 1e9, 15),
  });
  expect(runs.map((each) => each.leftOutSeconds)).toEqual([near(200), near(200)]);
  expect([fitError.meanPercent, leaveOneOutError.meanPercent]).toEqual([near(30), near(75)]);
  const margin = 12.7062 * Math.sqrt(0.2 * 360 ** 2 + (3 * standardError) ** 2);
  expect(predictions[0].interval95).toEqual([0, near(360 + margin)]);
});

test('95% intervals hold the truth, and a new run, about 95 times in 100', () => {
  const noise = randomNormal.source(randomStream(1, 'noise'))(1, 0.04);
  const held = { coefficient: 0, run: 0 };
  const holds = ([low, high], value) => Number(low <= value && value <= high);
  for (let trial = 0; trial < 400; trial++) {
    const runs = grid((gb, nodes) => truth(gb, nodes) * noise());
    const { coefficients, predictions } = formOf(
      fitCloudModel(runs, { predict: [setup(30, 8)] }),
      'extended',
    );
    held.coefficient += holds(coefficients[0].interval95, 400e-9);
    held.run += holds(predictions[0].interval95, truth(30, 8) * noise());
  }
  for (const count of Object.values(held)) expect(Math.abs(count / 400 - 0.95)).toBeLessThan(0.03);
});

test('runs on one number of nodes determine neither term in W, and predict only for that number', () => {
  const runs = [1, 2, 5, 9].map((gb) => run(gb, 4, truth(gb, 4)));
  const { coefficients, predictions } = formOf(
    fitCloudModel(runs, { predict: [setup(20, 4), setup(20, 5)] }),
    'extended',
  );
  expect(coefficients.map(({ value }) => value)).toEqual([null, near(300), null]);
  expect(predictions.map(({ seconds }) => seconds)).toEqual([near(truth(20, 4)), null]);
});

test('repeats of a run are left out together', () => {
  const fit = fitCloudModel([run(1, 1, 100), run(1, 1, 100), run(4, 2, 400)]);
  expect(formOf(fit, 'published').runs[0].leftOutSeconds).toBeCloseTo(200);
  expect(formOf(fit, 'intercept').leaveOneOutError).toBeNull();
});

test.each([
  [run(1, 2.5, 10), 'nodes must be a whole number'],
  [run(0, 2, 10), 'input: must be above 0'],
  [run(1, 2, 0), 'the runtime must be above 0'],
  [{ settings: { 'onPremise.vms': 2 }, seconds: 10 }, 'needs both input and nodes'],
  [{ settings: { 'link.bandwidth': '1 Gbps' }, seconds: 10 }, 'has no place for link.bandwidth'],
])('a bad run is refused with its place: %#', (bad, cause) => {
  expect(() => fitCloudModel([{ ...bad, place: 'runs.csv:2' }])).toThrow(
    new RegExp(`^runs.csv:2: .*${cause}`),
  );
});

test.each([
  ['cloud-runs-table2', [34, 14.1, 6.2]],
  ['cloud-runs-emr', [26, 8.6, 9.9]],
])('leave-one-out errors on %s are those of an independent refit', (name, expected) => {
  const errors = fitCloudModel(readRuns(publishedFile(name)).runs).forms.map(
    (form) => form.leaveOneOutError.meanPercent,
  );
  expect(errors).toEqual(expected.map((error) => near(error, Number.isInteger(error) ? 0 : 1)));
});

describe.skipIf(!process.env.BURSTSIM_CORPUS)('the reference tables', () => {
  test('are fitted as they are, within 10% when left out', () => {
    const folder = join(process.env.BURSTSIM_CORPUS, 'published');
    const files = readdirSync(folder).filter((name) => /^cloud-.*\.csv$/.test(name));
    expect(files).not.toEqual([]);
    for (const name of files) {
      const fit = fitCloudModel(readRuns(join(folder, name)).runs);
      expect(formOf(fit, 'extended').leaveOneOutError.meanPercent, name).toBeLessThan(10);
    }
  });
});
