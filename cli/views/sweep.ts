import { max, min } from 'd3-array';
import { FORMS } from '../../model/closed-form/estimate.ts';
import {
  formatCount,
  formatDuration,
  formatMoney,
  formatPercent,
  formatRate,
  formatSpan,
  plural,
} from '../../model/format.ts';
import type { Summary } from '../../study/statistics.ts';
import { bandwidthAxis, KNEE_TOLERANCE, linesAlong } from '../../study/sweep/knee.ts';
import type { BoundPair, Knee, SweepPoint, SweepResult } from '../../study/sweep/result.ts';
import { abridge, table } from '../terminal/table.ts';
import { oneLine, sections, wrap } from '../terminal/text.ts';
import { FORM_NAMES, whyNoBounds } from './bounds.ts';
import { settingsText } from './coordinates.ts';

const MOST_ROWS = 40;
const MOST_KNEES = 12;
const PLOT_WIDTH = 48;

export type Column = [heading: string, cell: (point: SweepPoint) => string];

export function sweepText(result: SweepResult): string {
  const { points, knees } = result;
  const path = (bandwidthAxis(result.axes) ?? result.axes.at(-1))?.path;
  const ordered = path === undefined ? points : linesAlong(path, points).flat();
  const shown = abridge(ordered, MOST_ROWS);
  const grid = (columns: Column[], align = ''): string =>
    table(tableRows(result, shown, columns), 'l'.repeat(result.axes.length) + align);
  const bounds = boundColumns(points);
  return sections(
    [result.name, ...effortLines(result)].map(oneLine).join('\n'),
    grid(figureColumns(result)),
    bounds.length > 0 && grid(bounds),
    points.length > 1 && plot(points, (column) => grid([column], 'l')),
    abridge(knees, MOST_KNEES)
      .map((knee) => (knee ? wrap(kneeText(knee)) : '...'))
      .join('\n'),
    remarks(result).join('\n'),
    points.length > MOST_ROWS && 'Not every point is shown: --format csv prints them all.',
  );
}

export function effortLines({ points, draws, seed }: SweepResult): string[] {
  const [fewest, most] = [min(points, ({ runs }) => runs)!, max(points, ({ runs }) => runs)!];
  const runs = `${fewest < most ? `${formatCount(fewest)} to ` : ''}${plural(most, 'run')}`;
  return [
    `${points.length > 1 ? `${plural(points.length, 'point')} of ` : ''}${runs}, seed ${seed}`,
    ...draws.map(({ path, distribution }) => `Each run draws ${path} from ${distribution}`),
  ];
}

/** A header, then each point's coordinates and figures. Null stands for points that are left out. */
export function tableRows(
  { axes }: SweepResult,
  shown: (SweepPoint | null)[],
  figures: Column[],
): string[][] {
  const columns = [...axes.map(({ path }): Column => [path, ({ labels }) => labels[path]]), ...figures];
  const rows = shown.map((point) => (point ? columns.map(([, cell]) => cell(point)) : ['...']));
  return [columns.map(([name]) => name), ...rows];
}

export function figureColumns({ points, currency, precision, deadlineSeconds }: SweepResult): Column[] {
  const time = (seconds: number | null): string => (seconds === null ? 'fails' : formatDuration(seconds));
  const money = (amount?: number | null): string =>
    typeof amount === 'number' ? formatMoney(amount, currency!) : '';
  const columns: (Column | false)[] = [
    precision !== null && ['Runs', ({ runs }) => formatCount(runs)],
    points.some(({ failedRuns }) => failedRuns > 0) && [
      'Failed',
      ({ failedRuns }) => formatCount(failedRuns),
    ],
    ['Mean', ({ makespanSeconds }) => time(makespanSeconds.mean)],
    ['95% interval', ({ makespanSeconds }) => marginText(makespanSeconds)],
    ['p5', ({ makespanSeconds }) => time(makespanSeconds.p5)],
    ['p50', ({ makespanSeconds }) => time(makespanSeconds.p50)],
    ['p95', ({ makespanSeconds }) => time(makespanSeconds.p95)],
    deadlineSeconds !== null && ['On time', ({ onTime }) => formatPercent(onTime!.share)],
    currency !== null && ['Mean cost', ({ cost }) => money(cost?.mean)],
  ];
  return columns.filter((column) => column !== false);
}

