import { createHash } from 'node:crypto';
import { range } from 'd3-array';
import { notApplicable } from '../../model/closed-form/estimate.ts';
import { InputError } from '../../model/errors.ts';
import { formatCount } from '../../model/format.ts';
import { VERSION } from '../../model/package.ts';
import { resolveScenario, toDocument } from '../../model/scenario/resolve.ts';
import type { Scenario } from '../../model/scenario/schema.ts';
import { SWEEP_LIMITS, sweepSettings } from '../../model/scenario/sweep.ts';
import { Runner, type RunnerOptions } from '../executors/runner.ts';
import { documentOf, Grid, type ScenarioSource, type Vary } from './grid.ts';
import { findKnees } from './knee.ts';
import type { Outcome, PointBounds, SweepPoint, SweepResult } from './result.ts';
import { checkSettings, deadline } from './settings.ts';
import { firstStage, nextStage } from './stopping.ts';
import type { SweepDefinition, SweepStore } from './store.ts';
import { pointRows, runRow } from './tables.ts';
import { Tally } from './tally.ts';

export interface SweepOptions extends RunnerOptions {
  /** By path: a list of values, or text as `--vary` takes it. Replaces the scenario's `sweep.vary`. */
  vary?: Vary;
  /** Giving either of these two replaces both in the scenario's `sweep` section. */
  runs?: number;
  precision?: number | string;
  /** Seconds, or text such as `1h`. Each point then reports the share of its runs that meet it. */
  deadline?: number | string;
  /** False skips the closed forms and the on-premise baseline. */
  compare?: boolean;
  store?: SweepStore;
}

const DEFAULT_RUNS = 30;
const DEFAULT_MOST_RUNS = 1000;
const MOST_BASELINE_RUNS = 30;
/** Enough to feed a large pool, and few enough that their scenarios take little memory. */
const POINTS_AT_ONCE = 512;

/** Simulates every point of a grid many times, on common random numbers. */
export async function sweep(source: ScenarioSource, options: SweepOptions = {}): Promise<SweepResult> {
  const { grid, definition, scenario } = defineSweep(source, options);
  const { store } = options;
  const runner = new Runner(options);
  try {
    const finished = store?.open(definition);
    if (finished) return finished;
    const points = await simulatePoints(grid, definition, runner, store);
    if (definition.compare) await addComparisons(points, grid, definition, runner);
    const result = {
      name: scenario.name,
      seed: scenario.seed,
      currency: grid.scenario(0).prices?.currency ?? null,
      deadlineSeconds: definition.deadlineSeconds,
      precision: definition.precision,
      axes: grid.axes,
      draws: grid.draws,
      points,
      knees: findKnees(grid.axes, points),
    };
    store?.finish(result, pointRows(result));
    return result;
  } finally {
    await runner.close();
    store?.close();
  }
}

/** Every point is resolved here, so that a bad one is refused before any work is done. */
export function defineSweep(
  source: ScenarioSource,
  options: SweepOptions,
): { grid: Grid; definition: SweepDefinition; scenario: Scenario } {
  const document = documentOf(source);
  const { sweep: written, ...scenario } = resolveScenario(document);
  const effort = options.runs === undefined && options.precision === undefined ? written : options;
  const settings = checkSettings(sweepSettings.extend({ deadline }), {
    vary: options.vary ?? written?.vary,
    runs: effort?.runs,
    precision: effort?.precision,
    deadline: options.deadline,
  });
  const { vary, precision = null, runs = precision === null ? DEFAULT_RUNS : DEFAULT_MOST_RUNS } = settings;
  const grid = new Grid(document, vary);
  if (grid.size * runs > SWEEP_LIMITS.runs) {
    const [asked, limit] = [grid.size * runs, SWEEP_LIMITS.runs].map(formatCount);
    throw new InputError(`runs: makes ${asked} runs in all, and the limit is ${limit}`);
  }
  const hash = createHash('sha256');
  for (const point of range(grid.size)) hash.update(JSON.stringify(grid.scenario(point)));
  const definition = {
    version: VERSION,
    seed: scenario.seed,
    scenario: toDocument(scenario),
    vary,
    points: grid.size,
    runs,
    precision,
    deadlineSeconds: settings.deadline ?? null,
    compare: options.compare ?? true,
    fingerprint: hash.digest('hex'),
  };
  return { grid, definition, scenario };
}

