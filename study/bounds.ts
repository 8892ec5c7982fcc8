import { ariaBounds } from '../model/closed-form/aria.ts';
import { brokenAssumption } from '../model/closed-form/assumptions.ts';
import { characterise } from '../model/closed-form/characterise.ts';
import { type Bounds, notApplicable } from '../model/closed-form/estimate.ts';
import { guaranteedBounds } from '../model/closed-form/guaranteed.ts';
import { hybridBounds } from '../model/closed-form/hybrid.ts';
import type { Scenario } from '../model/scenario/schema.ts';
import { drawJobs } from '../model/workload/draw.ts';

/** The three closed forms, for the tasks that the scenario's seed draws. */
export function bounds(scenario: Scenario): Bounds {
  const reason = brokenAssumption(scenario);
  if (reason !== undefined) {
    return { hybrid: notApplicable(reason), aria: notApplicable(reason), guaranteed: notApplicable(reason) };
  }
  const { calibration, link, onPremise } = scenario;
  const jobs = Array.from(drawJobs(scenario), characterise);
  const free = { mean: { time: 0 } };
  const system = {
    stretch: calibration.stretch ?? 1,
    rebalanceBandwidth: calibration.rebalanceBandwidth ?? link?.bandwidth.up ?? onPremise.nic,
    shuffle: calibration.shuffle ?? free,
    write: calibration.write ?? free,
  };
  return {
    hybrid: hybridBounds(scenario, jobs, system),
    aria: ariaBounds(scenario, jobs, { shuffle: free, write: free }),
    guaranteed: guaranteedBounds(scenario),
  };
}
