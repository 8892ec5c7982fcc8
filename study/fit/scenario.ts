import { mean, range } from 'd3-array';
import { atPlace, InputError, RunError } from '../../model/errors.ts';
import { type Overrides, resolvePath, startsWith, withOverrides } from '../../model/scenario/overrides.ts';
import { resolveScenario } from '../../model/scenario/resolve.ts';
import type { Scenario, ScenarioDocument } from '../../model/scenario/schema.ts';
import { simulate } from '../../sim/simulate.ts';
import type { Interval } from '../statistics.ts';
import { Knob } from './knob.ts';
import { dot, Linearisation } from './linearisation.ts';
import { gradientAt, HALF_SPAN, type NoisyProblem, optimise, residualsAt, withinReach } from './optimise.ts';
import {
  checkRuns,
  type Fit,
  judge,
  leaveOneOut,
  type MeasuredRun,
  placeOf,
  type RunConditions,
} from './runs.ts';

export interface FittedParameter {
  /** By field, as a scenario writes them. */
  values: Overrides;
  /** What the first guesses were multiplied by. */
  factor: number;
  standardErrorPercent: number | null;
  /** Of the factor. */
  interval95: Interval | null;
  /** Why the runs cannot determine it; null if they can. */
  undetermined: string | null;
}

export interface ScenarioFit extends Fit {
  parameters: FittedParameter[];
  scenario: ScenarioDocument;
}

export interface ScenarioFitOptions {
  /** Each gets one factor. The fields of a list share theirs. */
  fields: (string | string[])[];
  /** Each prediction is the mean of this many seeds, from the scenario's own on. */
  seeds?: number;
  predict?: RunConditions[];
  /** Counts the set-ups that have been simulated. The total is a guess. */
  onProgress?(done: number, total: number): void;
}

const LIMITS = { parameters: 20, seeds: 1000 };
const USUAL_TRIALS_PER_FIELD = 25;
/** A change that moves runtimes by less than this, for each factor of e, is lost in the simulator's steps. */
const WEAKEST = 0.02;
/** A value that may be half or twice as large is not determined. */
const WIDEST_MARGIN = Math.log(2);

/** Scales fields of a scenario until its simulated runtimes match the measured ones, in relative terms. */
export function fitScenario(
  document: ScenarioDocument,
  runs: MeasuredRun[],
  { fields, seeds = 3, predict = [], onProgress }: ScenarioFitOptions,
): ScenarioFit {
  checkRuns(runs, predict);
  const setups = [...runs, ...predict];
  checkOptions(document, fields, seeds, setups);
  const knobs = fields.map((group) => new Knob(document, [group].flat()));
  const documentAt = (point: number[]): ScenarioDocument =>
    withOverrides(document, Object.assign({}, ...knobs.map((knob, i) => knob.at(point[i]))));
  const keys = setups.map((setup) => JSON.stringify(scenarioOf(document, setup)));
  const firstWithKey = keys.map((key) => keys.indexOf(key));
  const known = new Map<string, number>();
  const usualTrials = USUAL_TRIALS_PER_FIELD * knobs.length * new Set(keys).size;
  const problem: NoisyProblem = {
    predict(point, row) {
      const key = JSON.stringify([firstWithKey[row], knobs.map((knob, i) => knob.at(point[i]))]);
      if (!known.has(key)) known.set(key, meanMakespan(scenarioOf(documentAt(point), setups[row]), seeds));
      onProgress?.(known.size, Math.max(known.size + runs.length, usualTrials));
      return Math.log(known.get(key)!);
    },
    measured: runs.map(({ seconds }) => Math.log(seconds)),
    lowest: knobs.map((knob) => knob.lowest),
    highest: knobs.map((knob) => knob.highest),
  };

  const rows = [...runs.keys()];
  const best = optimise(problem, rows, Array(knobs.length).fill(0));
  const jacobian = rows.map((row) => gradientAt(problem, best, row));
  const near = new Linearisation(jacobian, WEAKEST);
  const residuals = residualsAt(problem, rows, best);
  const secondsAt = (row: number): number => Math.exp(problem.predict(best, row));

  const parameters = knobs.map((knob, i): FittedParameter => {
    const unsure = near.uncertainty(residuals, near.unit(i));
    const effect = Math.hypot(...jacobian.map((gradient) => gradient[i]));
    const doubts: [boolean, string][] = [
      [effect <= WEAKEST, 'it barely changes their times'],
      [!near.determines(near.unit(i)), 'other fitted values can make up for it'],
      [unsure !== null && unsure.margin > WIDEST_MARGIN, 'they scatter too much'],
      [best[i] === knob.lowest || best[i] === knob.highest, 'it ran to the end of its range'],
    ];
    return {
      values: knob.at(best[i]),
      factor: Math.exp(best[i]),
      standardErrorPercent: unsure && 100 * unsure.standardError,
      interval95: unsure && around(Math.exp(best[i]), unsure.margin),
      undetermined: doubts.find(([holds]) => holds)?.[1] ?? null,
    };
  });
  const predictions = predict.map(({ settings }, i) => {
    const row = runs.length + i;
    const unsure = near.uncertainty(residuals, gradientAt(problem, best, row), 1);
    return { settings, seconds: secondsAt(row), interval95: unsure && around(secondsAt(row), unsure.margin) };
  });
  const leftOut = leaveOneOut(keys.slice(0, runs.length), (others, left) => {
    const refitted = refit(problem, others, best, jacobian, left);
    return refitted && Math.exp(problem.predict(refitted, left));
  });
  return {
    parameters,
    ...judge(runs, rows.map(secondsAt), leftOut),
    predictions,
    scenario: documentAt(best),
  };
}

