import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { autoType, csvParse } from 'd3-dsv';
import { csvText, type CsvValue } from '../../io/table/write.ts';
import { writeFileAtomic } from '../../io/write-file.ts';
import type { WorkloadName } from './workloads.ts';

const RESULTS = join(import.meta.dirname, '..', '..', 'results');
const EVIDENCE = join(RESULTS, 'real-hadoop');

/** The committed files. All that is in the folder comes from the cluster, or from before a run on it. */
export const RECORDS = {
  runs: join(EVIDENCE, 'runs.csv'),
  overheads: join(EVIDENCE, 'overheads.csv'),
  calibration: join(EVIDENCE, 'calibration.json'),
  predictions: join(EVIDENCE, 'predictions.csv'),
  comparison: join(RESULTS, 'real-hadoop.csv'),
  events: join(RESULTS, 'real-hadoop-events.csv'),
  summary: join(RESULTS, 'real-hadoop.md'),
};

export function scenarioFile(workload: WorkloadName): string {
  return join(EVIDENCE, `${workload}.yaml`);
}

export function save(file: string, text: string): void {
  mkdirSync(dirname(file), { recursive: true });
  writeFileAtomic(file, text);
}

/** Bytes are kept whole, and everything else to three decimals. */
export function saveRows(file: string, rows: readonly Record<string, CsvValue>[]): void {
  const round = ([column, value]: [string, CsvValue]): [string, CsvValue] => [
    column,
    typeof value === 'number' ? Number(value.toFixed(column.endsWith('_bytes') ? 0 : 3)) : value,
  ];
  save(file, csvText(rows.map((row) => Object.fromEntries(Object.entries(row).map(round)))));
}

/** No rows if the file is not there yet. */
export function loadRows<Row extends object>(file: string): Row[] {
  return existsSync(file) ? csvParse<Row, string>(readFileSync(file, 'utf8'), autoType) : [];
}
