import { range, sum } from 'd3-array';
import { dsvFormat } from 'd3-dsv';
import { atPlace, InputError } from '../../model/errors.ts';
import { parseNumber } from '../../model/units.ts';
import { type Arrival, DEFAULT_QUEUE } from '../../model/workload/arrival.ts';

const COLUMNS = ['job id', 'submit time', 'gap', 'input bytes', 'shuffle bytes', 'output bytes'];
const DELIMITERS = ['\t', ';', ',', ' '];
const SNIFF_CHARACTERS = 2048;
const TOTAL = /^((grand )?totals?|sum):?$/i;

/** SWIM separates columns with tabs, and has no header or totals. A spreadsheet may have changed all that. */
export function parseSwim(text: string, file: string): Arrival[] {
  const head = text.slice(0, SNIFF_CHARACTERS);
  const delimiter = DELIMITERS.find((each) => rowsOf(head, each).some(looksLikeJob));
  if (delimiter === undefined || /^\s*[[{]/.test(text)) return [];
  const columns = columnsInUse(rowsOf(head, delimiter).filter(looksLikeJob));
  const arrivals: Arrival[] = [];
  for (const [index, row] of rowsOf(text, delimiter).entries()) {
    const cells = columns.map((column) => row[column] ?? '');
    const isHeading = arrivals.length === 0 && !cells.slice(1).some(isFigure);
    const isTimelessTotal = TOTAL.test(cells[0]) && cells[1] === '';
    if (isHeading || isTimelessTotal || !cells.some(Boolean)) continue;
    arrivals.push(arrivalOf(cells, `${file}, line ${index + 1}`));
  }
  return endsInTotal(arrivals) ? arrivals.slice(0, -1) : arrivals;
}

function rowsOf(text: string, delimiter: string): string[][] {
  return dsvFormat(delimiter).parseRows(text, (row) =>
    row.map((cell) => cell.trim()).filter((cell) => cell !== '' || delimiter !== ' '),
  );
}

function isFigure(cell: string): boolean {
  return /^\d/.test(cell);
}

function looksLikeJob(cells: string[]): boolean {
  return cells.filter(Boolean).slice(1, COLUMNS.length).filter(isFigure).length === COLUMNS.length - 1;
}

/** Skips columns that no job fills. The input path, which is optional, is the next after the others. */
function columnsInUse(jobs: string[][]): number[] {
  const filled = range(jobs[0].length).filter((column) => jobs.some((cells) => cells[column]));
  return [...filled.slice(0, COLUMNS.length), filled[COLUMNS.length - 1] + 1];
}

/** Jobs may be named "sum" too, so the last row must be the only one, and add up the input of the others. */
function endsInTotal(arrivals: Arrival[]): boolean {
  const first = arrivals.findIndex(({ name }) => TOTAL.test(name));
  if (first < 1 || first !== arrivals.length - 1) return false;
  const total = sum(arrivals.slice(0, first), (job) => job.inputBytes);
  // A spreadsheet saves large figures with as few as three digits.
  return Math.abs(arrivals[first].inputBytes - total) <= total / 100;
}

function arrivalOf(cells: string[], place: string): Arrival {
  const number = (column: number): number =>
    atPlace(`${place}, ${COLUMNS[column]}`, () => {
      if (!cells[column]) throw new InputError(`is missing; a SWIM row has ${COLUMNS.join(', ')}`);
      const value = parseNumber(cells[column]);
      if (value < 0) throw new InputError('is negative');
      return value;
    });
  return {
    name: cells[0],
    place,
    submitSeconds: number(1),
    queue: DEFAULT_QUEUE,
    inputPath: cells[COLUMNS.length] || undefined,
    inputBytes: number(3),
    shuffleBytes: number(4),
    outputBytes: number(5),
  };
}
