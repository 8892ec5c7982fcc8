import * as z from 'zod';
import { InputError } from '../errors.ts';
import { findConflicts, type Problem } from './conflicts.ts';
import { type Scenario, type ScenarioDocument, scenarioSchema } from './schema.ts';

export class ScenarioError extends InputError {
  constructor(readonly problems: Problem[]) {
    super(problems.map(({ path, message }) => `${path.join('.')}: ${message}`).join('\n'));
  }
}

/** Checks a written scenario and fills in its defaults. */
export function resolveScenario(document: unknown): Scenario {
  const parsed = scenarioSchema.safeParse(document);
  if (!parsed.success) throw new ScenarioError(parsed.error.issues);
  const conflicts = findConflicts(parsed.data);
  if (conflicts.length > 0) throw new ScenarioError(conflicts);
  return parsed.data;
}

/** The scenario written out in full. It resolves to the same scenario, whatever the defaults become. */
export function toDocument(scenario: Scenario): ScenarioDocument {
  return z.encode(scenarioSchema, scenario);
}

/** The same work without bursting. */
export function onPremiseOnly(scenario: Scenario): Scenario {
  const { offPremise, faults } = scenario;
  return {
    ...scenario,
    offPremise: { ...offPremise, vms: 0, schedule: [], autoscale: undefined },
    faults: { ...faults, vmLosses: faults.vmLosses.filter(({ site }) => site === 'onPremise') },
  };
}
