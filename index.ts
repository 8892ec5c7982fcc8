export { loadScenario, type OpenScenario, openScenario } from './io/scenario/load.ts';
export { scenarioYaml } from './io/scenario/write.ts';
export { InputError, RunError } from './model/errors.ts';
export { VERSION } from './model/package.ts';
export { type Overrides, withOverrides } from './model/scenario/overrides.ts';
export { onPremiseOnly, resolveScenario, ScenarioError, toDocument } from './model/scenario/resolve.ts';
export type { Scenario, ScenarioDocument } from './model/scenario/schema.ts';
export type * from './sim/events.ts';
export type * from './sim/result.ts';
