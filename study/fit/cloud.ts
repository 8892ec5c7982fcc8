import { minIndex, transpose } from 'd3-array';
import {
  CLOUD_FORMS,
  type CloudForm,
  type CloudNetwork,
  type CloudRun,
  lastShuffleSeconds,
  type Term,
  TERMS,
} from '../../model/carrera-geyer.ts';
import { atPlace } from '../../model/errors.ts';
import { parseQuantity } from '../../model/units.ts';
import type { Interval } from '../statistics.ts';
import { dot, Linearisation } from './linearisation.ts';
import {
  checkRuns,
  errorIn,
  type Fit,
  judge,
  leaveOneOut,
  type MeasuredRun,
  placeOf,
  type Prediction,
  type RunConditions,
} from './runs.ts';

export interface Coefficient {
  term: Term;
  /** In seconds for `fixed`, and otherwise in seconds per byte. Null if the runs cannot determine it. */
  value: number | null;
  standardError: number | null;
  interval95: Interval | null;
}

export interface CloudFormFit extends Fit {
  form: CloudForm;
  coefficients: Coefficient[];
}

export interface CloudFit {
  forms: CloudFormFit[];
  /** The form that predicts left-out runs best, of those that can predict them all. */
  best: CloudForm | null;
}

export interface CloudFitOptions {
  predict?: RunConditions[];
  /** Without it the shuffle term is left out, as in the paper's own regressions. */
  network?: CloudNetwork;
}

/** The columns are scaled to unit length, so only rounding is as weak as this. */
const WEAKEST = 1e-7;
const [INPUT, NODES] = ['workload.input', 'onPremise.vms'];

/** Fits the Carrera-Geyer model in each of its forms, by least squares on the relative errors. */
export function fitCloudModel(runs: MeasuredRun[], options: CloudFitOptions = {}): CloudFit {
  checkRuns(runs, options.predict ?? []);
  const forms = (Object.keys(CLOUD_FORMS) as CloudForm[]).map((form) => fitForm(form, runs, options));
  const best = minIndex(forms, ({ leaveOneOutError: error }) =>
    error?.runs === runs.length ? error.meanPercent : undefined,
  );
  return { forms, best: forms[best]?.form ?? null };
}

function fitForm(form: CloudForm, runs: MeasuredRun[], options: CloudFitOptions): CloudFormFit {
  const { predict = [], network } = options;
  const terms: Term[] = CLOUD_FORMS[form];
  const points = runs.map(cloudRunOf);
  const scales = transpose<number>(
    points.map((point, run) => terms.map((term) => TERMS[term](point) / runs[run].seconds)),
  ).map((column) => Math.hypot(...column));
  const gradient = (point: CloudRun): number[] => terms.map((term, i) => TERMS[term](point) / scales[i]);
  const shuffle = (point: CloudRun): number => (network ? lastShuffleSeconds(point, network) : 0);
  const jacobian = points.map((point, run) => gradient(point).map((slope) => slope / runs[run].seconds));

  function solve(rows: number[]) {
    const problem = new Linearisation(
      rows.map((row) => jacobian[row]),
      WEAKEST,
    );
    const solution = problem.solve(rows.map((row) => 1 - shuffle(points[row]) / runs[row].seconds));
    const secondsAt = (point: CloudRun): number => dot(solution, gradient(point)) + shuffle(point);
    return { problem, solution, secondsAt };
  }

  const { problem, solution, secondsAt } = solve([...runs.keys()]);
  const fitted = points.map(secondsAt);
  const residuals = fitted.map((seconds, run) => seconds / runs[run].seconds - 1);
  const leftOut = leaveOneOut(
    points.map(({ bytes, nodes }) => `${bytes} ${nodes}`),
    (others, left) => {
      const fold = solve(others);
      return fold.problem.determines(gradient(points[left])) ? fold.secondsAt(points[left]) : null;
    },
  );

  const coefficients = terms.map((term, i): Coefficient => {
    const value = solution[i] / scales[i];
    const unsure = problem.uncertainty(residuals, problem.unit(i));
    return {
      term,
      value: problem.determines(problem.unit(i)) ? value : null,
      standardError: unsure && unsure.standardError / scales[i],
      interval95: unsure && [value - unsure.margin / scales[i], value + unsure.margin / scales[i]],
    };
  });
  const predictions = predict.map((setup): Prediction => {
    const { settings } = setup;
    const point = cloudRunOf(setup);
    const seconds = secondsAt(point);
    if (seconds <= 0 || !problem.determines(gradient(point)))
      return { settings, seconds: null, interval95: null };
    const unsure = problem.uncertainty(residuals, gradient(point), seconds);
    const interval95: Interval | null = unsure && [
      Math.max(0, seconds - unsure.margin),
      seconds + unsure.margin,
    ];
    return { settings, seconds, interval95 };
  });
  return { form, coefficients, ...judge(runs, fitted, leftOut), predictions };
}

function cloudRunOf(setup: RunConditions): CloudRun {
  const { [INPUT]: input, [NODES]: nodes, ...rest } = setup.settings;
  const [other] = Object.keys(rest);
  if (other !== undefined) {
    throw errorIn(
      setup,
      `the cloud model has no place for ${other}: fit a scenario instead, with --scenario`,
    );
  }
  if (input === undefined || nodes === undefined) {
    throw errorIn(setup, 'the cloud model needs both input and nodes');
  }
  if (typeof nodes !== 'number' || !Number.isInteger(nodes) || nodes < 1) {
    throw errorIn(setup, 'nodes must be a whole number from 1 up');
  }
  const bytes = atPlace(`${placeOf(setup)}: input`, () => parseQuantity(String(input), 'size'));
  if (bytes < 1) throw errorIn(setup, 'input: must be above 0');
  return { bytes, nodes };
}
