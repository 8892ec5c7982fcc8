import { expect, test } from 'vitest';
import { readRuns } from '../../../io/table/runs.ts';
import { scratch } from '../../scratch.ts';

const read = (text, options) => readRuns(`${scratch({ 'runs.csv': text })}/runs.csv`, options);
const contents = ({ runs }) => runs.map(({ settings, seconds }) => [settings, seconds]);

test.each([
  ['plain', 'input_GB,nodes,actual_s\n2.5,4,90\n'],
  ['from a European spreadsheet', '\ufeffInput (GB);Nodes;Runtime (min)\r\n2,5;4;1,5\r\n;;\r\n'],
  ['with units in the cells', 'W\tp\tElapsed\n2.5 GB\t4\t0:01:30\n'],
])('a table is read the same when it is %s', (_, text) => {
  expect(contents(read(text))).toEqual([[{ 'workload.input': '2.5 GB', 'onPremise.vms': 4 }, 90]]);
});

test('any field can head a column, and an empty cell leaves it alone', () => {
  const table = read('hdfs.migration,workload.jobs.0.reduce.tasks,time (s),note\nnone,,5,a\n,8,6,b\n');
  expect(contents(table)).toEqual([
    [{ 'hdfs.migration': 'none' }, 5],
    [{ 'workload.jobs.0.reduce.tasks': 8 }, 6],
  ]);
  expect(table.ignored).toEqual(['note']);
});

test('rows without a runtime are to be predicted', () => {
  expect(read('vms,time_s\n2,50\n8,\n').unmeasured).toMatchObject([{ settings: { 'onPremise.vms': 8 } }]);
});

test('a given column wins over one with a known name', () => {
  const table = read('Hosts,nodes,time_s,Wall (s)\n2,9,1,50\n', {
    columns: { hosts: 'nodes', Wall: 'runtime' },
  });
  expect([contents(table), table.ignored]).toEqual([[[{ 'onPremise.vms': 2 }, 50]], ['nodes', 'time_s']]);
});

const TWO_APPS = 'app,vms,time_s\nsort,2,50\nsort,4,30\nGrep,2,10\n';

test('a filter keeps the rows that match, in any case', () => {
  expect(contents(read(TWO_APPS, { where: { app: 'grep' } }))).toEqual([[{ 'onPremise.vms': 2 }, 10]]);
});

test.each([
  [TWO_APPS, {}, 'holds runs of "sort" and "Grep": choose one'],
  [TWO_APPS, { where: { app: 'join' } }, 'no row has "join" in "app"; it has "sort" and "Grep"'],
  ['vms,nodes,time_s\n1,2,3\n', {}, '"vms" and "nodes" may both mean onPremise.vms'],
  ['vms,wall_s\n1,2\n', {}, 'runs.csv:1: needs a column named runtime'],
  ['vms,time\n1,2\n', {}, 'runs.csv:2: column 2 (time): 2 has no unit'],
  ['vms,time_s\n1,2\n2,n/a\n', {}, 'runs.csv:3: column 2'],
])('a table that could be misread is refused: %#', (text, options, message) => {
  expect(() => read(text, options)).toThrow(message);
});
