import { range, sum } from 'd3-array';
import type { Pair } from '../../model/closed-form/estimate.ts';
import type { Outcome, RunRecord } from './result.ts';
import { meanPerSuccess, type Share, shareOf, summarise, type Summary } from './statistics.ts';

export type Measures = Omit<RunRecord, 'seed' | 'drawn'>;

/** One point's runs, kept by number, so that the order in which they arrive changes no figure. */
export class Tally {
  readonly #makespans: number[] = [];
  readonly #costs: number[] = [];
  readonly #failed: boolean[] = [];
  #envelope: Pair | null = { lowerSeconds: Infinity, upperSeconds: 0 };

  add({ run, makespanSeconds, cost, failure, lowerSeconds, upperSeconds }: Measures): void {
    while (this.#makespans.length <= run) {
      this.#makespans.push(NaN);
      this.#costs.push(NaN);
      this.#failed.push(false);
    }
    this.#makespans[run] = makespanSeconds;
    this.#costs[run] = cost ?? NaN;
    this.#failed[run] = failure !== null;
    if (this.#envelope === null || lowerSeconds === null || upperSeconds === null) this.#envelope = null;
    else {
      this.#envelope.lowerSeconds = Math.min(this.#envelope.lowerSeconds, lowerSeconds);
      this.#envelope.upperSeconds = Math.max(this.#envelope.upperSeconds, upperSeconds);
    }
  }

  /** The guaranteed bounds of all runs together. Null if some run had none. */
  get envelope(): Pair | null {
    return this.#envelope;
  }

  missing(runs: number): number[] {
    return range(runs).filter((run) => Number.isNaN(this.#makespans[run] ?? NaN));
  }

  /** Half the 95% interval of the first runs, as a share of their mean. */
  relativeMargin(runs: number): number {
    const { mean, ci95 } = meanPerSuccess(this.#makespans.slice(0, runs), this.#failed.slice(0, runs));
    if (ci95 === null) return Infinity;
    return mean === 0 ? 0 : (ci95[1] - ci95[0]) / 2 / mean!;
  }

  outcome(): Outcome {
    return {
      runs: this.#makespans.length,
      failedRuns: sum(this.#failed, Number),
      makespanSeconds: summarise(this.#makespans, this.#failed),
    };
  }

  cost(): Summary | null {
    return Number.isNaN(this.#costs[0]) ? null : summarise(this.#costs, this.#failed);
  }

  onTime(deadlineSeconds: number): Share {
    const met = sum(this.#makespans, (seconds, run) =>
      Number(!this.#failed[run] && seconds <= deadlineSeconds),
    );
    return shareOf(met, this.#makespans.length);
  }
}
