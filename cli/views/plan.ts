import { formatCount, formatDuration, formatMoney, formatPercent, plural } from '../../model/format.ts';
import type { Figures, PlanResult, SetUp } from '../../study/plan/result.ts';
import { abridge, table } from '../terminal/table.ts';
import { oneLine, sections, wrap } from '../terminal/text.ts';
import { settingsText } from './coordinates.ts';

const MOST_ROWS = 30;
const MOST_REJECTED = 5;

export function planText(result: PlanResult): string {
  const evidence = evidenceRows(result).map(([label, text]) => [`  ${label}`, text]);
  const frontier = abridge(frontierRows(result), MOST_ROWS).map((row) => row ?? ['...']);
  return sections(
    `${oneLine(result.name)}\n${wrap(questionText(result))}`,
    `${verdictText(result)}\n${table(evidence, 'll')}`,
    abridge(result.rejected, MOST_REJECTED)
      .map((setUp) => (setUp ? wrap(rejectionText(setUp)) : '...'))
      .join('\n'),
    result.frontier.length > 0 &&
      `Cost and time frontier\n${table(frontier, `${'l'.repeat(result.axes.length)}rrl`)}`,
    wrap(effortText(result)),
  );
}

export function questionText({
  objective,
  deadlineSeconds,
  budget,
  currency,
  probability,
}: PlanResult): string {
  const limits = [
    deadlineSeconds !== null && ` within ${formatDuration(deadlineSeconds)}`,
    budget !== null && ` for at most ${formatMoney(budget, currency)}`,
  ].filter(Boolean);
  const question = `The ${objective} set-up that finishes${limits.join('')} in ${formatPercent(probability)} of runs`;
  return limits.length > 0 ? question : `${question} (add --deadline or --budget to ask for more)`;
}

export function verdictText({ best, nearest }: PlanResult): string {
  return best ? `Best: ${setUpName(best)}` : `No set-up qualifies.\nNearest: ${setUpName(nearest!)}`;
}

/** How the best or the nearest set-up did in the search and on fresh seeds, beside not bursting. */
export function evidenceRows({ best, nearest, onPremise, currency, probability }: PlanResult): string[][] {
  const setUp = (best ?? nearest)!;
  const figures = ({ makespanSeconds, cost }: Figures, exact = true): string =>
    makespanSeconds === null
      ? 'too many runs fail'
      : `${exact ? '' : '≥ '}${formatDuration(makespanSeconds)} for ${formatMoney(cost!, currency)}`;
  const rows = [[`In ${formatPercent(probability)} of ${plural(setUp.runs, 'run')}`, figures(setUp)]];
  if (setUp.confirmation) {
    const { met, runs } = setUp.confirmation;
    const [low, high] = met.ci95.map(formatPercent);
    rows.push(
      [`On ${plural(runs, 'fresh seed')}`, figures(setUp.confirmation)],
      ['', `${formatCount(met.count)} met the goal: a probability of ${low} to ${high}`],
    );
  }
  if (setUp.bursts) rows.push(['Without bursting', figures(onPremise, onPremise.exact)]);
  return rows;
}

export function setUpName(setUp: SetUp): string {
  return `${setUp.bursts ? '' : 'do not burst '}${settingsText(setUp)}`.trim();
}

export function rejectionText(setUp: SetUp): string {
  const { met, runs } = setUp.confirmation!;
  const tally = `${formatCount(met.count)} of ${plural(runs, 'fresh seed')}`;
  return `Passed over: ${setUpName(setUp)} passed the search, but met the goal on only ${tally}.`;
}

/** With a header. */
export function frontierRows({ frontier, axes, best, rejected, currency }: PlanResult): string[][] {
  const names = axes.map(({ path }) => path.split('.').at(-1)!);
  const headings = new Set(names).size === names.length ? names : axes.map(({ path }) => path);
  const rows = frontier.map((setUp) => {
    const atLeast = (text: string): string => (setUp.exact ? text : `≥ ${text}`);
    const isThis = (other: SetUp | null): boolean => other !== null && setUpName(other) === setUpName(setUp);
    const tags = [
      !setUp.bursts && 'do not burst',
      isThis(best) && 'best',
      rejected.some(isThis) && 'passed over',
    ];
    return [
      ...axes.map(({ path }) => setUp.labels[path] ?? '-'),
      setUp.bursts ? atLeast(formatMoney(setUp.cost!, currency)) : formatMoney(0, currency),
      atLeast(formatDuration(setUp.makespanSeconds!)),
      tags.filter(Boolean).join(', '),
    ];
  });
  return [[...headings, 'Cost', 'Time', ''], ...rows];
}

export function effortText({ search, frontier }: PlanResult): string {
  const { setUps, runs, runsPerSetUp, prunedByBounds } = search;
  return [
    `Weighed ${plural(setUps, 'set-up')} on ${plural(runsPerSetUp, 'seed')} in ${plural(runs, 'run')}.`,
    prunedByBounds > 0 && `The guaranteed bounds alone ruled out ${formatCount(prunedByBounds)}.`,
    frontier.some(({ exact }) => !exact) &&
      'A figure marked ≥ rests on a few seeds; --exhaustive runs them all.',
  ]
    .filter(Boolean)
    .join(' ');
}
