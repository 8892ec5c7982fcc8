import type { Ink, KeyFigure, Layer, Page, Point, Section } from '../../io/report/page.ts';
import { formatDuration, formatMoney, formatPercent, plural } from '../../model/format.ts';
import type { Scenario } from '../../model/scenario/schema.ts';
import type { PlanResult, SetUp } from '../../study/plan/result.ts';
import { abridge } from '../terminal/table.ts';
import { settingsText } from '../views/coordinates.ts';
import type { Vary } from '../../study/sweep/grid.ts';
import {
  effortText,
  evidenceRows,
  frontierRows,
  questionText,
  rejectionText,
  setUpName,
  verdictText,
} from '../views/plan.ts';
import { graphOf, optionWords, originOf, present, varyWords } from './parts.ts';

const MOST_ROWS = 200;

/** The options of the command that decide its answer. */
interface Question {
  vary?: Vary;
  deadline?: string;
  budget?: number;
  probability?: string;
  runs?: number;
  exhaustive?: boolean;
}

export function planPage(scenario: Scenario, result: PlanResult, question: Question): Page {
  const { vary, deadline, budget, probability, runs, exhaustive } = question;
  const options = optionWords({ vary: varyWords(vary), deadline, budget, probability, runs });
  const frontier = abridge(frontierRows(result), MOST_ROWS).map((row) => row ?? ['...']);
  return {
    title: result.name,
    setUp: questionText(result),
    answer: present(
      headline(result),
      settingsText((result.best ?? result.nearest)!) && verdictText(result).split('\n').at(-1),
    ),
    figures: keyFigures(result),
    sections: present<Section>(
      result.frontier.length > 0 && frontierSection(result),
      {
        title: 'The evidence',
        table: [['', result.best ? 'The best set-up' : 'The nearest set-up'], ...evidenceRows(result)],
        notes: result.rejected.slice(0, MOST_ROWS).map(rejectionText),
      },
      { title: 'The set-ups on the frontier', table: frontier, notes: [effortText(result)] },
    ),
    origin: originOf(scenario, present('plan', ...options, exhaustive && '--exhaustive')),
  };
}

function headline({ best, currency }: PlanResult): string {
  if (!best) return 'No set-up qualifies.';
  const time = formatDuration(best.makespanSeconds!);
  return best.bursts
    ? `Burst: the work finishes within ${time}, for ${formatMoney(best.cost!, currency)}.`
    : `Do not burst: on-premise, the work finishes within ${time}.`;
}

function keyFigures({
  best,
  nearest,
  onPremise,
  currency,
  probability,
  deadlineSeconds,
  budget,
}: PlanResult): KeyFigure[] {
  const setUp = (best ?? nearest)!;
  const { cost, confirmation } = setUp;
  return present<KeyFigure>(
    {
      label: `Time in ${formatPercent(probability)} of runs`,
      value: timeText(setUp),
      remark: deadlineSeconds === null ? undefined : `the deadline is ${formatDuration(deadlineSeconds)}`,
    },
    cost !== null && {
      label: 'Cost',
      value: formatMoney(cost, currency),
      remark: budget === null ? undefined : `the budget is ${formatMoney(budget, currency)}`,
    },
    confirmation && {
      label: 'Met the goal',
      value: formatPercent(confirmation.met.share),
      remark: `of ${plural(confirmation.runs, 'fresh seed')}`,
    },
    setUp.bursts && { label: 'Without bursting', value: timeText(onPremise) },
  );
}

function timeText({ makespanSeconds, exact }: SetUp): string {
  return makespanSeconds === null ? 'fails' : `${exact ? '' : '≥ '}${formatDuration(makespanSeconds)}`;
}

function frontierSection(result: PlanResult): Section {
  const { frontier, best, nearest, onPremise, rejected, currency, deadlineSeconds, budget, probability } =
    result;
  const pointOf = (setUp: SetUp): Point => ({
    x: setUp.cost,
    y: setUp.makespanSeconds,
    tip: {
      title: `${timeText(setUp)} for ${formatMoney(setUp.cost ?? 0, currency)}`,
      rows: setUp.bursts ? Object.entries(setUp.labels) : [[setUpName(setUp)]],
    },
  });
  const dots = (ink: Ink, label: string, setUps: SetUp[]): Layer => ({
    shape: 'dots',
    ink,
    label,
    points: setUps.map(pointOf),
  });
  const [choice, choiceName] = best ? [best, 'Best'] : [nearest!, 'Nearest'];
  const limits = present<Point>(
    deadlineSeconds !== null && { y: deadlineSeconds, text: `Deadline, ${formatDuration(deadlineSeconds)}` },
    budget !== null && { x: budget, text: `Budget, ${formatMoney(budget, currency)}` },
  );
  const bursting = frontier.filter(({ bursts }) => bursts);
  return {
    title: 'Cost and time frontier',
    caption: `The set-ups that no other beats on both cost and time, each at what it stays within in ${formatPercent(probability)} of runs. Point for details.`,
    chart: graphOf({
      x: { label: `Cost (${currency})`, scale: 'fitted' },
      y: { label: 'Makespan', unit: 'seconds' },
      layers: [
        { shape: 'threshold', ink: 'limit', points: limits },
        {
          shape: 'steps',
          ink: 'spread',
          points: frontier.map(({ cost, makespanSeconds }) => ({ x: cost, y: makespanSeconds })),
        },
        dots(
          'simulated',
          'On the frontier',
          bursting.filter(({ exact }) => exact),
        ),
        dots(
          'rough',
          'The same, from a few seeds',
          bursting.filter(({ exact }) => !exact),
        ),
        dots('baseline', 'Do not burst', [onPremise]),
        dots('violation', 'Passed over', rejected),
        { ...dots('chosen', choiceName, []), points: [{ ...pointOf(choice), text: choiceName }] },
      ],
    }),
  };
}
