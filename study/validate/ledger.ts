import { bisectRight } from 'd3-array';

/** Forgetting old stretches bounds the memory, and can only make the check more lenient. */
const MOST_STRETCHES = 256;
const ROUNDING = 1e-6;

/**
 * Tells whether a channel could have carried its transfers, given only their starts, ends and bytes. They
 * come in order of their ends, and each takes the earliest capacity that is free after its start. This is
 * earliest-deadline-first, which finds a schedule whenever there is one.
 */
export class Ledger {
  private readonly times = [0];
  private readonly rates: number[];
  private readonly offered = [0];
  /** The stretches of capacity that are taken, in bytes since time 0: from, to, from, to, ... */
  private readonly taken: number[] = [];

  constructor(rate: number) {
    this.rates = [rate];
  }

  setRate(time: number, rate: number): void {
    this.offered.push(this.offeredBy(time));
    this.times.push(time);
    this.rates.push(rate);
  }

  /** False if the bytes do not fit between the two times. */
  book(start: number, end: number, bytes: number): boolean {
    const { taken } = this;
    let from = this.offeredBy(start);
    const index = bisectRight(taken, from);
    const first = index - (index % 2);
    let [to, next] = [from + bytes, first];
    if (index % 2 === 1) {
      [from, to] = [taken[first], taken[index] + bytes];
      next += 2;
    }
    for (; next < taken.length && taken[next] <= to; next += 2) to += taken[next + 1] - taken[next];
    const limit = this.offeredBy(end);
    const fits = to <= limit + ROUNDING * (to - from) + limit * 1e-12;
    taken.splice(first, next - first, from, fits ? to : Math.max(from, limit));
    if (taken.length > 4 * MOST_STRETCHES) taken.splice(0, 2 * MOST_STRETCHES);
    return fits;
  }

  private offeredBy(time: number): number {
    const step = Math.max(0, bisectRight(this.times, time) - 1);
    return this.offered[step] + this.rates[step] * (time - this.times[step]);
  }
}
