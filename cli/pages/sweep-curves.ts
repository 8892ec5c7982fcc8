import { extent, least, max, min, sort } from 'd3-array';
import type { Axis, Ink, Layer, Panel, Point, Section, Tip } from '../../io/report/page.ts';
import { FORMS } from '../../model/closed-form/estimate.ts';
import { formatRate } from '../../model/format.ts';
import type { Summary } from '../../study/statistics.ts';
import { keepFields } from '../../study/sweep/grid.ts';
import { bandwidthAxis, linesAlong } from '../../study/sweep/knee.ts';
import type { AxisInfo, Knee, SweepPoint, SweepResult } from '../../study/sweep/result.ts';
import { FORM_NAMES } from '../views/bounds.ts';
import { settingsText } from '../views/coordinates.ts';
import { boundColumns, figureColumns, tableRows } from '../views/sweep.ts';
import { mostViews, present, thin, timeAxis } from './parts.ts';

const MOST_POINTS_IN_LINE = 250;
/** More dots than this would only thicken the line. */
const MOST_DOTS = 60;
/** Listed values that span this factor read better on a logarithmic scale. */
const WIDE_SPAN = 20;

/** The points along the main axis, with the other axes held. */
interface Line {
  label: string;
  axis: Axis;
  points: SweepPoint[];
  xs: number[];
  tips: Tip[];
}

/** The bandwidth if it is varied, since the knee lies along it. Otherwise the last axis of numbers. */
export function mainAxis({ axes, points }: SweepResult): AxisInfo | undefined {
  return (
    bandwidthAxis(axes) ??
    axes.findLast(({ path }) => typeof points[0].values[path] === 'number') ??
    axes.at(-1)
  );
}

/** What the tables say of a point. */
export function tipsFor(result: SweepResult): (point: SweepPoint) => Tip {
  const columns = [...figureColumns(result), ...boundColumns(result.points)];
  return (point) => {
    const [names, cells] = tableRows({ ...result, axes: [] }, [point], columns);
    const rows = names.map((name, i) => [name, cells[i]]).filter(([, cell]) => cell !== '');
    return { title: settingsText(point) || 'All runs', rows };
  };
}

/** The makespan along the main axis and, with prices, the cost. */
export function curveSections(result: SweepResult): Section[] {
  const main = mainAxis(result);
  const all = main ? linesAlong(main.path, result.points) : [result.points];
  const kept = thin(all, mostViews(Math.min(all[0].length, MOST_POINTS_IN_LINE)));
  const tipOf = tipsFor(result);
  const lines = kept.map((points) => lineOf(points, main, tipOf));
  const knees = new Map(result.knees.map((knee) => [settingsText(knee), knee]));
  const fastest = least(lines, ({ points }) => min(points, ({ makespanSeconds }) => makespanSeconds.mean));
  const thinned = kept.length < all.length || all[0].length > MOST_POINTS_IN_LINE;
  const section = (subject: string, panelOf: (line: Line) => Panel): Section => ({
    title: main ? `${subject} against ${main.path}` : subject,
    caption: present(
      'The mean of the runs, and the range that holds nine in ten of them. Point for details, and drag to zoom.',
      thinned && 'An even sample of the points is drawn.',
    ).join(' '),
    chart: {
      kind: 'graph',
      views: lines.map((line) => ({
        label: line.label,
        panels: [panelOf(line)],
        shownFirst: line === fastest,
      })),
    },
  });
  return present(
    section('Makespan', (line) => makespanPanel(line, knees.get(line.label), result.deadlineSeconds)),
    result.currency !== null &&
      section('Cost', (line) => ({
        x: line.axis,
        y: { label: `Cost (${result.currency})` },
        layers: summaryLayers(line, ({ cost }) => cost!),
      })),
  );
}

