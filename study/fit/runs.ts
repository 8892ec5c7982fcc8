// What every fit takes and gives, whichever model it fits.
import { groups, max, mean } from 'd3-array';
import { InputError } from '../../model/errors.ts';
import type { Overrides } from '../../model/scenario/overrides.ts';
import type { Interval } from '../statistics.ts';

/** The conditions of one run, as changes to a scenario. */
export interface RunConditions {
  settings: Overrides;
  /** For messages: `runs.csv:7`. */
  place?: string;
}

export interface MeasuredRun extends RunConditions {
  seconds: number;
}

export interface FittedRun {
  settings: Overrides;
  measuredSeconds: number;
  fittedSeconds: number;
  /** As predicted by a fit to the other set-ups. Null if they cannot predict it. */
  leftOutSeconds: number | null;
}

export interface Prediction {
  settings: Overrides;
  /** Null where the model gives no positive time. */
  seconds: number | null;
  /** For one new run. Null if the data cannot say. */
  interval95: Interval | null;
}

/** Of the absolute errors, relative to the measured times. */
export interface ErrorSummary {
  meanPercent: number;
  worstPercent: number;
  runs: number;
}

export interface Fit {
  runs: FittedRun[];
  /** On the runs that were fitted, so it flatters the model. */
  fitError: ErrorSummary;
  /** Null if no run can be predicted from the others. */
  leaveOneOutError: ErrorSummary | null;
  predictions: Prediction[];
}

/** Leaving one out takes time that grows with the square of the runs. */
const MOST_RUNS = 1000;

export function checkRuns(runs: MeasuredRun[], wanted: RunConditions[]): void {
  if (runs.length === 0) throw new InputError('There is no measured run to fit');
  const excess = runs[MOST_RUNS] ?? wanted[MOST_RUNS];
  if (excess) throw errorIn(excess, `is past the limit of ${MOST_RUNS} runs: give the mean of repeated ones`);
  const invalid = runs.find(({ seconds }) => !(seconds > 0 && seconds < Infinity));
  if (invalid) throw errorIn(invalid, 'the runtime must be above 0');
}

export function placeOf({ place, settings }: RunConditions): string {
  return place ?? JSON.stringify(settings);
}

export function errorIn(setup: RunConditions, cause: string): InputError {
  return new InputError(`${placeOf(setup)}: ${cause}`);
}

/**
 * Predicts each run from those with other set-ups. Repeats of a set-up are left out together, or each would
 * give the others away. `predict` gets the indices of the runs that it may use.
 */
export function leaveOneOut(
  setups: string[],
  predict: (others: number[], left: number) => number | null,
): (number | null)[] {
  const all = [...setups.keys()];
  const predicted = new Map<string, number | null>();
  for (const [setup, [left]] of groups(all, (run) => setups[run])) {
    const others = all.filter((run) => setups[run] !== setup);
    predicted.set(setup, others.length > 0 ? predict(others, left) : null);
  }
  return setups.map((setup) => predicted.get(setup)!);
}

export function judge(
  measured: MeasuredRun[],
  fitted: number[],
  leftOut: (number | null)[],
): Omit<Fit, 'predictions'> {
  const runs = measured.map(({ settings, seconds }, run) => ({
    settings,
    measuredSeconds: seconds,
    fittedSeconds: fitted[run],
    leftOutSeconds: leftOut[run],
  }));
  return {
    runs,
    fitError: summariseErrors(runs, (run) => run.fittedSeconds)!,
    leaveOneOutError: summariseErrors(runs, (run) => run.leftOutSeconds),
  };
}

/** Over the runs that have an estimate; null if none has. */
export function summariseErrors<Run extends { measuredSeconds: number }>(
  runs: Run[],
  estimate: (run: Run) => number | null,
): ErrorSummary | null {
  const errors = runs.flatMap((run) => {
    const seconds = estimate(run);
    return seconds === null ? [] : [100 * Math.abs(seconds / run.measuredSeconds - 1)];
  });
  if (errors.length === 0) return null;
  return { meanPercent: mean(errors)!, worstPercent: max(errors)!, runs: errors.length };
}
