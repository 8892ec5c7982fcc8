import { atPlace, InputError } from '../../model/errors.ts';
import { formatList } from '../../model/format.ts';
import { type Dimension, isUnit, parseNumber, parseQuantity } from '../../model/units.ts';
import { readText } from '../read-text.ts';
import { findGrid, type Grid, type Row } from './grid.ts';

export type { Row };

export interface Column {
  index: number;
  /** As written: `Link bandwidth (Mbps)`. */
  header: string;
  /** Without its unit: `Link bandwidth`. */
  name: string;
  unit: string | undefined;
}

const LIMIT_MIB = 4;
const DIGITS = /\d[\d.,'’\s]*\d/;
const SURE_DECIMAL_COMMA = /^(0,\d+|\d+,(\d{1,2}|\d{4,})|\d{4,},\d+|[\d.]+\.\d{3},\d+)$/;
const SURE_DECIMAL_POINT = /^(0\.\d+|\d+\.(\d{1,2}|\d{4,})|\d{4,}\.\d+|[\d,]+,\d{3}\.\d+)$/;

/** Reads a table of figures as a spreadsheet saves it, with commas, semicolons or tabs between cells. */
export function readTable(file: string): Table {
  return parseTable(readText(file, LIMIT_MIB), file);
}

export function parseTable(text: string, file: string): Table {
  const grid = findGrid(text);
  if (grid) return new Table(file, grid);
  throw new InputError(`${file}: holds no table: it needs a row of column names, with rows of figures below`);
}

/** Each method that reads a cell throws an InputError with the cell's line and column. */
export class Table {
  readonly columns: Column[];
  /** The rows below the header, without blank ones. */
  readonly rows: Row[];
  private readonly headerLine: number;
  /** Undefined where the table does not show which it uses. */
  private readonly decimalMark: ',' | '.' | undefined;
  private readonly delimiter: string;

  constructor(
    readonly file: string,
    { header, rows, delimiter }: Grid,
  ) {
    this.columns = header.cells.flatMap((text, index) =>
      text ? [{ index, header: text, ...splitUnit(text.normalize('NFKC')) }] : [],
    );
    this.rows = rows;
    this.headerLine = header.line;
    this.delimiter = delimiter;
    const shows = (mark: RegExp): boolean =>
      rows.some(({ cells }) => cells.some((cell) => mark.test(DIGITS.exec(cell)?.[0] ?? '')));
    const [comma, point] = [shows(SURE_DECIMAL_COMMA), shows(SURE_DECIMAL_POINT)];
    this.decimalMark = comma === point ? undefined : comma ? ',' : '.';
    const overlong = rows.find(({ cells }) => cells.slice(header.cells.length).some(Boolean));
    if (overlong) {
      const cause = `has more cells than the header's ${header.cells.length}`;
      throw new InputError(
        `${file}:${overlong.line}: ${cause}: put quotes around a cell with "${delimiter}" in it`,
      );
    }
  }

  /** The column with one of these names, whatever its case, spacing, punctuation and unit. */
  find(...names: string[]): Column | undefined {
    const keys = names.map(columnKey);
    const found = this.columns.filter(
      ({ name, header }) => keys.includes(columnKey(name)) || keys.includes(columnKey(header)),
    );
    if (found.length < 2) return found[0];
    throw new InputError(`${this.file}:${this.headerLine}: ${headersOf(found)} mean the same: keep one`);
  }

  require(...names: string[]): Column {
    const column = this.find(...names);
    if (column) return column;
    const wanted = formatList(names, 'or');
    throw new InputError(
      `${this.file}:${this.headerLine}: needs a column named ${wanted}; it has ${headersOf(this.columns)}`,
    );
  }

  /** Empty for a blank cell. */
  text(row: Row, column: Column): string {
    return row.cells[column.index] ?? '';
  }

  number(row: Row, column: Column): number {
    return this.read(row, column, (text) => parseNumber(text));
  }

  /** In bytes, bytes per second or seconds. A unit in the cell wins over one in the header. */
  quantity(row: Row, column: Column, dimension: Dimension): number {
    return this.read(row, column, (text) =>
      parseQuantity(/^[^:]*[\d.]$/.test(text) ? `${text} ${column.unit ?? ''}` : text, dimension),
    );
  }

  placeOf(row: Row, column: Column): string {
    return `${this.file}:${row.line}: column ${column.index + 1} (${column.header})`;
  }

  errorAt(row: Row, column: Column, cause: string): InputError {
    return new InputError(`${this.placeOf(row, column)}: ${cause}`);
  }

  private read(row: Row, column: Column, parse: (text: string) => number): number {
    const text = this.text(row, column);
    if (text === '') throw this.errorAt(row, column, 'is empty');
    return atPlace(this.placeOf(row, column), () =>
      parse(text.replace(DIGITS, (digits) => this.withDecimalPoint(digits))),
    );
  }

  /** `1.234` and `1,234` mean what the table's other cells show them to mean. */
  private withDecimalPoint(written: string): string {
    const digits = written.replace(/['’\s](?=\d{3}(?!\d))/g, '');
    const groupedByPoints = /^[1-9]\d{0,2}(\.\d{3})+(,\d+)?$/.test(digits);
    if (this.decimalMark === ',')
      return (groupedByPoints ? digits.replaceAll('.', '') : digits).replace(',', '.');
    if (this.decimalMark === '.')
      return /^[1-9]\d{0,2},\d{3}$/.test(digits) ? digits.replace(',', '') : digits;
    if (groupedByPoints && this.delimiter === ';') {
      throw new InputError(
        `"${written}" can be read in two ways: write ${digits.replaceAll('.', '')} or ${digits}0`,
      );
    }
    return digits;
  }
}

/** What is left of a name without case, spacing and punctuation. */
export function columnKey(name: string): string {
  return name.toLowerCase().replace(/[\s_.\-/()[\]]/g, '');
}

/** `Time (s)`, `time [s]`, `time_s`, `timeSeconds` and `Time in s` are all `time` in seconds. */
function splitUnit(header: string): { name: string; unit: string | undefined } {
  const forms = [
    /^(.+?)\s*[([]\s*(?:in )?([^()[\]]+?)\s*[)\]]$/s,
    /^(.+?)(?: in |[\s_,/]+)([^\s_]+)$/s,
    /^(.+[a-z])([A-Z][a-z]{2,})$/,
  ];
  if (header.length > 1 && isUnit(header)) return { name: header, unit: header };
  for (const form of header.length < 200 ? forms : []) {
    const [, name, unit] = form.exec(header) ?? [];
    if (unit !== undefined && isUnit(unit)) return { name, unit };
  }
  return { name: header, unit: undefined };
}

function headersOf(columns: Column[]): string {
  return formatList(columns.slice(0, 20).map(({ header }) => `"${header}"`));
}
