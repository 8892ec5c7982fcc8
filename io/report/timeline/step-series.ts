const BINS = 2048;
const NARROWEST_SECONDS = 2 ** -24;

/** The width of the bins that cover a run. It is a power of two, so narrower bins merge into it exactly. */
export function binSecondsFor(seconds: number): number {
  let width = NARROWEST_SECONDS;
  while (width * BINS <= seconds) width *= 2;
  return width;
}

/**
 * A quantity that changes in steps, in fixed memory. The steps may come in any order and the end need not be
 * known: when one falls past the last bin, the bins grow wider.
 */
export class StepSeries {
  private binSeconds = NARROWEST_SECONDS;
  /** For each bin, the sum of its steps, and of each step times its moment. The two give the exact mean. */
  private changes = new Float64Array(BINS);
  private moments = new Float64Array(BINS);

  step(seconds: number, change: number): void {
    this.cover(seconds);
    const bin = Math.floor(seconds / this.binSeconds);
    this.changes[bin] += change;
    this.moments[bin] += change * seconds;
  }

  hold(startSeconds: number, endSeconds: number, level: number): void {
    this.step(endSeconds, -level);
    this.step(startSeconds, level);
  }

  /** The mean in each bin, to two decimals. The last bin stops at `seconds`. */
  means(seconds: number): number[] {
    this.cover(seconds);
    const { binSeconds, changes, moments } = this;
    let level = 0;
    return Array.from({ length: Math.ceil(seconds / binSeconds) }, (_, bin) => {
      const [start, end] = [bin * binSeconds, Math.min(seconds, (bin + 1) * binSeconds)];
      const mean = level + (changes[bin] * end - moments[bin]) / (end - start);
      level += changes[bin];
      return Math.max(0, Math.round(mean * 100) / 100);
    });
  }

  private cover(seconds: number): void {
    if (seconds < this.binSeconds * BINS) return;
    const factor = binSecondsFor(seconds) / this.binSeconds;
    const merged = (bins: Float64Array): Float64Array<ArrayBuffer> => {
      const wider = new Float64Array(BINS);
      for (let bin = 0; bin < BINS; bin++) wider[Math.floor(bin / factor)] += bins[bin];
      return wider;
    };
    this.binSeconds *= factor;
    this.changes = merged(this.changes);
    this.moments = merged(this.moments);
  }
}

/** The means of several series. One that never had a step is left out. */
export type Levels<Key extends string> = Partial<Record<Key, number[]>>;

export class SeriesSet<Key extends string> {
  private readonly series = new Map<Key, StepSeries>();

  of(key: Key): StepSeries {
    return this.series.get(key) ?? this.series.set(key, new StepSeries()).get(key)!;
  }

  means(seconds: number): Levels<Key> {
    const entries = [...this.series].map(([key, series]) => [key, series.means(seconds)]);
    return Object.fromEntries(entries);
  }
}
