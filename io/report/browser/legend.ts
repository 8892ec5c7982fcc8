import * as Plot from '@observablehq/plot';
import { group } from 'd3-array';
import type { Layer } from '../page.ts';
import { plot } from './axes.ts';
import { textWidth } from './dom.ts';
import { fillOf, strokeOf, symbolOf, TEXT } from './inks.ts';

export type LegendEntry = Pick<Layer, 'shape' | 'ink' | 'label'>;

const SWATCH = 20;
const GAP = 16;
const LINE_HEIGHT = 20;

/** Entries with the same label share a swatch. It is a drawing of its own, so that it is saved with the chart. */
export function legend(entries: LegendEntry[], width: number): SVGSVGElement {
  const labelled = entries.filter(({ label }) => label !== undefined);
  let [x, y] = [0, LINE_HEIGHT / 2];
  const marks = [...group(labelled, ({ label }) => label!)].map(([label, parts]) => {
    const length = SWATCH + 5 + textWidth(label);
    if (x > 0 && x + length > width) [x, y] = [0, y + LINE_HEIGHT];
    const left = x;
    x += length + GAP;
    return [
      parts.map((part) => swatch(part, left, y)),
      Plot.text([label], { x: left + SWATCH + 5, y, textAnchor: 'start', fill: TEXT }),
    ];
  });
  const pixels = { type: 'identity' } as const;
  return plot({
    className: 'legend',
    width,
    height: y + LINE_HEIGHT / 2 + 4,
    margin: 0,
    x: pixels,
    y: pixels,
    marks,
  });
}

function swatch({ shape, ink }: LegendEntry, left: number, y: number): Plot.Markish {
  const [x1, x2] = [left, left + SWATCH];
  if (shape === 'bars' || shape === 'band') {
    return Plot.rect([0], { x1, x2, y1: y - 6, y2: y + 6, fill: fillOf(ink), rx: 2 });
  }
  const dot = Plot.dot([0], { x: left + SWATCH / 2, y, ...symbolOf(ink) });
  if (shape === 'dots') return dot;
  return [Plot.ruleY([y], { x1, x2, ...strokeOf(ink) }), shape === 'ranges' ? dot : null];
}