function marginText({ mean, ci95 }: Summary): string {
  if (mean === null || ci95 === null) return '';
  const [below, above] = ci95.map((end) => formatPercent(Math.abs(end / mean - 1) || 0));
  return below === above ? `±${above}` : `-${below} +${above}`;
}

export function boundColumns(points: SweepPoint[]): Column[] {
  const text = (pair: BoundPair): string =>
    pair.reason === null ? formatSpan(pair.lowerSeconds, pair.upperSeconds) : '';
  return FORMS.filter((form) => points.some(({ bounds }) => bounds?.[form].reason === null)).map((form) => [
    FORM_NAMES[form],
    ({ bounds }) => text(bounds![form]),
  ]);
}

/** A bar for each point: solid to the 5th percentile and shaded to the 95th, with on-premise as a line. */
function plot(points: SweepPoint[], layOut: (column: Column) => string): string | undefined {
  const baseline = ({ onPremise }: SweepPoint): number | null => onPremise?.makespanSeconds.mean ?? null;
  const longest = max(points, (point) => {
    const { p5, p50, p95 } = point.makespanSeconds;
    return Math.max(p95 ?? p50 ?? p5 ?? 0, baseline(point) ?? 0);
  });
  if (!longest) return undefined;
  const cells = (seconds: number | null): number => Math.round(((seconds ?? longest) / longest) * PLOT_WIDTH);
  function draw(point: SweepPoint): string {
    const { p5, p95 } = point.makespanSeconds;
    if (p5 === null) return 'fails';
    const bar = [...'█'.repeat(cells(p5)).padEnd(cells(p95), '▒').padEnd(PLOT_WIDTH)];
    if (baseline(point) !== null) bar[Math.max(0, cells(baseline(point)) - 1)] = '│';
    return bar.join('');
  }
  const baselines = [...new Set(points.flatMap((point) => baseline(point) ?? []))];
  const key = ['█ to p5', '▒ to p95'];
  if (baselines.length > 0)
    key.push(`│ on-premise${baselines.length > 1 ? '' : ` (${formatDuration(baselines[0])})`}`);
  return layOut([key.join('  '), draw]);
}

export function kneeText(knee: Knee): string {
  const { kneeBytesPerSecond: bandwidth, burstingWins, breakEvenBytesPerSecond } = knee;
  const context = settingsText(knee);
  const sentences = [
    context && `With ${context}:`,
    bandwidth === null
      ? 'More bandwidth still helps at the top of this range.'
      : `The knee is at ${formatRate(bandwidth)}: more saves under ${formatPercent(KNEE_TOLERANCE)}.`,
    burstingWins === 'always' && 'Bursting beats staying on-premise throughout.',
    burstingWins === 'never' && 'Bursting never beats staying on-premise.',
    burstingWins === 'mixed' && 'Bursting and staying on-premise take turns to win.',
    breakEvenBytesPerSecond &&
      `Below about ${formatRate(breakEvenBytesPerSecond)}, bursting loses to staying on-premise.`,
  ];
  return sentences.filter(Boolean).join(' ');
}

export function remarks({ points, precision }: SweepResult): string[] {
  const loose = points.filter(({ precisionMet }) => precisionMet === false).length;
  return [
    ...new Set(points.flatMap(({ bounds }) => (bounds ? whyNoBounds(bounds) : []))),
    points.some(({ failedRuns }) => failedRuns > 0) &&
      wrap(
        'Failed runs rank last in the percentiles, and the means include the time and money that they lost.',
      ),
    loose > 0 && `${plural(loose, 'point')} did not reach ±${formatPercent(precision!)}: raise --runs.`,
  ].filter((remark) => remark !== false);
}
