import { basename } from 'node:path';
import { writeQuantity } from '../../model/units.ts';
import { type Column, readTable, type Row, type Table } from '../table/read.ts';

export interface BandwidthStep {
  at: string;
  bandwidth: string | { up: string; down: string };
}

const TIME_NAMES = [
  'time',
  'at',
  't',
  'elapsed',
  'start',
  'from',
  'timestamp',
  'date',
  'seconds',
  'minutes',
  'hours',
];
const BANDWIDTH_NAMES = ['bandwidth', 'rate', 'throughput', 'goodput', 'capacity', 'speed', 'Mbps', 'Gbps'];
const TIMESTAMP = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d:?\d\d)?$/;

/** A series of bandwidths as `link.schedule` lists it. Timestamps count from the first row. */
export function bandwidthSteps(table: Table): BandwidthStep[] {
  const time = table.require(...TIME_NAMES);
  const directed = table.find('up', 'upload') ?? table.find('down', 'download');
  const [up, down] = directed
    ? [table.require('up', 'upload'), table.require('down', 'download')]
    : [table.require(...BANDWIDTH_NAMES)];
  const origin = timestampSeconds(table.text(table.rows[0], time));

  function secondsAt(row: Row): number {
    const seconds =
      origin === undefined
        ? table.quantity(row, time, 'duration')
        : (timestampSeconds(table.text(row, time)) ?? NaN) - origin;
    if (Number.isNaN(seconds)) throw table.errorAt(row, time, 'must be a timestamp, as in the first row');
    if (seconds < 0) throw table.errorAt(row, time, 'must not be before the start');
    return seconds;
  }

  function rateAt(row: Row, column: Column): string {
    const rate = table.quantity(row, column, 'rate');
    if (rate < 0) throw table.errorAt(row, column, 'must not be negative');
    return writeQuantity(rate, 'rate');
  }

  let previous = -Infinity;
  return table.rows.map((row) => {
    const seconds = secondsAt(row);
    if (seconds <= previous) throw table.errorAt(row, time, 'must be later than the time above it');
    previous = seconds;
    return {
      at: `${seconds} s`,
      bandwidth: down ? { up: rateAt(row, up), down: rateAt(row, down) } : rateAt(row, up),
    };
  });
}

/**
 * The values of a varied `link.schedule`, if they name tables: each series, labelled with its file's name. The
 * folder is left out, since labels reach pages that are shared.
 */
export function labelledSchedules(
  values: unknown,
  locate: (table: string) => string,
): { label: string; value: BandwidthStep[] }[] | undefined {
  const tables = typeof values === 'string' ? values.split(',').map((table) => table.trim()) : values;
  if (!Array.isArray(tables) || !tables.every((table) => typeof table === 'string')) return undefined;
  return tables.filter(Boolean).map((table, index, all) => {
    const name = basename(table);
    const isShared = all.filter((other) => basename(other) === name).length > 1;
    return {
      label: isShared ? `${name} (${index + 1})` : name,
      value: bandwidthSteps(readTable(locate(table))),
    };
  });
}

/** Without a zone it counts as UTC, so that the file reads the same on every machine. */
function timestampSeconds(text: string): number | undefined {
  const [, date, clock, zone = 'Z'] = TIMESTAMP.exec(text) ?? [];
  return date === undefined ? undefined : Date.parse(`${date}T${clock}${zone}`) / 1000;
}
