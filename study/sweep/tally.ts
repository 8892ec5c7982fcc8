import { sum } from 'd3-array';
import type { Pair } from '../../model/closed-form/estimate.ts';
import { meanPerSuccess, type Share, shareOf, summarise, type Summary } from '../statistics.ts';
import type { Outcome, RunRecord } from './result.ts';

export type Measures = Omit<RunRecord, 'seed' | 'drawn'>;

/** One point's runs, kept by number, so that the order in which they arrive changes no figure. */
export class Tally {
  /** One past the highest run so far. The arrays may be longer. */
  #runs = 0;
  #makespans: Float64Array = new Float64Array(0);
  #costs: Float64Array = new Float64Array(0);
  #failed = new Uint8Array(0);
  #envelope: Pair | null = { lowerSeconds: Infinity, upperSeconds: 0 };

  add({ run, makespanSeconds, cost, failure, lowerSeconds, upperSeconds }: Measures): void {
    if (run >= this.#makespans.length) this.#reserve(Math.max(run + 1, 2 * this.#makespans.length));
    this.#runs = Math.max(this.#runs, run + 1);
    this.#makespans[run] = makespanSeconds;
    this.#costs[run] = cost ?? NaN;
    this.#failed[run] = Number(failure !== null);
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

  /** Which of the first runs are still to come. */
  missing(runs: number): Uint32Array {
    if (runs > this.#makespans.length) this.#reserve(runs);
    const missing = new Uint32Array(runs);
    let count = 0;
    for (let run = 0; run < runs; run++) if (Number.isNaN(this.#makespans[run])) missing[count++] = run;
    return missing.subarray(0, count);
  }

  /** Half the 95% interval of the first runs, as a share of their mean. */
  relativeMargin(runs: number): number {
    const { mean, ci95 } = meanPerSuccess(...this.#first(runs, this.#makespans));
    if (ci95 === null) return Infinity;
    return mean === 0 ? 0 : (ci95[1] - ci95[0]) / 2 / mean!;
  }

  outcome(): Outcome {
    const makespanSeconds = summarise(...this.#first(this.#runs, this.#makespans));
    return { runs: this.#runs, failedRuns: sum(this.#failed), makespanSeconds };
  }

  cost(): Summary | null {
    return Number.isNaN(this.#costs[0]) ? null : summarise(...this.#first(this.#runs, this.#costs));
  }

  onTime(deadlineSeconds: number): Share {
    const met = sum(this.#makespans, (seconds, run) =>
      Number(!this.#failed[run] && seconds <= deadlineSeconds),
    );
    return shareOf(met, this.#runs);
  }

  #first(runs: number, values: Float64Array): [values: Float64Array, failed: Uint8Array] {
    return [values.subarray(0, runs), this.#failed.subarray(0, runs)];
  }

  #reserve(runs: number): void {
    const [makespans, costs, failed] = [this.#makespans, this.#costs, this.#failed];
    (this.#makespans = new Float64Array(runs).fill(NaN)).set(makespans);
    (this.#costs = new Float64Array(runs)).set(costs);
    (this.#failed = new Uint8Array(runs)).set(failed);
  }
}
