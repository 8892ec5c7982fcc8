import * as Plot from '@observablehq/plot';
import { max, range, ticks } from 'd3-array';
import {
  formatBytes,
  formatCount,
  formatDuration,
  formatPercent,
  formatRate,
} from '../../../model/format.ts';
import type { Axis } from '../page.ts';
import { FONT, textWidth } from './dom.ts';
import { QUIET, TEXT } from './inks.ts';

export type Span = [low: number, high: number];

export interface Ticks {
  /** With the unit, if the ticks do not carry it. */
  label: string;
  ticks: number[];
  tickFormat: (value: number) => string;
}

type Unit = NonNullable<Axis['unit']>;

const decimal = (unit: string, size: number): [string, number, number][] =>
  ['', 'k', 'M', 'G', 'T', 'P'].map((prefix, power) => [prefix + unit, size * 1000 ** power, 1]);

/** Each with its size, and how many of it an axis must reach to be drawn in it. */
const MULTIPLES: Record<Unit, [name: string, size: number, least: number][]> = {
  seconds: [
    ['ms', 1e-3, 0],
    ['s', 1, 1],
    ['min', 60, 5],
    ['h', 3600, 4],
    ['d', 86_400, 5],
  ],
  bytes: decimal('B', 1),
  bytesPerSecond: decimal('bps', 1 / 8),
  share: [['%', 0.01, 0]],
};

const FORMATS: Record<Unit, (value: number) => string> = {
  seconds: formatDuration,
  bytes: formatBytes,
  bytesPerSecond: formatRate,
  share: formatPercent,
};

/** Round values in a unit that suits the span, about `count` of them. */
export function ticksOf({ label, unit, scale, categories }: Axis, [low, high]: Span, count: number): Ticks {
  if (categories) {
    const ticks = range(Math.ceil(low), Math.floor(high) + 1, Math.ceil((high - low) / count));
    return { label, ticks, tickFormat: (position) => categories[position] };
  }
  if (scale === 'logarithmic' && high > 4 * low) {
    const ticks = logarithmicTicks(unit, [low, high], count);
    return { label: `${label} (log scale)`, ticks, tickFormat: unit ? FORMATS[unit] : plain };
  }
  const multiples = unit ? MULTIPLES[unit] : [];
  const [name, size = 1] =
    multiples.findLast(([, size, least]) => high >= size * least) ?? multiples[0] ?? [];
  return {
    label: name ? `${label} (${name})` : label,
    ticks: ticks(low / size, high / size, count).map((tick) => tick * size),
    tickFormat: (value) => plain(value / size),
  };
}

const ROUND_SECONDS = [
  0.01, 0.1, 1, 3, 10, 30, 60, 180, 600, 1800, 3600, 10_800, 36_000, 86_400, 259_200, 864_000,
];

function logarithmicTicks(unit: Axis['unit'], [low, high]: Span, count: number): number[] {
  const size = unit === 'bytesPerSecond' ? 1 / 8 : 1;
  const powers = range(Math.floor(Math.log10(low / size)), Math.log10(high / size) + 1);
  const steps = 3 * Math.log10(high / low) <= count + 1 ? [1, 2, 5] : [1];
  const round = powers.flatMap((power) => steps.map((step) => step * 10 ** power * size));
  const inside = (unit === 'seconds' ? ROUND_SECONDS : round).filter((tick) => tick >= low && tick <= high);
  return inside.filter((_, i) => i % Math.ceil(inside.length / (count + 1)) === 0);
}

function plain(value: number): string {
  const tidy = Number(value.toPrecision(10));
  return Number.isInteger(tidy) ? formatCount(tidy) : String(tidy);
}

export function widestTick({ ticks, tickFormat }: Ticks): number {
  return max(ticks, (tick) => textWidth(tickFormat(tick))) ?? 0;
}

const AXIS = { tickSize: 0, tickPadding: 6, color: QUIET, labelArrow: 'none' } as const;
const GRID = { stroke: TEXT, strokeOpacity: 0.09 };

/** The height that `xAxis` needs below the frame. */
export const X_AXIS_HEIGHT = 42;

export function xAxis({ label, ticks, tickFormat }: Ticks): Plot.Markish {
  // As `text`, since on a logarithmic scale Plot applies `tickFormat` only to ticks of its own choosing.
  return Plot.axisX({ ...AXIS, label, ticks, text: tickFormat, labelAnchor: 'center', labelOffset: 36 });
}

/** The label is left to `heading`, which has the whole width for it. */
export function yAxis(ticks: Omit<Ticks, 'label'>): Plot.Markish {
  return Plot.axisY({ ...AXIS, ...ticks, label: null });
}

export function xGrid({ ticks }: Ticks): Plot.Markish {
  return Plot.gridX(ticks, GRID);
}

export function yGrid({ ticks }: Ticks): Plot.Markish {
  return Plot.gridY(ticks, GRID);
}

/** A line of text above the frame, flush with the left edge of the page. */
export function heading(text: string, marginLeft: number, options: Plot.TextOptions = {}): Plot.Markish {
  const place = { frameAnchor: 'top-left', lineAnchor: 'bottom', dx: -marginLeft, dy: -10 } as const;
  return Plot.text([text], { ...place, fill: TEXT, fontWeight: 600, ...options });
}

export type Drawing = SVGSVGElement & Plot.Plot;

/** Plot brings a style element, which the page's policy forbids and a saved file does not need. */
export function plot(options: Plot.PlotOptions): Drawing {
  const svg = Plot.plot({ className: 'plot', axis: null, ...options }) as Drawing;
  svg.querySelector('style')!.remove();
  for (const [name, value] of Object.entries(FONT)) svg.setAttribute(name, String(value));
  return svg;
}
