import { formatCount, formatDuration, formatMoney, formatPercent, plural } from '../../model/format.ts';
import type { Figures, PlanResult, SetUp } from '../../study/plan/result.ts';
import { abridge, table } from '../terminal/table.ts';
import { oneLine, sections, wrap } from '../terminal/text.ts';
import { settingsText } from './coordinates.ts';

const MOST_ROWS = 30;
const MOST_REJECTED = 5;

export function planText(result: PlanResult): string {
  return sections(
    `${oneLine(result.name)}\n${wrap(questionText(result))}`,
    answerText(result),
    abridge(result.rejected, MOST_REJECTED)
      .map((setUp) => (setUp ? wrap(rejectionText(setUp)) : '...'))
      .join('\n'),
    result.frontier.length > 0 && frontierText(result),
    wrap(effortText(result)),
  );
}

function questionText({ objective, deadlineSeconds, budget, currency, probability }: PlanResult): string {
  const limits = [
    deadlineSeconds !== null && ` within ${formatDuration(deadlineSeconds)}`,
    budget !== null && ` for at most ${formatMoney(budget, currency)}`,
  ].filter(Boolean);
  const question = `The ${objective} set-up that finishes${limits.join('')} in ${formatPercent(probability)} of runs`;
  return limits.length > 0 ? question : `${question} (add --deadline or --budget to ask for more)`;
}

function answerText(result: PlanResult): string {
  const { best, nearest, onPremise, currency, probability } = result;
  const setUp = (best ?? nearest)!;
  const figures = ({ makespanSeconds, cost }: Figures, exact = true): string =>
    makespanSeconds === null
      ? 'too many runs fail'
      : `${exact ? '' : '≥ '}${formatDuration(makespanSeconds)} and ${formatMoney(cost!, currency)}`;
  const rows = [[`  In ${formatPercent(probability)} of ${plural(setUp.runs, 'run')}`, figures(setUp)]];
  if (setUp.confirmation) {
    const { met, runs } = setUp.confirmation;
    const [low, high] = met.ci95.map(formatPercent);
    rows.push(
      [`  On ${plural(runs, 'fresh seed')}`, figures(setUp.confirmation)],
      ['', `${formatCount(met.count)} met the goal, so its odds are ${low} to ${high}`],
    );
  }
  if (setUp.bursts) rows.push(['  Without bursting', figures(onPremise, onPremise.exact)]);
  return `${best ? 'Best' : 'No set-up qualifies. Nearest'}: ${nameOf(setUp)}\n${table(rows, 'll')}`;
}

function nameOf(setUp: SetUp): string {
  return `${setUp.bursts ? '' : 'do not burst '}${settingsText(setUp)}`.trim();
}

function rejectionText(setUp: SetUp): string {
  const { met, runs } = setUp.confirmation!;
  const tally = `${formatCount(met.count)} of ${plural(runs, 'fresh seed')}`;
  return `Passed over: ${nameOf(setUp)} passed the search, but met the goal on only ${tally}.`;
}

function frontierText({ frontier, axes, best, currency }: PlanResult): string {
  const names = axes.map(({ path }) => path.split('.').at(-1)!);
  const headings = new Set(names).size === names.length ? names : axes.map(({ path }) => path);
  const rows = frontier.map((setUp) => {
    const atLeast = (text: string): string => (setUp.exact ? text : `≥ ${text}`);
    return [
      ...axes.map(({ path }) => setUp.labels[path] ?? '-'),
      setUp.bursts ? atLeast(formatMoney(setUp.cost!, currency)) : formatMoney(0, currency),
      atLeast(formatDuration(setUp.makespanSeconds!)),
      [!setUp.bursts && 'do not burst', best && nameOf(best) === nameOf(setUp) && 'best']
        .filter(Boolean)
        .join(', '),
    ];
  });
  const shown = abridge(rows, MOST_ROWS).map((row) => row ?? ['...']);
  return `Cost and time frontier\n${table([[...headings, 'Cost', 'Time'], ...shown], `${'l'.repeat(axes.length)}rrl`)}`;
}

function effortText({ search, frontier }: PlanResult): string {
  const { setUps, runs, runsPerSetUp, prunedByBounds } = search;
  return [
    `Weighed ${plural(setUps, 'set-up')} on ${plural(runsPerSetUp, 'seed')} in ${plural(runs, 'run')}.`,
    prunedByBounds > 0 && `The guaranteed bounds alone ruled out ${formatCount(prunedByBounds)}.`,
    frontier.some(({ exact }) => !exact) &&
      'A figure marked ≥ rests on the slowest few seeds; --exhaustive runs them all.',
  ]
    .filter(Boolean)
    .join(' ');
}
