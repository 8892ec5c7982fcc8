import { mean, sum } from 'd3-array';

export type Interval = [low: number, high: number];

/**
 * One measure over all runs. A failed run is never dropped: it ranks above every finished run, and what it
 * used is spread over those that finished.
 */
export interface Summary {
  /** Per finished run: what you can expect if you start again after each failure. Null if all failed. */
  mean: number | null;
  /** A percentile is null where it falls among the failed runs. */
  p5: number | null;
  p50: number | null;
  p95: number | null;
  /** For the mean. Null with fewer than two finished runs. */
  ci95: Interval | null;
}

/** A share of the runs, with Wilson's 95% interval. */
export interface Share {
  count: number;
  share: number;
  ci95: Interval;
}

const Z = 1.959963984540054;

/** `failed[i]` is 1 if run `i` failed, after using `values[i]`. Typed arrays keep a million runs small. */
export function summarise(values: Float64Array, failed: Uint8Array): Summary {
  const ranked = values.map((value, run) => (failed[run] ? Infinity : value)).sort();
  function percentile(share: number): number | null {
    const rank = share * (ranked.length - 1);
    const [below, above] = [ranked[Math.floor(rank)], ranked[Math.ceil(rank)]];
    return above === Infinity ? null : below + (above - below) * (rank % 1);
  }
  const { mean, ci95 } = meanPerSuccess(values, failed);
  return { mean, p5: percentile(0.05), p50: percentile(0.5), p95: percentile(0.95), ci95 };
}

export function meanPerSuccess(values: Float64Array, failed: Uint8Array): Pick<Summary, 'mean' | 'ci95'> {
  const successes = values.length - sum(failed);
  if (successes === 0) return { mean: null, ci95: null };
  // Summed about the first value, so that equal runs give exactly that value and an interval of no width.
  const successShare = successes / values.length;
  const ratio = (values[0] + mean(values, (value) => value - values[0])!) / successShare;
  if (successes === 1) return { mean: ratio, ci95: null };
  // The delta method for a ratio. Without failures these are the plain deviations from the mean.
  const residuals = values.map((value, run) => (failed[run] ? value : value - ratio) / successShare);
  const [below, above] = margins(residuals);
  return { mean: ratio, ci95: [Math.max(0, ratio - below), ratio + above] };
}

/**
 * Student's interval misses on the long side of a skewed sample. Willink's (Metrologia 42, 2005) corrects
 * for the sample's skew, but few runs judge that badly, so each side takes the wider of the two.
 */
function margins(residuals: Float64Array): [below: number, above: number] {
  const n = residuals.length;
  const sd = Math.sqrt(sum(residuals, (residual) => residual ** 2) / (n - 1));
  if (sd === 0) return [0, 0];
  const skew = n < 3 ? 0 : (n * sum(residuals, (residual) => (residual / sd) ** 3)) / ((n - 1) * (n - 2));
  const a = skew / (6 * Math.sqrt(n));
  const corrected = (r: number): number =>
    Math.abs(a) < 1e-9 ? r : (Math.cbrt(1 + 6 * a * (r - a)) - 1) / (2 * a);
  const [t, standardError] = [studentT975(n - 1), sd / Math.sqrt(n)];
  return [Math.max(t, corrected(t)) * standardError, Math.max(t, -corrected(-t)) * standardError];
}

const T_975_FEW = [12.7062, 4.30265, 3.18245, 2.77645, 2.57058];

/** Past the table, Fisher's expansion (Abramowitz and Stegun 26.7.5) is right to four digits. */
export function studentT975(degrees: number): number {
  if (degrees <= T_975_FEW.length) return T_975_FEW[degrees - 1];
  const terms = [
    Z,
    (Z ** 3 + Z) / 4,
    (5 * Z ** 5 + 16 * Z ** 3 + 3 * Z) / 96,
    (3 * Z ** 7 + 19 * Z ** 5 + 17 * Z ** 3 - 15 * Z) / 384,
    (79 * Z ** 9 + 776 * Z ** 7 + 1482 * Z ** 5 - 1920 * Z ** 3 - 945 * Z) / 92_160,
  ];
  return sum(terms, (term, power) => term / degrees ** power);
}

export function shareOf(count: number, runs: number): Share {
  const centre = (count + Z ** 2 / 2) / (runs + Z ** 2);
  const margin = (Z * Math.sqrt((count * (runs - count)) / runs + Z ** 2 / 4)) / (runs + Z ** 2);
  return {
    count,
    share: count / runs,
    ci95: [count === 0 ? 0 : centre - margin, count === runs ? 1 : centre + margin],
  };
}
