import { type Bounds, type Form, FORMS, type Pair, PHASES } from '../../model/closed-form/estimate.ts';
import { formatDuration, formatList } from '../../model/format.ts';
import type { Scenario } from '../../model/scenario/schema.ts';
import { table } from '../terminal/table.ts';
import { sections, wrap } from '../terminal/text.ts';
import { scenarioHeading } from './scenario.ts';

export const FORM_NAMES: Record<Form, string> = {
  hybrid: 'Hybrid model',
  aria: 'ARIA',
  guaranteed: 'Guaranteed',
};

export function boundsText(scenario: Scenario, bounds: Bounds): string {
  const estimates = FORMS.flatMap((form) =>
    bounds[form].reason === null ? [{ ...bounds[form], form }] : [],
  );
  const row = (label: string, { lowerSeconds, upperSeconds }: Pair): string[] => [
    label,
    formatDuration(lowerSeconds),
    formatDuration(upperSeconds),
  ];
  const rows = estimates.flatMap((estimate) => [
    row(FORM_NAMES[estimate.form], estimate),
    ...PHASES.filter((phase) => estimate[phase].upperSeconds > 0).map((phase) =>
      row(`  ${phase}`, estimate[phase]),
    ),
  ]);
  const notes = estimates.flatMap(({ form, notes }) =>
    notes.map((note) => wrap(`${FORM_NAMES[form]}: ${note}`)),
  );
  return sections(
    scenarioHeading(scenario),
    rows.length > 0 && table([['Makespan', 'At least', 'At most'], ...rows]),
    [...notes, ...whyNoBounds(bounds)].join('\n'),
  );
}

/** One sentence for each reason that a closed form does not apply. */
export function whyNoBounds(bounds: Record<Form, { reason: string | null }>): string[] {
  const reasons = new Set(FORMS.flatMap((form) => bounds[form].reason ?? []));
  return [...reasons].map((reason) => {
    const names = FORMS.filter((form) => bounds[form].reason === reason).map((form) => FORM_NAMES[form]);
    const subject =
      names.length === FORMS.length ? 'No closed form applies' : `${formatList(names)}: no bounds`;
    return wrap(`${subject}, because ${reason}.`);
  });
}
