import { guaranteedBounds } from '../../model/closed-form/guaranteed.ts';
import { bill } from '../../model/cost.ts';
import { RunError } from '../../model/errors.ts';
import { findConflicts } from '../../model/scenario/conflicts.ts';
import { simulate } from '../../sim/simulate.ts';
import { bounds } from '../bounds.ts';
import type { BoundPair, PointBounds, RunRecord } from '../sweep/result.ts';
import { type PreparedRun, prepareRun, type Variant } from '../sweep/variant.ts';

/** Tasks and their answers are plain JSON. */
export type Task = RunsTask | BoundsTask;

export interface RunsTask {
  kind: 'runs';
  variant: Variant;
  runs: number[];
  withBounds: boolean;
}

export interface BoundsTask {
  kind: 'bounds';
  variant: Variant;
}

export interface Answers {
  runs: { records: RunRecord[]; seconds: number };
  bounds: PointBounds;
}

export type Answer<Given extends Task> = Answers[Given['kind']];

/** Somewhere to perform tasks. The answer to a task never depends on where. */
export interface Executor {
  /** How many tasks to have in flight so that no worker idles. It may change. */
  readonly capacity: number;
  perform<Given extends Task>(task: Given): Promise<Answer<Given>>;
  /** Hears how much work is left, in seconds of one core, and how large its runs are. */
  expect?(seconds: number, tasksPerRun: number): void;
  close(): Promise<void>;
}

/** The one function that this thread, the pool's threads and the queue's workers all run. */
export function perform<Given extends Task>(task: Given): Answer<Given> {
  return (task.kind === 'runs' ? performRuns(task) : performBounds(task)) as Answer<Given>;
}

function performRuns({ variant, runs, withBounds }: RunsTask): Answers['runs'] {
  const start = performance.now();
  const prepare = prepareRun(variant);
  const records = runs.map((run) => {
    const prepared = prepare(run);
    try {
      const impossible = variant.onPremise && findConflicts(prepared.scenario).length > 0;
      return impossible ? recordImpossible(run, prepared) : record(run, prepared, withBounds);
    } catch (cause) {
      const which = `seed ${prepared.scenario.seed} ${variant.name}`.trim();
      throw new RunError(`The run with ${which} could not finish: ${(cause as Error).message}`, { cause });
    }
  });
  return { records, seconds: (performance.now() - start) / 1000 };
}

function record(run: number, { scenario, tariff, drawn }: PreparedRun, withBounds: boolean): RunRecord {
  const result = simulate(scenario);
  const guaranteed = withBounds ? guaranteedBounds(scenario) : undefined;
  return {
    run,
    seed: scenario.seed,
    drawn,
    makespanSeconds: result.makespanSeconds,
    cost: tariff && bill(tariff, result).total,
    failure: result.failure?.reason ?? null,
    lowerSeconds: guaranteed?.lowerSeconds ?? null,
    upperSeconds: guaranteed?.upperSeconds ?? null,
  };
}

/** The on-premise VMs alone may have no slot for the master, or none for reducers. */
function recordImpossible(run: number, { scenario: { seed }, drawn }: PreparedRun): RunRecord {
  const nothing = { makespanSeconds: 0, cost: null, lowerSeconds: null, upperSeconds: null };
  return { run, seed, drawn, ...nothing, failure: 'no-slots' };
}

function performBounds({ variant }: BoundsTask): PointBounds {
  const { hybrid, aria, guaranteed } = bounds(prepareRun(variant)(0).scenario);
  return { hybrid: totals(hybrid), aria: totals(aria), guaranteed: totals(guaranteed) };
}

function totals({ lowerSeconds, upperSeconds, reason }: BoundPair): BoundPair {
  return { lowerSeconds, upperSeconds, reason } as BoundPair;
}
