import { scenarioYaml } from '../../io/scenario/write.ts';
import { plural } from '../../model/format.ts';
import type { ScenarioDocument } from '../../model/scenario/schema.ts';
import type { Calibrated, Fit, Source } from '../../study/calibrate/calibrate.ts';

const ORIGINS: Record<Source, string> = {
  history: 'from the histories',
  scenario: 'as the scenario gives it',
  simulation: 'simulated',
};

/** A section that can be pasted into a scenario, with each value's origin beside it. */
export function calibrationView(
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

function quality(fit: Fit | null): string {
  if (fit === null) return '';
  const measured = `${plural(fit.reducers, 'reducer')} in ${plural(fit.jobs, 'job')}`;
  return `: ${measured}; R² ${fit.meanRSquared.toFixed(3)} for the mean, ${fit.maxRSquared.toFixed(3)} for the max`;
}
