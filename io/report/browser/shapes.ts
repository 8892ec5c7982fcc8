import * as Plot from '@observablehq/plot';
import { min } from 'd3-array';
import type { Layer, Point } from '../page.ts';
import type { Span } from './axes.ts';
import { FONT } from './dom.ts';
import { fillOf, LOOKS, strokeOf, symbolOf, TEXT } from './inks.ts';

/** What a panel shows, and its size in pixels. */
export interface Frame {
  x: Span;
  y: Span;
  /** The x that lies halfway across. */
  middle: number;
  width: number;
  height: number;
  widestText: number;
}

const AT = { x: 'x', y: 'y', clip: true } as const;
const BETWEEN = { x: 'x', y1: 'y', y2: 'y2', clip: true } as const;
const SMALLEST_FONT = 8.5;
const HALO = { stroke: 'white', strokeWidth: 4 };

export function marksOf(layer: Layer, frame: Frame): Plot.Markish {
  const { shape, ink, points } = layer;
  switch (shape) {
    case 'bars':
      return bars(layer, frame);
    case 'band':
      return Plot.areaY(points, { ...BETWEEN, fill: fillOf(ink) });
    case 'ranges':
      return [
        Plot.ruleX(points, { ...BETWEEN, ...strokeOf(ink) }),
        ['y', 'y2'].map((y) => Plot.dot(points, { ...AT, y, ...symbolOf(ink), r: 2.75 })),
      ];
    case 'line':
    case 'steps':
      return Plot.line(points, {
        ...AT,
        ...strokeOf(ink),
        curve: shape === 'steps' ? 'step-after' : 'linear',
      });
    case 'dots':
      return [Plot.dot(points, { ...AT, ...symbolOf(ink) }), captions(layer, frame, 17)];
    case 'threshold':
      return [
        Plot.ruleX(points, { x: 'x', clip: true, ...strokeOf(ink) }),
        Plot.ruleY(points, { y: 'y', clip: true, ...strokeOf(ink) }),
        captions(layer, frame, -9),
      ];
    case 'diagonal':
      return Plot.line(frame.x, { ...AT, x: Plot.identity, y: Plot.identity, ...strokeOf(ink) });
  }
}

/** The bars' texts shrink together to fit, and go together where they would not be legible. */
function bars({ ink, width = 1, points }: Layer, frame: Frame): Plot.Markish {
  const pixels = (length: number, [low, high]: Span, size: number): number => (length / (high - low)) * size;
  const labelled = points.filter(({ text }) => text !== undefined);
  const fontSize = Math.min(
    FONT['font-size'] * Math.min(1, (pixels(width, frame.x, frame.width) - 4) / frame.widestText),
    min(labelled, ({ y, y2 }) => pixels(y2! - y!, frame.y, frame.height) - 2) ?? 0,
  );
  const sides = { x1: ({ x }: Point) => x! - width / 2, x2: ({ x }: Point) => x! + width / 2 };
  const middle = ({ y, y2 }: Point): number => (y! + y2!) / 2;
  const fill = LOOKS[ink].dark ? 'white' : TEXT;
  return [
    Plot.rect(points, { ...sides, y1: 'y', y2: 'y2', clip: true, fill: fillOf(ink) }),
    fontSize >= SMALLEST_FONT
      ? Plot.text(labelled, { ...AT, y: middle, text: 'text', fontSize, fill })
      : null,
  ];
}

/** Each point's text, on the side that has more room. A rule's stands at its top or its right end. */
function captions({ ink, points }: Layer, frame: Frame, dy: number): Plot.Markish {
  return points
    .filter(({ text }) => text !== undefined)
    .map(({ x, y, text }) => {
      const at = x ?? frame.x[1];
      const toLeft = at > frame.middle;
      return Plot.text([text], {
        x: at,
        y: y ?? frame.y[1],
        dx: toLeft ? -7 : 7,
        dy: y === undefined ? 10 : dy,
        textAnchor: toLeft ? 'end' : 'start',
        fontWeight: 600,
        fill: LOOKS[ink].colour,
        clip: true,
        ...HALO,
      });
    });
}
