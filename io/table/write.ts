import { csvFormatRow } from 'd3-dsv';

export type CsvValue = string | number | boolean | null | undefined;

/** One line of CSV. Text that a spreadsheet would run as a formula gets a leading apostrophe. */
export function csvLine(values: readonly CsvValue[]): string {
  const cells = values.map((value) =>
    typeof value === 'string' && /^\s*[=+\-@]|^[\t\r]/.test(value) ? `'${value}` : String(value ?? ''),
  );
  return `${csvFormatRow(cells)}\n`;
}

/** A whole table, with a column for each key of any row. */
export function csvText(rows: readonly Record<string, CsvValue>[]): string {
  const columns = [...new Set(rows.flatMap((row) => Object.keys(row)))];
  return csvLine(columns) + rows.map((row) => csvLine(columns.map((column) => row[column]))).join('');
}
