import { extent, groups, sort } from 'd3-array';
import { type Axis, HEAT, type Layer, type Point, type Section } from '../../io/report/page.ts';
import { formatDuration } from '../../model/format.ts';
import { keepFields } from '../../study/sweep/grid.ts';
import type { SweepPoint, SweepResult } from '../../study/sweep/result.ts';
import { settingsText } from '../views/coordinates.ts';
import { mostViews, present, thin } from './parts.ts';
import { mainAxis, tipsFor } from './sweep-curves.ts';

const MOST_PER_AXIS = 50;
/** Of a cell's place, so that a white line parts it from the next. */
const CELL_SIZE = 0.985;

/** The mean makespan over two axes, with a view for each setting of any others. */
export function heatMapSection(result: SweepResult): Section {
  const across = mainAxis(result)!.path;
  const up = result.axes.find(({ path }) => path !== across)!.path;
  const [x, y] = [across, up].map((path) => axisOf(result.points, path));
  const place = (
    { label, categories }: Required<Pick<Axis, 'label' | 'categories'>>,
    point: SweepPoint,
  ): number => categories.indexOf(point.labels[label]);
  const drawn = result.points.filter((point) => place(x, point) >= 0 && place(y, point) >= 0);
  const slices = thin(
    groups(drawn, (point) => settingsText(keepFields(point, (path) => path !== across && path !== up))),
    mostViews(x.categories.length * y.categories.length),
  );
  const classes = classesOf(drawn);
  const tipOf = tipsFor(result);

  function cellOf(point: SweepPoint): Point {
    const [row, { mean }] = [place(y, point), point.makespanSeconds];
    const text = mean === null ? 'fails' : formatDuration(mean);
    return { x: place(x, point), y: row - CELL_SIZE / 2, y2: row + CELL_SIZE / 2, text, tip: tipOf(point) };
  }

  const views = slices.map(([label, points]) => {
    const layers = classes.map(({ holds, ...look }): Layer => ({
      ...look,
      shape: 'bars',
      width: CELL_SIZE,
      points: points.filter(({ makespanSeconds }) => holds(makespanSeconds.mean)).map(cellOf),
    }));
    return { label, panels: [{ x, y, layers }] };
  });
  const thinned = slices.length * x.categories.length * y.categories.length < result.points.length;
  return {
    title: `Makespan by ${across} and ${up}`,
    caption: present(
      'The mean of the runs. Darker is slower.',
      thinned && 'An even sample of the points is drawn.',
    ).join(' '),
    chart: { kind: 'graph', views },
  };
}

function axisOf(points: SweepPoint[], path: string): { label: string; categories: string[] } {
  const numeric = points.every(({ values }) => typeof values[path] === 'number');
  const ordered = numeric ? sort(points, ({ values }) => values[path] as number) : points;
  return {
    label: path,
    categories: thin([...new Set(ordered.map(({ labels }) => labels[path]))], MOST_PER_AXIS),
  };
}

type HeatClass = Pick<Layer, 'ink' | 'label'> & { holds(seconds: number | null): boolean };

/** Each class spans the same factor, since a starved link can make a few points far slower than the rest. */
function classesOf(points: SweepPoint[]): HeatClass[] {
  const [low = 1, high = 1] = extent(points, ({ makespanSeconds }) => makespanSeconds.mean || undefined);
  const edge = (i: number): number => low * (high / low) ** (i / HEAT.length);
  const classOf = (seconds: number): number =>
    Math.max(
      0,
      HEAT.findLastIndex((_, i) => seconds > edge(i)),
    );
  return [
    ...HEAT.map((ink, i): HeatClass => ({
      ink,
      label: `up to ${formatDuration(edge(i + 1))}`,
      holds: (seconds) => seconds !== null && classOf(seconds) === i,
    })),
    { ink: 'wasted', label: 'Every run fails', holds: (seconds) => seconds === null },
  ];
}