async function simulatePoints(
  grid: Grid,
  definition: SweepDefinition,
  runner: Runner,
  store?: SweepStore,
): Promise<SweepPoint[]> {
  const { precision, deadlineSeconds, compare } = definition;
  const fields = { axes: grid.axes, draws: grid.draws };
  const restored: (Tally | undefined)[] = Array.from({ length: grid.size });
  let kept = 0;
  for await (const row of store?.runs() ?? []) {
    (restored[row.point] ??= new Tally()).add(row);
    if (row.run < firstStage(definition)) kept++;
  }
  runner.expect(grid.size * firstStage(definition) - kept, grid.scenario(0));

  return mapPoints(grid, async (point) => {
    const tally = restored[point] ?? new Tally();
    restored[point] = undefined;
    const [variant, coordinates] = [grid.variant(point), grid.coordinates(point)];
    for (let done = 0, stage = firstStage(definition); done < stage;) {
      const runs = tally.missing(stage);
      if (done > 0) runner.expect(runs.length);
      await runner.simulate({ variant, runs, withBounds: compare }, (records) => {
        store?.append(records.map((record) => runRow(fields, point, coordinates.values, record)));
        for (const record of records) tally.add(record);
      });
      done = stage;
      stage = nextStage(definition, done, () => tally.relativeMargin(done));
    }
    const outcome = tally.outcome();
    return {
      ...coordinates,
      ...outcome,
      cost: tally.cost(),
      onTime: deadlineSeconds === null ? null : tally.onTime(deadlineSeconds),
      precisionMet: precision === null ? null : tally.relativeMargin(outcome.runs) <= precision,
      bounds: compare ? boundsOfRuns(tally) : null,
      onPremise: null,
    };
  });
}

/** What the runs alone can say. Only drawn fields leave it at that. */
function boundsOfRuns({ envelope }: Tally): PointBounds {
  const drawn = notApplicable('some fields are drawn anew for each run');
  return { hybrid: drawn, aria: drawn, guaranteed: envelope ? { ...envelope, reason: null } : drawn };
}

/** These come last because they are not stored: an interruption before now loses none of them. */
async function addComparisons(
  points: SweepPoint[],
  grid: Grid,
  definition: SweepDefinition,
  runner: Runner,
): Promise<void> {
  const baselines = new Map<string, Promise<Outcome>>();
  const runs = range(Math.min(definition.runs, MOST_BASELINE_RUNS));
  async function simulateBaseline(point: number): Promise<Outcome> {
    const tally = new Tally();
    runner.expect(runs.length);
    await runner.simulate({ variant: grid.variant(point, true), runs, withBounds: false }, (records) =>
      records.forEach((record) => tally.add(record)),
    );
    return tally.outcome();
  }

  await mapPoints(grid, async (index) => {
    const point = points[index];
    if (grid.draws.length === 0) {
      const forms = await runner.bounds(grid.variant(index));
      point.bounds = forms.guaranteed.reason ? forms : { ...forms, guaranteed: point.bounds!.guaranteed };
    }
    if (!grid.variesBurst) return;
    const key = JSON.stringify(grid.onPremiseCoordinates(index).labels);
    if (!baselines.has(key)) baselines.set(key, simulateBaseline(index));
    point.onPremise = await baselines.get(key)!;
  });
}

async function mapPoints<Result>(grid: Grid, visit: (point: number) => Promise<Result>): Promise<Result[]> {
  const results: Result[] = Array.from({ length: grid.size });
  const unvisited = results.keys();
  const lanes = range(Math.min(grid.size, POINTS_AT_ONCE)).map(async () => {
    for (const point of unvisited) results[point] = await visit(point);
  });
  await Promise.all(lanes);
  return results;
}
