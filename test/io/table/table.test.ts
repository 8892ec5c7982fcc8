import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseTable, readTable } from '../../../io/table/read.ts';
import { csvLine, csvText } from '../../../io/table/write.ts';
import { InputError } from '../../../model/errors.ts';
import { scratch } from '../../scratch.ts';

function runsOf(table) {
  const [vms, runtime] = [table.require('vms'), table.require('runtime')];
  return table.rows.map((row) => [table.number(row, vms), table.quantity(row, runtime, 'duration')]);
}

const read = (text) => runsOf(parseTable(text, 'runs.csv'));

test.each([
  ['nothing odd', 'vms,runtime_s\n3,1234.5\n12,90\n'],
  ['a byte order mark and CRLF', '\ufeffvms,runtime_s\r\n3,1234.5\r\n12,90'],
  ['semicolons and decimal commas', 'vms;runtime (s)\n3;1234,5\n12;90\n'],
  ['points between thousands', 'vms;runtime (s)\n3;1.234,5\n12;90\n'],
  ['commas between thousands', 'vms,runtime [s]\n3,"1,234.5"\n12,90\n'],
  ['spaces between thousands', 'vms;runtime in s\n3;1\u202f234,5\n12;90\n'],
  ['tabs', 'vms\truntimeSeconds\n3\t1234.5\n12\t90\n'],
  ['blank rows and columns', '\n,,\n,vms,runtime_s,\n\n,3,1234.5,\n,,,\n,12,90,\n\n'],
  ['titles', 'Runs, 2026\nExported by,Operations\nRows,2\n\nvms,runtime_s,note\n3,1234.5,\n12,90,ok\n'],
  ["Excel's separator line", 'sep=;\nvms;runtime_s\n3;1234,5\n12;90\n'],
  ['other case and spacing', ' VMs , Run Time (Sec) \n 3 , 1234.5 \n12,90\n'],
  ['a row of units', 'vms,runtime\n,[s]\n3,1234.5\n12,90\n'],
  ['full-width brackets', 'vms,runtime（s）\n3,1234.5\n12,90\n'],
  ['units in the cells', 'vms,runtime (h)\n3,0:20:34.5\n12,1.5 min\n'],
])('A table with %s gives the same figures', (_, text) => {
  expect(runsOf(readTable(`${scratch({ 'runs.csv': text })}/runs.csv`))).toEqual([
    [3, 1234.5],
    [12, 90],
  ]);
});

test('Three digits after a mark mean what the other cells show', () => {
  expect(read('vms;runtime_s\n3;1,234\n3;0,5').map(([, seconds]) => seconds)).toEqual([1.234, 0.5]);
  expect(read('vms;runtime_s\n3;1.234\n3;0,5').map(([, seconds]) => seconds)).toEqual([1234, 0.5]);
  expect(read('vms,runtime_s\n3,"1,234"\n3,0.5').map(([, seconds]) => seconds)).toEqual([1234, 0.5]);
});

test.each([
  ['vms;runtime_s\n3;1,234', 'runs.csv:2: column 2 (runtime_s): "1,234 s" can be read in two ways'],
  ['vms;runtime_s\n3;1.234', 'runs.csv:2: column 2 (runtime_s): "1.234" can be read in two ways'],
  ['vms,runtime_s\n3,12,5', "runs.csv:2: has more cells than the header's 2"],
  ['vms,runtime_s,note\n3,1,"two\nlines"\n\n4,,', 'runs.csv:5: column 2 (runtime_s): is empty'],
  ['vms,runtime_s\n3,1\nTotal,1', 'runs.csv:3: column 1 (vms): "Total" is not a number'],
  ['vms,time\n3,1', 'runs.csv:1: needs a column named runtime; it has "vms" and "time"'],
  ['vms,runtime_s,Runtime (min)\n3,60,1', 'mean the same: keep one'],
  ['3,1\n4,2', 'holds no table'],
])('The table %j is refused with its place and cause', (text, message) => {
  expect(() => read(text)).toThrow(message);
});

test('Any text gives finite figures or an InputError', () => {
  const pieces = fc.constantFrom(
    ',',
    ';',
    '\t',
    '\n',
    '\r',
    '"',
    '.',
    '1',
    '234',
    ' ',
    's',
    '-',
    'vms',
    'runtime_s',
  );
  fc.assert(
    fc.property(
      fc.constantFrom('', 'vms,runtime_s\n', 'vms;runtime_s\n'),
      fc.array(pieces, { maxLength: 12 }),
      (header, parts) => {
        try {
          return read(header + parts.join(''))
            .flat()
            .every(Number.isFinite);
        } catch (error) {
          return error instanceof InputError;
        }
      },
    ),
    { seed: 1, numRuns: 3000 },
  );
});

test('Written text cannot become a formula, and numbers stay numbers', () => {
  expect(csvLine(['=1+1', '@x', '-2+3', -2.5, 1e21, 'a,"b"', null, true])).toBe(
    `'=1+1,'@x,'-2+3,-2.5,1e+21,"a,""b""",,true\n`,
  );
  expect(csvText([{ '=a': 1 }, { b: 2 }])).toBe("'=a,b\n1,\n,2\n");
});
