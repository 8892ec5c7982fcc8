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

/** The values of a varied `link.schedule`, by the names of their tables, unless it names none. */
export function namedSchedules(
  values: unknown,
  locate: (name: string) => string = (name) => name,
): Record<string, BandwidthStep[]> | undefined {
  const names = typeof values === 'string' ? values.split(',').map((name) => name.trim()) : values;
  if (!Array.isArray(names) || !names.every((name) => typeof name === 'string')) return undefined;
  return Object.fromEntries(
    names.filter(Boolean).map((name) => [name, bandwidthSteps(readTable(locate(name)))]),
  );
}

/** Without a zone it counts as UTC, so that the file reads the same on every machine. */
function timestampSeconds(text: string): number | undefined {
  const [, date, clock, zone = 'Z'] = TIMESTAMP.exec(text) ?? [];
  return date === undefined ? undefined : Date.parse(`${date}T${clock}${zone}`) / 1000;
}
