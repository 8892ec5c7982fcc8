import * as z from 'zod';
import { count, share } from '../../model/scenario/fields.ts';
import { resolveScenario } from '../../model/scenario/resolve.ts';
import { sweepSettings } from '../../model/scenario/sweep.ts';
import { Runner, type RunnerOptions } from '../executors/runner.ts';
import { shareOf } from '../statistics.ts';
import { documentOf, type ScenarioSource, type Vary } from '../sweep/grid.ts';
import { checkSettings, deadline } from '../sweep/settings.ts';
import type { Candidate, Goal } from './candidate.ts';
import type { Confirmation, Figures, PlanResult, SetUp } from './result.ts';
import { cheapest, fastest, nearest, type Order, Search } from './search.ts';
import { listSetUps } from './set-ups.ts';

export interface PlanOptions extends RunnerOptions {
  /** Seconds, or text such as `1h`. */
  deadline?: number | string;
  budget?: number;
  /** With which the deadline and the budget must hold: 0.95, or text such as `99%`. */
  probability?: number | string;
  /** As for a sweep. With no list or range among them, the default grid is searched. */
  vary?: Vary;
  /** Seeds on which set-ups are compared. By default, enough to allow two misses. */
  runs?: number;
  /** Run every set-up on every seed. The choice is the same, and all of the frontier is exact. */
  exhaustive?: boolean;
}

const FEWEST_RUNS = 20;

const planSettings = z.object({
  vary: sweepSettings.shape.vary,
  deadline,
  budget: z.number().nonnegative().optional(),
  probability: share.refine((p) => p > 0 && p <= 0.999, 'must be above 0 and at most 99.9%').default(0.95),
  runs: count(1, 10_000).optional(),
});

/** Finds the cheapest set-up that meets a deadline, or with a budget alone the fastest within it. */
export async function plan(source: ScenarioSource, options: PlanOptions = {}): Promise<PlanResult> {
  const document = documentOf(source);
  const scenario = resolveScenario(document);
  const settings = checkSettings(planSettings, options);
  const goal = goalOf(settings);
  const objective = settings.deadline === undefined && settings.budget !== undefined ? 'fastest' : 'cheapest';
  const { grid, candidates } = listSetUps(document, scenario, settings.vary, goal);
  const leastRuns = options.exhaustive ? goal.runs : goal.allowedMisses + 1;
  const runner = new Runner(options);
  try {
    runner.expect(candidates.length * leastRuns + 2 * goal.runs, scenario);
    const search = new Search(candidates, goal, runner);
    if (!options.exhaustive) for (const candidate of candidates) candidate.addFloors();
    else while (!candidates[0].exact) await search.refine(candidates);

    const { best, confirmations } = await choose(search, { cheapest, fastest }[objective]);
    const closest = best ? undefined : await search.first(nearest, () => true);
    const frontier = await search.frontier(leastRuns + 1);
    const onPremise = frontier.find(({ variant }) => variant.onPremise) ?? candidates[0];

    const describe = (candidate: Candidate): SetUp => setUpOf(candidate, confirmations.get(candidate));
    return {
      name: scenario.name,
      seed: scenario.seed,
      currency: grid.scenario(0).prices!.currency,
      deadlineSeconds: settings.deadline ?? null,
      budget: settings.budget ?? null,
      probability: settings.probability,
      objective,
      axes: grid.axes,
      draws: grid.draws,
      best: best ? describe(best) : null,
      nearest: closest ? describe(closest) : null,
      rejected: [...confirmations.keys()].filter((candidate) => candidate !== best).map(describe),
      onPremise: describe(onPremise),
      frontier: frontier.map(describe),
      search: {
        setUps: candidates.length,
        runsPerSetUp: goal.runs,
        runs: search.runs,
        prunedByBounds: candidates.filter(({ simulated }) => simulated.size === 0).length,
      },
    };
  } finally {
    await runner.close();
  }
}

function goalOf(settings: z.output<typeof planSettings>): Goal {
  const { deadline = Infinity, budget = Infinity, probability } = settings;
  // 1 - 0.9 falls just short of 0.1, and would allow one miss too few.
  const risk = 1 - probability + 1e-12;
  const runs = settings.runs ?? Math.max(FEWEST_RUNS, Math.ceil(2 / risk));
  return { deadline, budget, runs, allowedMisses: Math.min(runs - 1, Math.floor(runs * risk)) };
}

/** The winner of a search was partly chosen for its luck, so it must also pass on seeds of its own. */
async function choose(
  search: Search,
  order: Order,
): Promise<{ best?: Candidate; confirmations: Map<Candidate, Candidate> }> {
  const confirmations = new Map<Candidate, Candidate>();
  for (;;) {
    const best = await search.first(order, (it) => it.mayQualify && !confirmations.has(it));
    if (best === undefined) return { confirmations };
    const fresh = await search.onFreshSeeds(best);
    confirmations.set(best, fresh);
    if (fresh.mayQualify) return { best, confirmations };
  }
}

function setUpOf(candidate: Candidate, fresh: Candidate | undefined): SetUp {
  return {
    ...candidate.coordinates,
    bursts: !candidate.variant.onPremise,
    ...figuresOf(candidate),
    runs: candidate.simulated.size,
    exact: candidate.exact,
    confirmation: fresh ? confirmationOf(fresh) : null,
  };
}

function confirmationOf(fresh: Candidate): Confirmation {
  const trials = [...fresh.simulated.values()];
  return {
    ...figuresOf(fresh),
    runs: trials.length,
    failedRuns: trials.filter(({ seconds }) => seconds === Infinity).length,
    met: shareOf(trials.length - fresh.misses, trials.length),
    passed: fresh.mayQualify,
  };
}

function figuresOf({ seconds, cost }: Candidate): Figures {
  return seconds === Infinity ? { makespanSeconds: null, cost: null } : { makespanSeconds: seconds, cost };
}