function lineOf(all: SweepPoint[], main: AxisInfo | undefined, tipOf: (point: SweepPoint) => Tip): Line {
  const path = main?.path ?? '';
  const valueOf = ({ values }: SweepPoint): number => values[path] as number;
  const numeric = all.length > 1 && all.every((point) => typeof valueOf(point) === 'number');
  const points = thin(numeric ? sort(all, valueOf) : all, MOST_POINTS_IN_LINE);
  const label = settingsText(keepFields(points[0], (other) => other !== path));
  const line = { label, points, tips: points.map(tipOf) };
  if (!numeric) {
    const categories = points.map(({ labels }) => labels[path] ?? 'All runs');
    return { ...line, axis: { label: path, categories }, xs: [...points.keys()] };
  }
  const xs = points.map(valueOf);
  const [low, high] = extent(xs) as [number, number];
  const evenlySpaced = xs.length > 2 && Math.abs(xs[1] - low - (high - xs.at(-2)!)) < 1e-6 * high;
  const logarithmic = main!.logarithmic || (low > 0 && high >= WIDE_SPAN * low && !evenlySpaced);
  return {
    ...line,
    axis: { label: path, unit: main!.unit, scale: logarithmic ? 'logarithmic' : 'fitted' },
    xs,
  };
}

function makespanPanel(line: Line, knee: Knee | undefined, deadlineSeconds: number | null): Panel {
  const [spread, ...mean] = summaryLayers(line, ({ makespanSeconds }) => makespanSeconds);
  const marker = (ink: Ink, name: string, x: number | null | undefined): Layer[] =>
    x ? [{ shape: 'threshold', ink, points: [{ x, text: `${name}, ${formatRate(x)}` }] }] : [];
  const onPremise = pointsOf(line, (point) => ({ y: point.onPremise?.makespanSeconds.mean }));
  const times = [spread.points, onPremise, mean[0].points].flat().map(({ y, y2 }) => y2 ?? y);
  return {
    x: line.axis,
    y: timeAxis(
      'Makespan',
      max([...times, deadlineSeconds], (seconds) => seconds),
    ),
    layers: [
      spread,
      ...boundLayers(line),
      {
        shape: line.xs.length > 1 ? 'line' : 'dots',
        ink: 'baseline',
        label: 'On-premise alone',
        points: onPremise,
      },
      {
        shape: 'threshold',
        ink: 'limit',
        points: deadlineSeconds === null ? [] : [{ y: deadlineSeconds, text: 'Deadline' }],
      },
      ...marker('chosen', 'Knee', knee?.kneeBytesPerSecond),
      ...mean,
    ],
  };
}

/** No points at all if none has a value, which keeps the layer out of the legend. */
function pointsOf({ points, xs }: Line, place: (point: SweepPoint, i: number) => Point, offset = 0): Point[] {
  const placed = points.map((point, i) => ({ x: xs[i] + offset, ...place(point, i) }));
  return placed.some(({ y }) => typeof y === 'number') ? placed : [];
}

function summaryLayers(line: Line, summaryOf: (point: SweepPoint) => Summary): Layer[] {
  const continuous = !line.axis.categories;
  const spread = pointsOf(line, (point) => ({ y: summaryOf(point).p5, y2: summaryOf(point).p95 }));
  const means = pointsOf(line, (point, i) => ({ y: summaryOf(point).mean, tip: line.tips[i] }));
  const mean = { ink: 'simulated', label: 'Mean' } as const;
  const dotted = !continuous || means.length <= MOST_DOTS;
  return present<Layer>(
    {
      shape: continuous ? 'band' : 'bars',
      ink: 'spread',
      label: '5th to 95th percentile',
      width: 0.12,
      points: spread,
    },
    continuous && { ...mean, shape: 'line', points: dotted ? means.map(({ x, y }) => ({ x, y })) : means },
    dotted && { ...mean, shape: 'dots', points: means },
  );
}

function boundLayers(line: Line): Layer[] {
  return FORMS.flatMap((form, i): Layer[] => {
    const look = { ink: form, label: `${FORM_NAMES[form]} bounds` };
    if (line.axis.categories) {
      const range = ({ bounds }: SweepPoint): Point => ({
        y: bounds?.[form].lowerSeconds,
        y2: bounds?.[form].upperSeconds,
      });
      return [{ ...look, shape: 'ranges', points: pointsOf(line, range, 0.12 + 0.07 * i) }];
    }
    return (['lowerSeconds', 'upperSeconds'] as const).map((side) => ({
      ...look,
      shape: 'line',
      points: pointsOf(line, ({ bounds }) => ({ y: bounds?.[form][side] })),
    }));
  });
}