/** The mean over `seeds` runs, from the scenario's own seed on. */
function meanMakespan(scenario: Scenario, seeds: number): number {
  return mean(range(seeds), (offset) => {
    const { makespanSeconds, failure } = simulate({ ...scenario, seed: scenario.seed + offset });
    if (failure)
      throw new RunError(`A simulated run failed, so it has no runtime to fit. ${failure.message}`);
    if (makespanSeconds === 0)
      throw new InputError('The scenario takes no time: give its tasks a first guess');
    return makespanSeconds;
  })!;
}

/**
 * The fit without some rows. A search that began at the full fit could stay there for noise alone, and so
 * keep what the rows had told it. This one first jumps to the linearised answer, which is final if it lies
 * within the span of the Jacobian, or if the simulator bears it out.
 */
function refit(
  problem: NoisyProblem,
  rows: number[],
  full: number[],
  jacobian: number[][],
  left: number,
): number[] | null {
  const near = new Linearisation(
    rows.map((row) => jacobian[row]),
    WEAKEST,
  );
  if (!near.determines(jacobian[left])) return null;
  const residuals = residualsAt(problem, rows, full);
  const move = near.solve(residuals);
  const target = full.map((value, i) => value + move[i]);
  const point = withinReach(problem, full, target);
  if (move.every((step) => Math.abs(step) <= HALF_SPAN)) return point;
  const expected = rows.map((row, i) => residuals[i] - dot(jacobian[row], move));
  const surprises = residualsAt(problem, rows, point).map((residual, i) => residual - expected[i]);
  return Math.hypot(...surprises) <= Math.hypot(...expected) / 2 ? point : optimise(problem, rows, point);
}

function around(value: number, logMargin: number): Interval {
  return [value / Math.exp(logMargin), value * Math.exp(logMargin)];
}

function scenarioOf(document: ScenarioDocument, setup: RunConditions): Scenario {
  return atPlace(placeOf(setup), () => resolveScenario(withOverrides(document, setup.settings)));
}

function checkOptions(
  document: ScenarioDocument,
  groups: ScenarioFitOptions['fields'],
  seeds: number,
  setups: RunConditions[],
): void {
  if (groups.length === 0 || groups.length > LIMITS.parameters) {
    throw new InputError(`Name 1 to ${LIMITS.parameters} fields to fit, such as workload.jobs.0.map.time`);
  }
  if (!Number.isInteger(seeds) || seeds < 1 || seeds > LIMITS.seeds) {
    throw new InputError(`The number of seeds must be a whole number from 1 to ${LIMITS.seeds}`);
  }
  const fields = groups.flat();
  const set = new Set(setups.flatMap(({ settings }) => Object.keys(settings)));
  for (const [i, field] of fields.entries()) {
    const path = resolvePath(document, field);
    const clash = [...fields.slice(0, i), ...set].find((other) => {
      const otherPath = resolvePath(document, other);
      return startsWith(path, otherPath) || startsWith(otherPath, path);
    });
    if (clash === undefined) continue;
    throw new InputError(
      `${field}: cannot be fitted, since ${clash} is ${set.has(clash) ? 'set by the runs' : 'fitted too'}`,
    );
  }
}
