import { dsvFormat } from 'd3-dsv';
import { atPlace, InputError } from '../../model/errors.ts';
import { parseNumber } from '../../model/units.ts';
import { type Arrival, DEFAULT_QUEUE } from '../../model/workload/arrival.ts';

const COLUMNS = ['job id', 'submit time', 'gap', 'input bytes', 'shuffle bytes', 'output bytes'];
const ROW = /^.+?([\t;, ])(?: *"?\d[\d.,e+]{0,24}?"? *\1){4} *"?\d/im;

/** SWIM separates columns with tabs, and has no header. A spreadsheet may have changed both. */
export function parseSwim(text: string, file: string): Arrival[] {
  const delimiter = ROW.exec(text.slice(0, 2048))?.[1];
  if (delimiter === undefined || /^\s*[[{<]/.test(text)) return [];
  const arrivals: Arrival[] = [];
  for (const [index, row] of dsvFormat(delimiter).parseRows(text).entries()) {
    const cells = row.map((cell) => cell.trim()).filter((cell) => cell !== '' || delimiter !== ' ');
    const isHeading = arrivals.length === 0 && !cells.slice(1).some((cell) => /^\d/.test(cell));
    if (!isHeading && cells.some(Boolean)) arrivals.push(arrivalOf(cells, `${file}, line ${index + 1}`));
  }
  return arrivals;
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
