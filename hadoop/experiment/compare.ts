import type { CsvValue } from '../../io/table/write.ts';
import type { FormResult } from '../../model/closed-form/estimate.ts';
import { bounds } from '../../study/bounds.ts';
import { calibrationName, nameOf, type Configuration } from './plan.ts';
import { meanFigures, predict, type Prediction } from './predict.ts';
import { hostBound, trialOf, type Figures, type Reading } from './reading.ts';
import { loadCalibrations, scenarioOf } from './scenario.ts';

/** The simulation, and the midpoint of each closed form: null where one does not apply. */
export type Forecast = Prediction & {
  configuration: string;
  /** The paper's model, calibrated on the real cluster as the paper does it. */
  model_s: number | null;
  /** The same model, calibrated in the simulator. */
  model_simulated_calibration_s: number | null;
  aria_s: number | null;
};

export interface Outcome {
  configuration: Configuration;
  /** The mean of the runs that count. */
  measured: Figures;
  runs: Reading[];
}

export interface Case extends Outcome {
  simulated: Forecast;
}

export const SEEDS = 200;

export function forecast(configuration: Configuration): Forecast {
  const scenario = scenarioOf(configuration);
  const real = loadCalibrations()[calibrationName(configuration.offPremiseVms, configuration.linkMbps)];
  const { hybrid, aria } = bounds(scenario);
  const calibrated = real && bounds({ ...scenario, calibration: { ...scenario.calibration, ...real } });
  return {
    configuration: nameOf(configuration),
    ...predict(scenario, SEEDS),
    model_s: calibrated ? midpoint(calibrated.hybrid) : null,
    model_simulated_calibration_s: midpoint(hybrid),
    aria_s: midpoint(aria),
  };
}

function midpoint(form: FormResult): number | null {
  return form.reason === null ? (form.lowerSeconds + form.upperSeconds) / 2 : null;
}

/** Those of the configurations that have been run, without the runs that the host held back. */
export function outcomesOf(
  configurations: readonly Configuration[],
  readings: readonly Reading[],
): Outcome[] {
  return configurations.flatMap((configuration) => {
    const name = nameOf(configuration);
    const runs = readings.filter((reading) => trialOf(reading.run) === name && !hostBound(reading));
    return runs.length > 0 ? { configuration, measured: meanFigures(runs), runs } : [];
  });
}

export function linkBytes({ link_up_bytes, link_down_bytes }: Figures): number {
  return link_up_bytes + link_down_bytes;
}

/** Above 0 if the estimate is too high; undefined if either figure is missing. */
export function errorPercent(estimate: number | null, measured: number | null): number | undefined {
  return estimate === null || measured === null ? undefined : (estimate / measured - 1) * 100;
}

/** One row of the published table. */
export function toRow({ configuration, measured, runs, simulated }: Case): Record<string, CsvValue> {
  const sideBySide = Object.entries(measured)
    .filter(([figure]) => figure !== 'makespan_s')
    .flatMap(([figure, value]) => [
      [`measured_${figure}`, value],
      [`simulated_${figure}`, simulated[figure as keyof Figures]],
    ]);
  return {
    workload: configuration.workload,
    off_premise_vms: configuration.offPremiseVms,
    link_mbps: configuration.linkMbps,
    ...(configuration.event && { event: configuration.event.kind, at_s: configuration.event.atSeconds }),
    half: configuration.half,
    runs: runs.length,
    measured_s: measured.makespan_s,
    simulated_s: simulated.makespan_s,
    error_percent: errorPercent(simulated.makespan_s, measured.makespan_s),
    simulated_p5_s: simulated.p5_s,
    simulated_p95_s: simulated.p95_s,
    model_s: simulated.model_s,
    model_simulated_calibration_s: simulated.model_simulated_calibration_s,
    aria_s: simulated.aria_s,
    measured_link_bytes: linkBytes(measured),
    simulated_link_bytes: linkBytes(simulated),
    ...Object.fromEntries(sideBySide),
  };
}
