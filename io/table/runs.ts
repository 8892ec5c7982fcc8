import { atPlace, InputError } from '../../model/errors.ts';
import { formatList, quoted } from '../../model/format.ts';
import type { Overrides } from '../../model/scenario/overrides.ts';
import type { MeasuredRun, RunConditions } from '../../study/fit/runs.ts';
import { parseValue } from '../scenario/yaml.ts';
import { type Column, columnKey, readTable, type Row, type Table } from './read.ts';

export interface RunTable {
  runs: MeasuredRun[];
  /** The rows without a runtime. */
  unmeasured: RunConditions[];
  /** The headers of the columns that set nothing. */
  ignored: string[];
}

export interface RunTableOptions {
  /** By header: the field that the column sets, or `runtime`. */
  columns?: Record<string, string>;
  /** By header: only rows with this text there are read. */
  where?: Record<string, string>;
}

const RUNTIME = 'runtime';
const HEADERS: Record<string, string[]> = {
  [RUNTIME]: [RUNTIME, 'actual', 'measured', 'time', 'makespan', 'duration', 'elapsed', 'seconds'],
  'onPremise.vms': ['onPremise.vms', 'on-premise', 'nodes', 'vms', 'workers', 'p'],
  'offPremise.vms': ['offPremise.vms', 'off-premise', 'cloud vms', 'rented vms'],
  'link.bandwidth': ['link.bandwidth', 'link', 'bandwidth'],
  'workload.input': ['workload.input', 'input', 'input size', 'size', 'W'],
  'workload.iterations': ['workload.iterations', 'iterations'],
};
const PATH = /^(onPremise|offPremise|link|hdfs|scheduler|runtime|workload|faults)\.\S+$/;
const APPLICATION = ['app', 'application', 'benchmark', 'workload', 'job'];
const BARE_NUMBER = /^[+-]?[\d.,'’\s]+(e[+-]?\d+)?$/i;

/** The scenario field that a column's name stands for, or `runtime`. */
export function fieldNamed(name: string): string | undefined {
  const known = Object.entries(HEADERS).find(([, names]) => names.map(columnKey).includes(columnKey(name)));
  return known?.[0] ?? (PATH.test(name) ? name : undefined);
}

/** Reads a table with one run in each row: its runtime, and the settings in which it differs from the others. */
export function readRuns(file: string, { columns = {}, where = {} }: RunTableOptions = {}): RunTable {
  const table = readTable(file);
  const fields = assignColumns(table, columns);
  const runtime = fields.get(RUNTIME) ?? table.require(...HEADERS[RUNTIME]);
  fields.delete(RUNTIME);
  const filters = Object.keys(where).map((header) => table.require(header));
  const used = [runtime, ...fields.values(), ...filters];
  const ignored = table.columns.filter((column) => !used.includes(column));
  const rows = Object.values(where).reduce(
    (kept, text, i) => select(table, kept, filters[i], text),
    table.rows,
  );
  refuseMixedApplications(table, rows, ignored);

  const result: RunTable = { runs: [], unmeasured: [], ignored: ignored.map(({ header }) => header) };
  for (const row of rows) {
    const setup = { settings: settingsOf(table, row, fields), place: `${file}:${row.line}` };
    if (table.text(row, runtime) === '') result.unmeasured.push(setup);
    else result.runs.push({ ...setup, seconds: table.quantity(row, runtime, 'duration') });
  }
  if (result.runs.length === 0)
    throw new InputError(`${file}: no row has a runtime in ${quoted(runtime.header)}`);
  return result;
}

/** A column that the user assigns wins over one that has a known name. */
function assignColumns(table: Table, given: Record<string, string>): Map<string, Column> {
  const assigned = new Map(
    Object.entries(given).map(([header, field]) => [fieldNamed(field) ?? field, table.require(header)]),
  );
  const fields = new Map(assigned);
  for (const column of table.columns) {
    const field = fieldNamed(column.name);
    if (field === undefined || assigned.has(field) || [...assigned.values()].includes(column)) continue;
    const rival = fields.get(field);
    if (rival) {
      const both = `${quoted(rival.header)} and ${quoted(column.header)} may both mean ${field}`;
      throw new InputError(
        `${table.file}: ${both}: choose one with --column ${quoted(`${rival.header}=${field}`)}`,
      );
    }
    fields.set(field, column);
  }
  return fields;
}

function select(table: Table, rows: Row[], column: Column, text: string): Row[] {
  const kept = rows.filter((row) => table.text(row, column).toLowerCase() === text.toLowerCase());
  if (kept.length > 0) return kept;
  const found = `it has ${listed(textsOf(table, rows, column))}`;
  throw new InputError(`${table.file}: no row has ${quoted(text)} in ${quoted(column.header)}; ${found}`);
}

/** One model cannot describe two programs, and fitting it to both would give a wrong answer in silence. */
function refuseMixedApplications(table: Table, rows: Row[], ignored: Column[]): void {
  for (const column of ignored.filter(({ name }) => APPLICATION.includes(columnKey(name)))) {
    const names = textsOf(table, rows, column);
    // A name of its own in every row is an identifier.
    if (names.length < 2 || names.length === rows.length) continue;
    const choice = `--where ${quoted(`${column.header}=${names[0]}`)}`;
    throw new InputError(`${table.file}: holds runs of ${listed(names)}: choose one, as with ${choice}`);
  }
}

/** An empty cell leaves the scenario's own value. */
function settingsOf(table: Table, row: Row, fields: Map<string, Column>): Overrides {
  const filled = [...fields].filter(([, column]) => table.text(row, column) !== '');
  return Object.fromEntries(filled.map(([field, column]) => [field, valueOf(table, row, column)]));
}

function valueOf(table: Table, row: Row, column: Column): unknown {
  const text = table.text(row, column);
  if (BARE_NUMBER.test(text)) {
    const number = table.number(row, column);
    return column.unit === undefined ? number : `${number} ${column.unit}`;
  }
  return atPlace(table.placeOf(row, column), () => parseValue(text));
}

function textsOf(table: Table, rows: Row[], column: Column): string[] {
  return [...new Set(rows.map((row) => table.text(row, column)))];
}

function listed(texts: string[]): string {
  return formatList(texts.slice(0, 10).map(quoted));
}
