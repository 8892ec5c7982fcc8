import { extent, least, max } from 'd3-array';
import type { Axis, Graph, Layer, Panel, Point } from '../page.ts';
import {
  type Drawing,
  heading,
  plot,
  type Span,
  ticksOf,
  widestTick,
  X_AXIS_HEIGHT,
  xAxis,
  xGrid,
  yAxis,
  yGrid,
} from './axes.ts';
import { button, element, textWidth } from './dom.ts';
import type { View } from './figure.ts';
import { QUIET } from './inks.ts';
import { legend } from './legend.ts';
import { type Box, boxOf, type Hit, interactive } from './pointer.ts';
import { marksOf } from './shapes.ts';

const NARROWEST_PANEL = 320;
/** How near the pointer must be to a mark, in pixels. */
const REACH = 40;

type Zoom = Partial<Record<'x' | 'y', Span>>;

export function graphView({ views }: Graph, redraw: () => void): View {
  const zooms = new Map<Panel, Zoom>();
  const resetZoom = (): void => {
    zooms.clear();
    redraw();
  };
  const reset = button('Reset zoom', resetZoom);
  const choice = element('select', { onchange: resetZoom, ariaLabel: 'What to show' });
  for (const { label, shownFirst } of views)
    choice.append(element('option', { selected: shownFirst }, label));

  return {
    tools: views.length > 1 ? [choice, reset] : [reset],
    subtitle: () => views[choice.selectedIndex].label,
    draw(width) {
      reset.disabled = zooms.size === 0;
      const { panels } = views[choice.selectedIndex];
      const columns = Math.max(1, Math.min(panels.length, Math.floor(width / NARROWEST_PANEL)));
      const layers = panels.flatMap(({ layers }) => layers).filter(({ points }) => points.length > 0);
      const drawings = panels.map((panel) => {
        const svg = drawPanel(panel, zooms.get(panel) ?? {}, Math.floor(width / columns));
        return interactive(svg, {
          find: finder(svg, panel),
          zoom(x, y) {
            zooms.set(panel, { x, y: y ?? zooms.get(panel)?.y });
            redraw();
          },
        });
      });
      return [legend(layers, width), ...drawings];
    },
  };
}

function drawPanel({ title, x, y, layers }: Panel, zoom: Zoom, width: number): Drawing {
  const points = layers.flatMap((layer) => layer.points);
  const xSpan =
    zoom.x ??
    spanOf(
      x,
      points.map((point) => point.x),
    );
  const ySpan =
    zoom.y ??
    spanOf(
      y,
      points.flatMap((point) => [point.y, point.y2]),
    );
  const height = Math.round(Math.min(400, Math.max(270, width * 0.45)));
  const yTicks = ticksOf(y, ySpan, height / (y.categories ? 20 : 60));
  const margins = {
    marginTop: title ? 50 : 32,
    marginRight: 20,
    marginBottom: X_AXIS_HEIGHT,
    marginLeft: Math.min(width / 3, Math.max(34, widestTick(yTicks) + 10)),
  };
  const frameWidth = width - margins.marginLeft - margins.marginRight;
  const tickWidth = x.categories ? widestTick(ticksOf(x, xSpan, 50)) + 12 : 85;
  const xTicks = ticksOf(x, xSpan, Math.max(2, frameWidth / tickWidth));
  const scaleOf = ({ scale }: Axis, domain: Span) =>
    ({ type: scale === 'logarithmic' ? 'log' : 'linear', domain }) as const;
  const middle = x.scale === 'logarithmic' ? Math.sqrt(xSpan[0] * xSpan[1]) : (xSpan[0] + xSpan[1]) / 2;
  const frame = {
    x: xSpan,
    y: ySpan,
    middle,
    widestText: max(points, ({ text }) => (text ? textWidth(text) : undefined)) ?? 1,
    width: frameWidth,
    height: height - margins.marginTop - X_AXIS_HEIGHT,
  };
  return plot({
    width,
    height,
    ...margins,
    x: scaleOf(x, xSpan),
    y: scaleOf(y, ySpan),
    marks: [
      x.categories ? null : xGrid(xTicks),
      y.categories ? null : yGrid(yTicks),
      xAxis(xTicks),
      yAxis(yTicks),
      title ? heading(title, margins.marginLeft, { dy: -28, fontSize: 13 }) : null,
      heading(yTicks.label, margins.marginLeft, { fill: QUIET, fontWeight: 400 }),
      layers.map((layer) => marksOf(layer, frame)),
    ],
  });
}

/** The values with some room around them. */
function spanOf({ scale, categories, most = Infinity }: Axis, values: Point['x'][]): Span {
  if (categories) return [-0.5, categories.length - 0.5];
  const [low = 1, high = 1] = extent(values, (value) => (scale === 'logarithmic' && !value ? null : value));
  if (scale === 'logarithmic') {
    const room = Math.max(1.05, (high / low) ** 0.04);
    return [low / room, high * room];
  }
  if (scale !== 'fitted') return [0, Math.min(most, high * 1.08) || 1];
  const room = Math.max((high - low) * 0.06, high * 0.002) || 1;
  return [Math.max(low - room, low > 0 ? 0 : -Infinity), high + room];
}

/** Finds the mark with a tip that is nearest to a pixel. */
function finder(svg: Drawing, { layers }: Panel): (x: number, y: number) => Hit | undefined {
  const hitsOf = ({ shape, width = 0, points }: Layer): Hit[] =>
    points.flatMap(({ x, y, y2, tip }) => {
      if (!tip || typeof x !== 'number' || typeof y !== 'number') return [];
      const box = boxOf(svg, [x - width / 2, x + width / 2], [y, y2 ?? y]);
      const widen = ([low, high]: Span): Span => [low - 5, high + 5];
      return { tip, box: shape === 'bars' ? box : { x: widen(box.x), y: widen(box.y) } };
    });
  let hits: Hit[] | undefined;
  return (x, y) => {
    const outside = (pixel: number, [low, high]: Span): number => Math.max(0, low - pixel, pixel - high);
    const distance = (box: Box): number => Math.hypot(outside(x, box.x), outside(y, box.y));
    const offCentre = (box: Box): number => Math.abs(x - (box.x[0] + box.x[1]) / 2);
    hits ??= layers.flatMap(hitsOf).reverse();
    const nearest = least(hits, ({ box }) => distance(box) + offCentre(box) / 1000);
    return nearest && distance(nearest.box) <= REACH ? nearest : undefined;
  };
}
