import { ascending, greatest, range, sort } from 'd3-array';
import type { Runner } from '../executors/runner.ts';
import { Candidate, type Goal, type Trial } from './candidate.ts';

export type Order = (a: Candidate, b: Candidate) => number;

export const cheapest = (a: Trial, b: Trial): number =>
  ascending(a.cost, b.cost) || ascending(a.seconds, b.seconds);
export const fastest: Order = (a, b) => ascending(a.seconds, b.seconds) || ascending(a.cost, b.cost);
export const nearest: Order = (a, b) => ascending(a.overshoot, b.overshoot) || cheapest(a, b);

/** Fixed, whatever the number of workers, so that the same runs are made on every machine. */
const RUNS_PER_ROUND = 12;

/** Branch and bound over candidates that share their seeds. */
export class Search {
  runs = 0;

  constructor(
    private readonly candidates: readonly Candidate[],
    private readonly goal: Goal,
    private readonly runner: Runner,
  ) {}

  /**
   * The eligible candidate that would come first if all had every run. Figures only rise, so one that is
   * exact and still ahead of the others' best cases cannot be overtaken.
   */
  async first(order: Order, eligible: (candidate: Candidate) => boolean): Promise<Candidate | undefined> {
    for (;;) {
      const ranked = this.candidates.filter(eligible).sort(order);
      if (ranked.length === 0 || ranked[0].exact) return ranked[0];
      const round: Candidate[] = [];
      for (let runs = 0; runs < RUNS_PER_ROUND && ranked[round.length]?.exact === false;) {
        runs += this.#step(ranked[round.length]);
        round.push(ranked[round.length]);
      }
      await this.refine(round);
    }
  }

  /**
   * The candidates that none beats on both figures, each simulated at least `leastRuns` times. The choice
   * does not rest on this, so a candidate that the search never ran is judged on one run, on a telling seed.
   */
  async frontier(leastRuns: number): Promise<Candidate[]> {
    const telling = this.#slowestSeedsFirst()[this.goal.allowedMisses];
    for (;;) {
      const frontier = unbeaten(this.candidates);
      const unsure = frontier.filter(({ exact, simulated }) => !exact && simulated.size < leastRuns);
      if (unsure.length === 0) return frontier;
      const unseen = unsure.filter(({ simulated }) => simulated.size === 0);
      if (unseen.length === 0) await this.refine(unsure);
      else await Promise.all(unseen.map((candidate) => this.#simulate(candidate, [telling])));
    }
  }

  /** Gives each of them some more runs. */
  async refine(round: readonly Candidate[]): Promise<void> {
    const order = this.#slowestSeedsFirst();
    await Promise.all(
      round.map((candidate) => {
        const runs = order.filter((run) => !candidate.simulated.has(run)).slice(0, this.#step(candidate));
        return this.#simulate(candidate, runs);
      }),
    );
  }

  /** The same set-up on as many seeds again, none of which the search has seen. */
  async onFreshSeeds({ coordinates, variant }: Candidate): Promise<Candidate> {
    const fresh = new Candidate(coordinates, variant, this.goal);
    await this.#simulate(fresh, range(this.goal.runs, 2 * this.goal.runs));
    return fresh;
  }

  #simulate(candidate: Candidate, runs: number[]): Promise<void> {
    this.runs += runs.length;
    const work = { variant: candidate.variant, runs, withBounds: false };
    return this.runner.simulate(work, (records) => candidate.add(records));
  }

  /** At first just enough runs to rule a candidate out, and then as many again as it has. */
  #step({ simulated }: Candidate): number {
    return Math.min(Math.max(this.goal.allowedMisses + 1, simulated.size), this.goal.runs - simulated.size);
  }

  /** A seed that is slow for one set-up is slow for most, and it is the slow runs that decide the figures. */
  #slowestSeedsFirst(): number[] {
    const { simulated } = greatest(this.candidates, (candidate) => candidate.simulated.size)!;
    return sort(range(this.goal.runs), (run) => -(simulated.get(run)?.seconds ?? 0));
  }
}

function unbeaten(candidates: readonly Candidate[]): Candidate[] {
  const frontier: Candidate[] = [];
  let quickest = Infinity;
  for (const candidate of candidates.toSorted((a, b) => cheapest(a.estimate, b.estimate))) {
    if (candidate.estimate.seconds >= quickest) continue;
    quickest = candidate.estimate.seconds;
    frontier.push(candidate);
  }
  return frontier;
}
