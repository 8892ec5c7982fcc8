import { ariaBounds, type OnPremiseTransfers } from '../model/closed-form/aria.ts';
import { brokenAssumption } from '../model/closed-form/assumptions.ts';
import { characterise } from '../model/closed-form/characterise.ts';
import { type Bounds, notApplicable } from '../model/closed-form/estimate.ts';
import { guaranteedBounds } from '../model/closed-form/guaranteed.ts';
import { hybridBounds } from '../model/closed-form/hybrid.ts';
import { onPremiseOnly } from '../model/scenario/resolve.ts';
import type { Scenario } from '../model/scenario/schema.ts';
import { drawJobs } from '../model/workload/draw.ts';
import { calibrate, calibrateTransfer } from './calibrate/calibrate.ts';

/** The three closed forms, for the tasks that the scenario's seed draws. */
export function bounds(scenario: Scenario): Bounds {
  return boundsBySeed(scenario)(scenario.seed);
}

/** Calibrates once, since the calibration is the same for every seed. */
export function boundsBySeed(scenario: Scenario): (seed: number) => Bounds {
  const reason = brokenAssumption(scenario);
  if (reason !== undefined) {
    const none = notApplicable(reason);
    return () => ({ hybrid: none, aria: none, guaranteed: none });
  }
  const system = calibrate(scenario).parameters;
  const onPremise = scenario.offPremise.vms === 0 ? system : onPremiseTransfers(scenario);
  return (seed) => {
    const seeded = { ...scenario, seed };
    const jobs = Array.from(drawJobs(seeded), characterise);
    return {
      hybrid: hybridBounds(seeded, jobs, system),
      aria: ariaBounds(seeded, jobs, onPremise),
      guaranteed: guaranteedBounds(seeded),
    };
  };
}

function onPremiseTransfers(scenario: Scenario): OnPremiseTransfers {
  const alone: Scenario = {
    ...onPremiseOnly(scenario),
    calibration: { regression: scenario.calibration.regression },
  };
  return {
    shuffle: calibrateTransfer(alone, 'shuffle').overhead,
    write: calibrateTransfer(alone, 'write').overhead,
  };
}
