import { scenarioYaml } from '../../io/scenario/write.ts';
import type { SystemParameters } from '../../model/closed-form/hybrid.ts';
import { plural } from '../../model/format.ts';
import type { Curve } from '../../model/regression.ts';
import type { Overhead } from '../../model/scenario/calibration.ts';
import type { ScenarioDocument } from '../../model/scenario/schema.ts';
import type { Calibrated, RegressionQuality, Source } from '../../study/calibrate/calibrate.ts';

const ORIGINS: Record<Source, string> = {
  history: 'from the histories',
  scenario: 'as the scenario gives it',
  simulation: 'simulated',
};

/** Further digits are noise, in a file that people read. */
function rounded(value: number): number {
  return Number(value.toPrecision(5));
}

/** The parameters in the scenario's own form. */
export function calibrationDocument(system: SystemParameters): ScenarioDocument['calibration'] {
  const overhead = ({ mean, max }: Overhead) => ({ mean: written(mean), max: written(max ?? mean) });
  return {
    stretch: rounded(system.stretch),
    rebalanceBandwidth: `${rounded(system.rebalanceBandwidth / 125e3)} Mbps`,
    shuffle: overhead(system.shuffle),
    write: overhead(system.write),
  };
}

function written(curve: Curve): { size: string; time: string }[] | { time: string; rate?: string } {
  const seconds = (time: number): string => `${rounded(Number(time.toFixed(9)))} s`;
  if (Array.isArray(curve)) {
    return curve.map(({ size, time }) => ({ size: `${rounded(size / 1e6)} MB`, time: seconds(time) }));
  }
  return { time: seconds(curve.time), ...(curve.rate && { rate: `${rounded(curve.rate / 1e6)} MB/s` }) };
}

/** A section that can be pasted into a scenario, with each value's origin beside it. */
export function calibrationText(
  calibration: ScenarioDocument['calibration'],
  sources: Calibrated['sources'],
  fits: Calibrated['fits'],
): string {
  const notes = {
    'calibration.stretch': `alpha, ${ORIGINS[sources.stretch]}`,
    'calibration.rebalanceBandwidth': `beta, ${ORIGINS[sources.rebalanceBandwidth]}`,
    'calibration.shuffle': ORIGINS[sources.shuffle] + quality(fits.shuffle),
    'calibration.write': ORIGINS[sources.write] + quality(fits.write),
  };
  return scenarioYaml({ calibration }, { notes }).trimEnd();
}

function quality(fit: RegressionQuality | null): string {
  if (fit === null) return '';
  const measured = `${plural(fit.reducers, 'reducer')} in ${plural(fit.jobs, 'job')}`;
  return `: ${measured}; R² ${fit.meanRSquared.toFixed(3)} for the mean, ${fit.maxRSquared.toFixed(3)} for the max`;
}
