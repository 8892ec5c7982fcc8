import { greatest, least } from 'd3-array';
import type { KeyFigure, Page, Section } from '../../io/report/page.ts';
import { formatDuration, formatMoney, formatPercent, formatRate } from '../../model/format.ts';
import { resolveScenario } from '../../model/scenario/resolve.ts';
import type { SweepPoint, SweepResult } from '../../study/sweep/result.ts';
import type { SweepDefinition } from '../../study/sweep/store.ts';
import { abridge } from '../terminal/table.ts';
import { settingsText } from '../views/coordinates.ts';
import { boundColumns, effortLines, figureColumns, kneeText, remarks, tableRows } from '../views/sweep.ts';
import { optionWords, originOf, present, varyWords } from './parts.ts';
import { curveSections } from './sweep-curves.ts';
import { heatMapSection } from './sweep-heat-map.ts';

const MOST_ROWS = 200;
const MOST_KNEES = 12;

export function sweepPage(result: SweepResult, definition: SweepDefinition): Page {
  const { points, knees, axes } = result;
  const finishing = points.filter((point) => meanOf(point) !== null);
  const [fastest, slowest] = [least(finishing, meanOf), greatest(finishing, meanOf)];
  const [listed, bounds] = [abridge(points, MOST_ROWS), boundColumns(points)];
  const [curves, ...costs] = curveSections(result);
  const kneeLines = abridge(knees, MOST_KNEES).map((knee) => (knee ? kneeText(knee) : '...'));
  return {
    title: result.name,
    setUp: effortLines(result).join('. '),
    answer: present(headline(fastest, slowest), knees.length === 1 && kneeLines[0]),
    figures: fastest ? keyFigures(result, fastest, slowest!) : [],
    sections: present<Section>(
      { ...curves, notes: knees.length > 1 ? kneeLines : [] },
      axes.length > 1 && fastest && heatMapSection(result),
      ...costs,
      {
        title: 'The figures',
        table: tableRows(result, listed, figureColumns(result)),
        notes: remarks(result),
      },
      bounds.length > 0 && { title: 'The makespan in closed form', table: tableRows(result, listed, bounds) },
    ),
    origin: originOf(resolveScenario(definition.scenario), commandOf(definition), definition.version),
  };
}

function meanOf({ makespanSeconds }: SweepPoint): number | null {
  return makespanSeconds.mean;
}

function headline(fastest: SweepPoint | undefined, slowest: SweepPoint | undefined): string {
  if (!fastest) return 'Every run fails.';
  const [least, most] = [fastest, slowest!].map((point) => formatDuration(meanOf(point)!));
  return least === most
    ? `The mean makespan is ${least}.`
    : `The mean makespan is ${least} at best and ${most} at worst.`;
}

function keyFigures(
  { knees, currency, deadlineSeconds }: SweepResult,
  fastest: SweepPoint,
  slowest: SweepPoint,
): KeyFigure[] {
  const time = (label: string, seconds: number | null | undefined, remark?: string): KeyFigure | false =>
    typeof seconds === 'number' && { label, value: formatDuration(seconds), remark };
  const rate = (label: string, rate: number | null): KeyFigure | false =>
    rate !== null && { label, value: formatRate(rate) };
  if (fastest === slowest) {
    const { makespanSeconds, cost, onTime } = fastest;
    return present(
      time('Mean', makespanSeconds.mean, settingsText(fastest)),
      time('95% of runs within', makespanSeconds.p95),
      onTime && { label: `Within ${formatDuration(deadlineSeconds!)}`, value: formatPercent(onTime.share) },
      typeof cost?.mean === 'number' && { label: 'Mean cost', value: formatMoney(cost.mean, currency!) },
    );
  }
  return present(
    time('Fastest', meanOf(fastest), settingsText(fastest)),
    time('Slowest', meanOf(slowest), settingsText(slowest)),
    time('On-premise alone', fastest.onPremise?.makespanSeconds.mean),
    knees.length === 1 && rate('Knee', knees[0].kneeBytesPerSecond),
    knees.length === 1 && rate('Break-even', knees[0].breakEvenBytesPerSecond),
  );
}

function commandOf({ vary, runs, precision, deadlineSeconds, compare }: SweepDefinition): string[] {
  const options = optionWords({
    vary: varyWords(vary),
    runs,
    precision,
    deadline: deadlineSeconds === null ? null : `${deadlineSeconds}s`,
  });
  return present('sweep', ...options, !compare && '--no-compare');
}
