import { descending } from 'd3-array';
import { guaranteedBounds } from '../../model/closed-form/guaranteed.ts';
import { bill } from '../../model/cost.ts';
import type { Coordinates, RunRecord } from '../sweep/result.ts';
import { type PreparedRun, prepareRun, type Variant } from '../sweep/variant.ts';

/** A failed run delivers at no time and at no price: both are Infinity. */
export interface Trial {
  seconds: number;
  cost: number;
}

/** A limit that was not set is Infinity. */
export interface Goal {
  deadline: number;
  budget: number;
  runs: number;
  /** How many of the runs may miss the limits. */
  allowedMisses: number;
}

/**
 * A set-up, and what is known of each of its runs: the outcome, a floor under it, or nothing. Its figures
 * take every unknown at its best, so they only ever rise, and are exact once all runs are in. That is why
 * the search may drop a candidate on its figures so far.
 */
export class Candidate {
  /** What all but the allowed misses stay within. */
  seconds = 0;
  cost = 0;
  /** The same for the larger of time over deadline and cost over budget. */
  overshoot = 0;
  misses = 0;
  readonly simulated = new Map<number, Trial>();
  readonly #floors = new Map<number, Trial>();

  constructor(
    readonly coordinates: Coordinates,
    readonly variant: Variant,
    readonly goal: Goal,
  ) {}

  get exact(): boolean {
    return this.simulated.size === this.goal.runs;
  }

  /** The figures, or the one run so far, unless it failed: that says nothing of the others. */
  get estimate(): Trial {
    const [only] = this.simulated.size === 1 ? this.simulated.values() : [];
    return only?.seconds < Infinity ? only : this;
  }

  get mayQualify(): boolean {
    return this.misses <= this.goal.allowedMisses;
  }

  /**
   * Bounds just enough runs to decide the figures: a bound on each run would cost more than it saves.
   * Not bursting is free, so it is simulated in any case.
   */
  addFloors(): void {
    if (this.variant.onPremise) return;
    const prepare = prepareRun(this.variant);
    for (let run = 0; run <= this.goal.allowedMisses; run++) this.#floors.set(run, floorOf(prepare(run)));
    this.#update();
  }

  add(records: readonly RunRecord[]): void {
    for (const { run, makespanSeconds, cost, failure } of records) {
      const trial = failure
        ? { seconds: Infinity, cost: Infinity }
        : { seconds: makespanSeconds, cost: cost! };
      this.simulated.set(run, trial);
      this.#floors.delete(run);
    }
    this.#update();
  }

  #update(): void {
    const { deadline, budget, allowedMisses } = this.goal;
    const trials = [...this.simulated.values(), ...this.#floors.values()];
    const worstCounted = (measure: (trial: Trial) => number): number =>
      trials.map(measure).sort(descending)[allowedMisses] ?? 0;
    this.seconds = worstCounted(({ seconds }) => seconds);
    this.cost = worstCounted(({ cost }) => cost);
    this.overshoot = worstCounted(({ seconds, cost }) =>
      seconds === Infinity ? Infinity : Math.max(seconds / deadline, cost && cost / budget),
    );
    this.misses = trials.filter(
      ({ seconds, cost }) => seconds === Infinity || seconds > deadline || cost > budget,
    ).length;
  }
}

/** Where the guaranteed bounds apply the fleet is fixed, so every VM is held for the whole run. */
export function floorOf({ scenario, tariff }: PreparedRun): Trial {
  // A bound that is met exactly may lie above the simulated time by a rounding error.
  const seconds = (guaranteedBounds(scenario).lowerSeconds ?? 0) * (1 - 1e-9);
  const lease = { startSeconds: 0, endSeconds: seconds };
  const { total } = bill(tariff!, {
    makespanSeconds: seconds,
    leases: Array.from({ length: seconds > 0 ? scenario.offPremise.vms : 0 }, () => lease),
    linkBytesByDirection: { up: 0, down: 0 },
    offPremiseByteSeconds: 0,
  });
  return { seconds, cost: total };
}
