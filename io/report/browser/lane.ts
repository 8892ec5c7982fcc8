import * as Plot from '@observablehq/plot';
import { mean, range } from 'd3-array';
import { formatDuration } from '../../../model/format.ts';
import type { Ink } from '../page.ts';
import type { Timeline } from '../timeline/recorder.ts';
import type { Levels } from '../timeline/step-series.ts';
import type { Span } from './axes.ts';
import { fillOf } from './inks.ts';
import type { LegendEntry } from './legend.ts';
import type { Hit } from './pointer.ts';

/** One of the charts that share the timeline's time axis. */
export interface Lane {
  title: string;
  height: number;
  /** From the bottom to the top. */
  y: Span;
  marks: Plot.Markish[];
  /** If any, they head this lane and those that follow. */
  legend?: LegendEntry[];
  /** As `Hit`, but in the units of the data. */
  find(seconds: number, y: number): Hit | undefined;
}

const COLUMN_PIXELS = 2;

/** The stretch of time on show, cut into columns of whole bins, no finer than can be seen. */
export class Columns {
  /** The first bin of each column. */
  private readonly bins: number[];
  private readonly binsEach: number;

  constructor(
    private readonly timeline: Timeline,
    readonly time: Span,
    width: number,
  ) {
    const [first, last] = time.map((seconds) => seconds / timeline.binSeconds);
    this.binsEach = Math.max(1, Math.round((last - first) / (width / COLUMN_PIXELS)));
    this.bins = range(Math.floor(first), Math.ceil(last), this.binsEach);
  }

  means(series: number[] = []): number[] {
    return this.bins.map((bin) => mean(series.slice(bin, bin + this.binsEach)) ?? 0);
  }

  at(seconds: number): number | undefined {
    const column = Math.floor((seconds / this.timeline.binSeconds - this.bins[0]) / this.binsEach);
    return column >= 0 && column < this.bins.length ? column : undefined;
  }

  span(column: number): Span {
    const { binSeconds, seconds } = this.timeline;
    const bin = this.bins[column];
    return [bin * binSeconds, Math.min(seconds, (bin + this.binsEach) * binSeconds)];
  }

  title(column: number): string {
    return `At ${formatDuration(this.span(column)[0])}`;
  }

  /** The means of each series there is, in the order of `keys`. */
  meansOf<Key extends string>(levels: Levels<Key>, keys: readonly Key[]): [Key, number[]][] {
    return keys.flatMap((key) => (levels[key] ? [[key, this.means(levels[key])]] : []));
  }

  /** Areas on top of one another. `yOf` turns a total into a place on the lane. */
  stack(layers: [Ink, number[]][], yOf = (total: number): number => total): Plot.Markish[] {
    let totals = this.bins.map(() => 0);
    return layers.map(([ink, means]) => {
      const y1 = totals;
      totals = totals.map((total, column) => total + means[column]);
      const { data, ...options } = this.steps(totals.map(yOf));
      return Plot.areaY(data, { ...options, y1: closed(y1.map(yOf)), y2: data, fill: fillOf(ink) });
    });
  }

  line(means: number[], stroke: Plot.LineOptions): Plot.Markish {
    const { data, ...options } = this.steps(means);
    return Plot.line(data, { ...options, y: data, ...stroke });
  }

  private steps(values: number[]): { data: number[]; x: number[]; curve: 'step-after'; clip: true } {
    const edges = this.bins.map((_, column) => this.span(column)[0]);
    const x = [...edges, this.span(edges.length - 1)[1]];
    return { data: closed(values), x, curve: 'step-after', clip: true };
  }
}

/** A stepped curve needs its last value once more, for the far edge. */
function closed(values: number[]): number[] {
  return [...values, values.at(-1)!];
}
