import { max, sum } from 'd3-array';
import { formatPercent, formatRate } from '../../../model/format.ts';
import type { Cause } from '../../../sim/result.ts';
import type { Axis } from '../page.ts';
import { DIRECTION_NAMES, DIRECTIONS } from '../timeline/link-log.ts';
import type { Timeline } from '../timeline/recorder.ts';
import { type Span, ticksOf, yAxis, yGrid } from './axes.ts';
import { strokeOf } from './inks.ts';
import type { Columns, Lane } from './lane.ts';
import type { LegendEntry } from './legend.ts';

const CAUSE_NAMES: Record<Cause, string> = {
  migration: 'Migration',
  repair: 'Repair',
  staging: 'Job files',
  input: 'Map input',
  shuffle: 'Shuffle',
  output: 'Job output',
};

const STACKING_ORDER = Object.keys(CAUSE_NAMES) as Cause[];

/** On a half-duplex link, what goes the other way takes from the same capacity. */
const OPPOSITE = { ink: 'opposite', label: 'The other direction' } as const;

export function linkLanes({ halfDuplex, ...link }: NonNullable<Timeline['link']>, columns: Columns): Lane[] {
  const causes = STACKING_ORDER.filter((cause) => link.up[cause] ?? link.down[cause]);
  const looks = [
    ...causes.map((ink) => ({ ink, label: CAUSE_NAMES[ink] })),
    ...(halfDuplex ? [OPPOSITE] : []),
  ];
  const legend: LegendEntry[] = [
    ...looks.map((look) => ({ ...look, shape: 'bars' as const })),
    { shape: 'line', ink: 'limit', label: 'Capacity' },
  ];
  const loads = DIRECTIONS.map((direction) => causes.map((cause) => columns.means(link[direction][cause])));
  return DIRECTIONS.map((direction, i) => {
    const capacity = columns.means(link[direction].capacity);
    const opposite = capacity.map((_, column) => sum(loads[1 - i], (rates) => rates[column]));
    const layers = looks.map((look, layer) => ({ ...look, rates: loads[i][layer] ?? opposite }));
    const lane = seriesLane(
      { label: DIRECTION_NAMES[direction], unit: 'bytesPerSecond' },
      max(capacity) || 1,
      {
        columns,
        marks: [
          columns.stack(layers.map(({ ink, rates }) => [ink, rates])),
          columns.line(capacity, strokeOf('limit')),
        ],
        rows: (column) => [
          ...layers.map(({ label, rates }) => [label, formatRate(rates[column])]),
          ['Capacity', formatRate(capacity[column])],
        ],
      },
    );
    return { ...lane, legend: i === 0 ? legend : undefined };
  });
}

export function migrationLane(migratedShare: number[], columns: Columns): Lane {
  const shares = columns.means(migratedShare);
  const lane = seriesLane({ label: 'Input blocks migrated', unit: 'share' }, 1, {
    columns,
    marks: columns.stack([['migration', shares]]),
    rows: (column) => [['Blocks with an off-premise replica', formatPercent(shares[column])]],
  });
  return { ...lane, height: 44 };
}

interface Series {
  columns: Columns;
  marks: Lane['marks'];
  rows(column: number): string[][];
}

function seriesLane(axis: Axis, highest: number, { columns, marks, rows }: Series): Lane {
  const y: Span = [0, highest * 1.04];
  const ticks = ticksOf(axis, y, 2);
  return {
    title: ticks.label,
    height: 64,
    y,
    marks: [yGrid(ticks), yAxis(ticks), marks],
    find(seconds) {
      const column = columns.at(seconds);
      if (column === undefined) return undefined;
      return {
        tip: { title: columns.title(column), rows: rows(column) },
        box: { x: columns.span(column), y },
      };
    },
  };
}
