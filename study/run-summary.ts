import { type Bill, costOf } from '../model/cost.ts';
import type { Scenario } from '../model/scenario/schema.ts';
import type { RunResult } from '../sim/result.ts';
import { type Bottleneck, findBottleneck } from './bottleneck.ts';
import { compare, type Comparison } from './compare.ts';

/** What `run --json` prints. A failed run has no bottleneck, and is compared with nothing. */
export type RunSummary = RunResult &
  Partial<Comparison> & { cost: Bill | null; bottleneck: Bottleneck | null };

/** All that `run` says of a run, and `report` of its trace. */
export function summariseRun(scenario: Scenario, result: RunResult, compared = true): RunSummary {
  return {
    ...result,
    cost: costOf(scenario, result),
    bottleneck: result.failure ? null : findBottleneck(scenario, result),
    ...(compared && !result.failure ? compare(scenario, result) : {}),
  };
}
