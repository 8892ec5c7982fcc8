import { type Form, FORMS, PHASES } from '../../model/closed-form/estimate.ts';
import { formatCount, formatDuration, formatPercent, plural } from '../../model/format.ts';
import type { Scenario } from '../../model/scenario/schema.ts';
import type { Score, Violation } from '../../study/validate/score.ts';
import type { FormScore, Validation } from '../../study/validate/validate.ts';
import { abridge, table } from '../terminal/table.ts';
import { oneLine, sections, wrap } from '../terminal/text.ts';
import { FORM_NAMES, whyNoBounds } from './bounds.ts';
import { scenarioHeading } from './scenario.ts';

const MOST_ITERATIONS = 8;
const MOST_LISTED = 3;

export const LEGEND =
  'Inside is the share of runs between the two bounds. Error is the mean distance of their midpoint from the ' +
  'simulated time, and width is their distance apart, both as shares of that time.';

export function validationText(scenario: Scenario, validation: Validation): string {
  const scored = scoredForms(validation).length > 0;
  return sections(
    scenarioHeading(scenario),
    scored && table(summaryRows(validation)),
    scored && table(detailRows(validation, MOST_ITERATIONS)),
    scored && wrap(LEGEND),
    whyNoBounds(validation).join('\n'),
    ...findings(validation).map((lines) => lines.join('\n  ')),
  );
}

export type Scored = [Form, FormScore];

export function scoredForms(validation: Validation): Scored[] {
  return FORMS.flatMap((form): Scored[] => {
    const score = validation[form];
    return score.reason === null ? [[form, score]] : [];
  });
}

function cells({ withinShare, meanErrorPercent, widthPercent }: Score): string[] {
  const percent = (value: number | null): string => (value === null ? '-' : formatPercent(value / 100));
  return [formatPercent(withinShare), percent(meanErrorPercent), percent(widthPercent)];
}

export function summaryRows(validation: Validation): string[][] {
  return [
    [plural(validation.runs, 'run'), 'At least', 'Simulated', 'At most', 'Inside', 'Error', 'Width'],
    ...scoredForms(validation).map(([form, score]) => [
      FORM_NAMES[form],
      ...[score.lowerSeconds, score.simulatedSeconds, score.upperSeconds].map(formatDuration),
      ...cells(score),
    ]),
  ];
}

/** Two rows of headings, then the phases and the iterations. */
export function detailRows(validation: Validation, mostIterations: number): string[][] {
  const scored = scoredForms(validation);
  const row = (label: string, pick: (score: FormScore) => Score): string[] => [
    label,
    ...scored.flatMap(([, score]) => cells(pick(score))),
  ];
  const iterations = abridge([...scored[0][1].iterations.keys()], mostIterations);
  return [
    ['', ...scored.flatMap(([form]) => [form, '', ''])],
    ['', ...scored.flatMap(() => ['inside', 'error', 'width'])],
    ...PHASES.map((phase) => row(phase, (score) => score[phase])),
    ...iterations.map((i) =>
      i === null ? ['...'] : row(`iteration ${i + 1}`, (score) => score.iterations[i]),
    ),
  ];
}

/** Each finding is a sentence, and then its first few cases. */
export function findings(validation: Validation): string[][] {
  const { runs, failedRuns, breaches } = validation;
  const ofRuns = (count: number): string => `${formatCount(count)} of ${plural(runs, 'run')}`;
  const broken = scoredForms(validation)
    .filter(([, { violations }]) => violations.length > 0)
    .map(([form, { violations }]) => [
      `${FORM_NAMES[form]}: broken in ${ofRuns(violations.length)}.`,
      ...violations.slice(0, MOST_LISTED).map(violationLine),
    ]);
  const audit = [
    breaches.length === 0 ? `Every invariant held in ${plural(runs, 'run')}.` : 'Invariants were broken.',
    ...breaches
      .slice(0, 2 * MOST_LISTED)
      .map(({ seed, invariant, message }) => `--seed ${seed}: ${invariant}: ${oneLine(message)}`),
  ];
  return [...broken, ...(failedRuns > 0 ? [[`${ofRuns(failedRuns)} ended in a failure.`]] : []), audit];
}

function violationLine({ seed, side, simulatedSeconds, boundSeconds, term, iteration }: Violation): string {
  const distance = formatDuration(Math.abs(simulatedSeconds - boundSeconds));
  const where = iteration === null ? '' : `, most in iteration ${iteration}`;
  return `--seed ${seed}: ${distance} ${side === 'lower' ? 'below' : 'above'}; ${term}${where}`;
}
