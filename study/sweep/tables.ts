import { FORMS } from '../../model/closed-form/estimate.ts';
import type { Summary } from '../statistics.ts';
import type { RunRecord, SweepPoint, SweepResult, Unit } from './result.ts';
import type { Measures } from './tally.ts';

/** One line of a tidy table: flat, with the unit in each column's name. */
export type Row = Record<string, string | number | boolean | null>;

export type RunRow = Row & Measures & { point: number };

type Fields = Pick<SweepResult, 'axes' | 'draws'>;

export function runRow({ axes, draws }: Fields, point: number, values: object, record: RunRecord): RunRow {
  const { run, seed, drawn, ...measures } = record;
  return { point, run, ...columns(axes, values), ...columns(draws, drawn), seed, ...measures };
}

/** All rows of a sweep have the same columns. */
export function pointRows({ axes, points }: SweepResult): Row[] {
  return points.map((point, index) => ({
    point: index,
    ...columns(axes, point.values),
    runs: point.runs,
    failedRuns: point.failedRuns,
    ...summaryColumns(point.makespanSeconds, 'Seconds'),
    ...(point.cost && summaryColumns(point.cost, 'Cost')),
    ...(point.onTime && { onTimeShare: point.onTime.share }),
    ...(point.precisionMet !== null && { precisionMet: point.precisionMet }),
    ...(point.onPremise && { onPremiseMeanSeconds: point.onPremise.makespanSeconds.mean }),
    ...boundColumns(point),
  }));
}

function columns(fields: readonly { path: string; unit: Unit }[], values: object): Row {
  const row: Row = {};
  for (const { path, unit } of fields) {
    const value = Reflect.get(values, path);
    const name = unit === null ? path : path + unit[0].toUpperCase() + unit.slice(1);
    row[name] = typeof value === 'object' && value !== null ? JSON.stringify(value) : value;
  }
  return row;
}

function summaryColumns({ ci95, ...figures }: Summary, suffix: string): Row {
  const all = { ...figures, ci95Low: ci95?.[0] ?? null, ci95High: ci95?.[1] ?? null };
  return Object.fromEntries(Object.entries(all).map(([name, value]) => [name + suffix, value]));
}

function boundColumns({ bounds }: SweepPoint): Row {
  if (bounds === null) return {};
  return Object.fromEntries(
    FORMS.flatMap((form) => [
      [`${form}LowerSeconds`, bounds[form].lowerSeconds],
      [`${form}UpperSeconds`, bounds[form].upperSeconds],
    ]),
  );
}
