import { greatest } from 'd3-array';
import type { SystemParameters } from '../../model/closed-form/hybrid.ts';
import { InputError } from '../../model/errors.ts';
import type { ObservedJob } from '../../model/history/observed-job.ts';
import { fitLine, fitPiecewise, rSquared } from '../../model/regression.ts';
import type { Calibration, Overhead } from '../../model/scenario/calibration.ts';
import type { Scenario } from '../../model/scenario/schema.ts';
import { type Measurements, measureMigration, measureTransfer, type Transfer } from './benchmark.ts';
import { observeBenchmark, type ObservedBenchmark } from './history.ts';

export type Source = 'history' | 'scenario' | 'simulation';

/** How well the two regressions of a transfer explain what was measured. */
export interface RegressionQuality {
  jobs: number;
  reducers: number;
  meanRSquared: number;
  maxRSquared: number;
}

export interface Calibrated {
  parameters: SystemParameters;
  sources: Record<keyof SystemParameters, Source>;
  /** Null for a function that the scenario gives. */
  fits: Record<Transfer, RegressionQuality | null>;
}

/**
 * The paper's system parameters. Each comes from the histories if they can tell it, or else from the
 * scenario if it gives one, or else from the simulator.
 */
export function calibrate(scenario: Scenario, histories: ObservedJob[] = []): Calibrated {
  const observed = histories.length > 0 ? observe(histories) : {};
  const given = scenario.calibration;
  const sourceOf = (name: keyof SystemParameters): Source => {
    if (observed[name as keyof ObservedBenchmark] !== undefined) return 'history';
    return given[name] === undefined ? 'simulation' : 'scenario';
  };
  let migration: ReturnType<typeof measureMigration> | undefined;
  const simulated = (): NonNullable<typeof migration> => (migration ??= measureMigration(scenario));
  const shuffle = calibrateTransfer(scenario, 'shuffle', observed.shuffle);
  const write = calibrateTransfer(scenario, 'write', observed.write);
  return {
    parameters: {
      stretch: observed.stretch ?? given.stretch ?? simulated().stretch,
      rebalanceBandwidth: given.rebalanceBandwidth ?? simulated().rebalanceBandwidth,
      shuffle: shuffle.overhead,
      write: write.overhead,
    },
    sources: {
      stretch: sourceOf('stretch'),
      rebalanceBandwidth: sourceOf('rebalanceBandwidth'),
      shuffle: sourceOf('shuffle'),
      write: sourceOf('write'),
    },
    fits: { shuffle: shuffle.fit, write: write.fit },
  };
}

function observe(histories: ObservedJob[]): ObservedBenchmark {
  const observed = observeBenchmark(histories);
  if (Object.values(observed).some((value) => value !== undefined)) return observed;
  throw new InputError(
    `${histories[0].file}: a regression needs successful jobs with reducers at two sizes or more. ` +
      'Run the benchmark again with another burstsim.shuffle and burstsim.output.',
  );
}

export function calibrateTransfer(
  scenario: Scenario,
  transfer: Transfer,
  observed?: Measurements,
): { overhead: Overhead; fit: RegressionQuality | null } {
  const { regression, [transfer]: given } = scenario.calibration;
  if (given && !observed) return { overhead: given, fit: null };
  return regress(observed ?? measureTransfer(scenario, transfer), regression);
}

/** One regression on all reducers, and one on the slowest reducer of each job. */
function regress(
  jobs: Measurements,
  regression: Calibration['regression'],
): { overhead: Overhead; fit: RegressionQuality } {
  const fit = regression === 'linear' ? fitLine : fitPiecewise;
  const all = jobs.flat();
  const slowest = jobs.map((reducers) => greatest(reducers, ({ time }) => time)!);
  const [mean, max] = [fit(all), fit(slowest)];
  const [meanRSquared, maxRSquared] = [rSquared(mean, all), rSquared(max, slowest)];
  return {
    overhead: { mean, max },
    fit: { jobs: jobs.length, reducers: all.length, meanRSquared, maxRSquared },
  };
}
