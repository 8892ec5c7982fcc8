import { max, mean, range, sum } from 'd3-array';
import type { Layer, Section, Tip } from '../../io/report/page.ts';
import { type Form, FORMS, type Pair, PHASES } from '../../model/closed-form/estimate.ts';
import { formatDuration, formatPercent, formatSpan } from '../../model/format.ts';
import type { IterationResult } from '../../sim/result.ts';
import type { RunSummary } from '../../study/run-summary.ts';
import { FORM_NAMES } from '../views/bounds.ts';
import { PHASE_NAMES } from '../views/run.ts';
import { graphOf, present, timeAxis } from './parts.ts';

const MOST_BARS = 30;
/** With fewer bars than this, they grow no wider. */
const FEWEST_PLACES = 4;

/** Each iteration's time by phase, beside its bounds. Many iterations are averaged in runs of equal length. */
export function iterationsSection({ iterations, bounds, migration }: RunSummary): Section {
  const size = Math.ceil(iterations.length / MOST_BARS);
  const starts = range(0, iterations.length, size);
  const meansOf = <Item>(items: Item[], value: (item: Item) => number): number[] =>
    starts.map((start) => mean(items.slice(start, start + size), value)!);
  const times = (key: keyof IterationResult): number[] => meansOf(iterations, (iteration) => iteration[key]);
  const names = starts.map((start) =>
    [...new Set([start + 1, Math.min(iterations.length, start + size)])].join('–'),
  );
  const phases = PHASES.map((phase) => ({ phase, seconds: times(`${phase}Seconds`) })).filter(
    ({ seconds }) => sum(seconds) > 0,
  );
  const forms = FORMS.flatMap((form): { form: Form; lower: number[]; upper: number[] }[] => {
    const estimate = bounds?.[form];
    if (estimate?.reason !== null) return [];
    const side = (key: keyof Pair): number[] => meansOf(estimate.iterations, (pair) => pair[key]);
    return [{ form, lower: side('lowerSeconds'), upper: side('upperSeconds') }];
  });

  const [totals, migrated] = [times('seconds'), times('migratedShare')];
  const tips = names.map((name, x): Tip => ({
    title: `Iteration${size > 1 ? 's' : ''} ${name}: ${formatDuration(totals[x])}`,
    rows: present(
      ...phases.map(({ phase, seconds }) => [PHASE_NAMES[phase], formatDuration(seconds[x])]),
      ...forms.map(({ form, lower, upper }) => [FORM_NAMES[form], formatSpan(lower[x], upper[x])]),
      migration.blocks > 0 && ['Migrated at its start', formatPercent(migrated[x])],
    ),
  }));

  const unit = Math.min(1, starts.length / FEWEST_PLACES);
  const [width, gap] = [0.42 * unit, 0.1 * unit];
  const barOffset = (-forms.length * gap) / 2;
  const bars = phases.map(({ phase, seconds }, i): Layer => ({
    shape: 'bars',
    ink: phase,
    label: phase === 'reduce' ? 'Sort, reduce and write' : PHASE_NAMES[phase],
    width,
    points: seconds.map((length, x) => {
      const y = sum(phases.slice(0, i), (below) => below.seconds[x]);
      return { x: x + barOffset, y, y2: y + length, tip: tips[x] };
    }),
  }));
  const ranges = forms.map(({ form, lower, upper }, i): Layer => ({
    shape: 'ranges',
    ink: form,
    label: FORM_NAMES[form],
    points: lower.map((y, x) => ({
      x: x + barOffset + width / 2 + (i + 1) * gap,
      y,
      y2: upper[x],
      tip: tips[x],
    })),
  }));

  return {
    title: forms.length > 0 ? 'Each iteration against the bounds' : 'Each iteration',
    caption: present(
      size > 1
        ? `Each bar is the mean of ${size} iterations, by phase.`
        : 'Each bar is the simulated time, by phase.',
      forms.length > 0 &&
        'Beside it, each closed form runs from its lower bound to its upper, which may lie off the chart.',
    ).join(' '),
    chart: graphOf({
      x: { label: 'Iteration', categories: names },
      y: timeAxis('Time', max([...totals, ...forms.flatMap(({ lower }) => lower)])),
      layers: [...bars, ...ranges],
    }),
  };
}
