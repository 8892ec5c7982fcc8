import { greatest } from 'd3-array';
import { dsvFormat } from 'd3-dsv';
import { isUnit } from '../../model/units.ts';

export interface Row {
  /** Where the row starts in the file, from 1. */
  line: number;
  cells: string[];
}

export interface Grid {
  delimiter: string;
  header: Row;
  rows: Row[];
}

/** How far down the header may be, below titles and notes. */
const MOST_ROWS_ABOVE = 50;
const FIGURE =
  /^[+-]?[.,]?\d[\d.,_'’\s]*(?:e[+-]?\d+)?\D{0,16}$|^\d+(?::\d\d){1,2}$|^(?:\d+ ?[a-z]+ ?){2,3}$/i;

/** The header and the rows below it, under the delimiter that makes the largest table of figures. */
export function findGrid(text: string): Grid | undefined {
  const grids = [',', ';', '\t'].flatMap((delimiter) => {
    const rows = text.includes(delimiter) ? splitRows(text, delimiter) : [];
    return rows
      .slice(0, MOST_ROWS_ABOVE)
      .map((_, at) => ({ delimiter, rows, at, size: sizeBelow(rows, at) }));
  });
  const best = greatest(grids, ({ size }) => size);
  if (!best?.size) return undefined;
  return {
    delimiter: best.delimiter,
    header: headerAt(best.rows, best.at),
    rows: best.rows.slice(best.at + 1),
  };
}

/** A row of units alone belongs with the row of names above it. */
function headerAt(rows: Row[], at: number): Row {
  const [names, header] = [rows[at - 1], rows[at]];
  const units = header.cells.map((cell) => cell.replace(/^[([](.*)[)\]]$/, '$1').replace(/^-$/, ''));
  if (!names || !units.every((unit, index) => unit === '' || (isUnit(unit) && names.cells[index])))
    return header;
  return {
    ...names,
    cells: names.cells.map((name, index) => (units[index] ? `${name} (${units[index]})` : name)),
  };
}

function splitRows(text: string, delimiter: string): Row[] {
  let nextLine = 1;
  const rows: Row[] = [];
  dsvFormat(delimiter).parseRows(text, (written) => {
    const line = nextLine++;
    for (const cell of written) if (cell.includes('\n')) nextLine += cell.split('\n').length - 1;
    const cells = written.map((cell) => cell.trim());
    if (cells.some(Boolean) && !cells[0].startsWith('# ')) rows.push({ line, cells });
    return null;
  });
  return rows;
}

/** How many cells a header would have over the unbroken run of figures below it; 0 if it is no header. */
function sizeBelow(rows: Row[], at: number): number {
  const width = headerAt(rows, at).cells.filter(Boolean).length;
  if (width < 2 || hasFigure(rows[at])) return 0;
  const below = rows.slice(at + 1, at + 1 + MOST_ROWS_ABOVE);
  const end = below.findIndex((row) => !hasFigure(row));
  return width * (end < 0 ? below.length : end);
}

function hasFigure({ cells }: Row): boolean {
  return cells.some((cell) => cell.length < 64 && FIGURE.test(cell));
}
