// The library. docs/library.md has the same groups.

// Scenarios
export { loadScenario, type OpenScenario, openScenario } from './io/scenario/load.ts';
export { type ScenarioComments, scenarioYaml, writeScenario } from './io/scenario/write.ts';
export { type Overrides, withOverrides } from './model/scenario/overrides.ts';
export { onPremiseOnly, resolveScenario, toDocument } from './model/scenario/resolve.ts';
export type { Scenario, ScenarioDocument } from './model/scenario/schema.ts';

// One run
export { type Bill, costOf } from './model/cost.ts';
export type * from './sim/events.ts';
export type {
  AttemptCounts,
  Cause,
  IterationResult,
  JobResult,
  Lease,
  PhaseSeconds,
  RunFailure,
  RunResult,
} from './sim/result.ts';
export { simulate } from './sim/simulate.ts';
export { type Bottleneck, findBottleneck } from './study/bottleneck.ts';
export { compare, type Comparison } from './study/compare.ts';
export { type RunSummary, summariseRun } from './study/run-summary.ts';

// Traces
export { writePerfetto } from './io/report/perfetto.ts';
export { openTrace, type Trace } from './io/trace/read.ts';
export { writeTrace } from './io/trace/write.ts';

// Closed forms
export type { Bounds, Estimate } from './model/closed-form/estimate.ts';
export { guaranteedBounds } from './model/closed-form/guaranteed.ts';
export { bounds } from './study/bounds.ts';
export { calibrate, type Calibrated } from './study/calibrate/calibrate.ts';
export { Audit } from './study/validate/audit.ts';
export type { Breach } from './study/validate/breach.ts';
export { validate, validateTrace, type Validation } from './study/validate/validate.ts';

// Sweeps and plans
export { readSweep, SweepFolder } from './io/sweep-store.ts';
export { queueExecutor } from './study/executors/queue.ts';
export { type QueueWorker, startWorker } from './study/executors/queue-worker.ts';
export type { Executor } from './study/executors/task.ts';
export { plan, type PlanOptions } from './study/plan/plan.ts';
export type { PlanResult, SetUp } from './study/plan/result.ts';
export type { Knee, SweepPoint, SweepResult } from './study/sweep/result.ts';
export type { SweepStore } from './study/sweep/store.ts';
export { sweep, type SweepOptions } from './study/sweep/sweep.ts';

// From real jobs
export { readArrivals } from './io/arrivals/read.ts';
export { readHistories } from './io/history/read.ts';
export { readRuns, type RunTable, type RunTableOptions } from './io/table/runs.ts';
export type { ObservedAttempt, ObservedJob } from './model/history/observed-job.ts';
export type { Arrival } from './model/workload/arrival.ts';
export { type CloudFit, type CloudFitOptions, fitCloudModel } from './study/fit/cloud.ts';
export type { MeasuredRun, RunConditions } from './study/fit/runs.ts';
export { fitScenario, type ScenarioFit, type ScenarioFitOptions } from './study/fit/scenario.ts';
export type { KnownCluster } from './study/profile/cluster.ts';
export { type Profile, profile } from './study/profile/profile.ts';
export { replay, type ReplayOptions, type ReplayOutcome, type ReplayResult } from './study/replay.ts';

// Errors and version
export { InputError, RunError } from './model/errors.ts';
export { VERSION } from './model/package.ts';
export { type Problem, ScenarioError } from './model/scenario/problems.ts';
