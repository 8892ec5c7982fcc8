import { oneLine } from './text.ts';

/**
 * Lines up rows of cells; a header is just the first row. `align` has an `l` or `r` for each column, and
 * columns beyond it go to the right, as figures do. Cells may hold users' text.
 */
export function table(rows: readonly (readonly string[])[], align = 'l'): string {
  const safeRows = rows.map((row) => row.map(oneLine));
  const widths: number[] = [];
  for (const row of safeRows) {
    row.forEach((cell, column) => (widths[column] = Math.max(widths[column] ?? 0, cell.length)));
  }
  const pad = (cell: string, column: number): string =>
    align[column] === 'l' ? cell.padEnd(widths[column]) : cell.padStart(widths[column]);
  return safeRows.map((row) => row.map(pad).join('  ').trimEnd()).join('\n');
}

/** The first and last of many items, with null standing for those between. */
export function abridge<Item>(items: readonly Item[], most: number): (Item | null)[] {
  return items.length <= most ? [...items] : [...items.slice(0, most - 3), null, ...items.slice(-2)];
}

/** A bar filled to a share of one. */
export function bar(share: number, width: number): string {
  return '█'.repeat(Math.round(Math.min(1, Math.max(0, share)) * width)).padEnd(width, '░');
}
