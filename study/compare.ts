import type { Bounds } from '../model/closed-form/estimate.ts';
import { findConflicts } from '../model/scenario/conflicts.ts';
import { onPremiseOnly } from '../model/scenario/resolve.ts';
import type { Scenario } from '../model/scenario/schema.ts';
import { fleetSize } from '../model/scenario/sites.ts';
import type { RunResult } from '../sim/result.ts';
import { simulate } from '../sim/simulate.ts';
import { bounds } from './bounds.ts';

/** `reason` says why the on-premise VMs cannot do the work alone. */
export type Baseline = { makespanSeconds: number; reason: null } | { makespanSeconds: null; reason: string };

export interface Comparison {
  bounds: Bounds;
  /** Null for a scenario that rents nothing, and so is its own baseline. */
  onPremise: Baseline | null;
  /** The baseline's makespan over the run's: above 1, bursting pays in time. */
  speedUp: number | null;
}

/** Sets a finished run beside the closed forms, and beside not bursting at all. */
export function compare(scenario: Scenario, { makespanSeconds }: RunResult): Comparison {
  const onPremise = fleetSize(scenario.offPremise) > 0 ? onPremiseBaseline(scenario) : null;
  const speedUp =
    onPremise?.reason === null && makespanSeconds > 0 ? onPremise.makespanSeconds / makespanSeconds : null;
  return { bounds: bounds(scenario), onPremise, speedUp };
}

/** The same tasks, with the same seed, on the on-premise VMs alone. */
function onPremiseBaseline(scenario: Scenario): Baseline {
  const alone = onPremiseOnly(scenario);
  const [conflict] = findConflicts(alone);
  if (conflict) return { makespanSeconds: null, reason: conflict.message };
  const { failure, makespanSeconds } = simulate(alone);
  return failure ? { makespanSeconds: null, reason: failure.message } : { makespanSeconds, reason: null };
}
