import { max, mean } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { errorPercent, linkBytes, outcomesOf, SEEDS } from '../../hadoop/experiment/compare.ts';
import { EVENTS, inHalf, nameOf } from '../../hadoop/experiment/plan.ts';
import { predict } from '../../hadoop/experiment/predict.ts';
import { publishPredictions } from '../../hadoop/experiment/publish.ts';
import { loadRows, RECORDS } from '../../hadoop/experiment/records.ts';
import { scenarioOf } from '../../hadoop/experiment/scenario.ts';
import { scratch } from '../scratch.ts';

const readings = loadRows(RECORDS.runs);
const makespan = (figures) => figures.makespan_s;

function simulated(configurations, seeds) {
  const outcomes = outcomesOf(configurations, readings);
  expect(outcomes).toHaveLength(configurations.length);
  return outcomes.map((outcome) => ({
    ...outcome,
    estimate: predict(scenarioOf(outcome.configuration), seeds),
  }));
}

function errors(cases, figure) {
  return cases.map(({ estimate, measured }) => Math.abs(errorPercent(figure(estimate), figure(measured))));
}

describe('on the frozen half of the runs on real Hadoop', () => {
  const cases = simulated(inHalf('frozen'), SEEDS);

  test('the makespan is off by 4% at most on average, and never by 10%', () => {
    expect(mean(errors(cases, makespan))).toBeLessThanOrEqual(4);
    expect(max(errors(cases, makespan))).toBeLessThan(10);
  });

  test("the simulation is nearer than the paper's model was", () => {
    const predictions = loadRows(RECORDS.predictions);
    const model = cases.map(({ configuration, measured }) => {
      const { model_s } = predictions.find((row) => row.configuration === nameOf(configuration));
      return { measured, estimate: { makespan_s: model_s } };
    });
    expect(mean(errors(cases, makespan))).toBeLessThan(mean(errors(model, makespan)));
  });

  test('on average, link bytes are within 5% and the migration time within 10%', () => {
    expect(mean(errors(cases, linkBytes))).toBeLessThan(5);
    expect(mean(errors(cases, (figures) => figures.migration_s))).toBeLessThan(10);
  });

  test('the predictions cannot be written again', () => {
    expect(() => publishPredictions(scratch({}))).toThrow(/too late to predict/);
  });
});

test('the development half stays within 6% on average', () => {
  expect(mean(errors(simulated(inHalf('development'), 30), makespan))).toBeLessThan(6);
});

test('a lost VM and a slower link in mid-run are each within 10%', () => {
  expect(max(errors(simulated(EVENTS, 30), makespan))).toBeLessThan(10);
});
