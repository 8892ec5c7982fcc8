import { costOf } from '../model/cost.ts';
import type { Scenario } from '../model/scenario/schema.ts';
import type { RunResult } from '../sim/result.ts';
import { findBottleneck } from '../study/bottleneck.ts';
import { compare } from '../study/compare.ts';
import type { RunSummary } from './views/run.ts';

export const COMPARE_OPTION = {
  type: 'boolean',
  default: true,
  describe: 'Add the closed forms and the on-premise baseline; --no-compare skips them',
} as const;

/** All that `run` says of a run, and `report` of its trace. */
export function summariseRun(scenario: Scenario, result: RunResult, compared: boolean): RunSummary {
  return {
    ...result,
    cost: costOf(scenario, result),
    bottleneck: result.failure ? null : findBottleneck(scenario, result),
    ...(compared && !result.failure ? compare(scenario, result) : {}),
  };
}
