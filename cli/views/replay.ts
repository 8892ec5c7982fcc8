import { sum } from 'd3-array';
import {
  formatBytes,
  formatCount,
  formatDuration,
  formatMoney,
  formatPercent,
  plural,
} from '../../model/format.ts';
import type { Scenario } from '../../model/scenario/schema.ts';
import { fleetSize } from '../../model/scenario/sites.ts';
import type { ReplayOutcome, ReplayResult } from '../../study/replay.ts';
import { table } from '../terminal/table.ts';
import { sections, wrap } from '../terminal/text.ts';
import { scenarioHeading } from './scenario.ts';

type Row = [label: string, cell: (outcome: ReplayOutcome) => string];

const LATENCIES = { p50: 'median', p90: '90%', p95: '95%', p99: '99%', max: 'longest', mean: 'mean' };
const SCHEDULERS = { fifo: 'FIFO', fair: 'Fair', capacity: 'Capacity' };

const COMMON_ROWS: Row[] = [
  ['Jobs finished', ({ jobs }) => formatCount(jobs)],
  ['Makespan', ({ failure, makespanSeconds }) => (failure ? 'failed' : formatDuration(makespanSeconds))],
  ...Object.entries(LATENCIES).map(([key, name]): Row => [
    `Latency, ${name}`,
    ({ latencySeconds }) =>
      latencySeconds ? formatDuration(latencySeconds[key as keyof typeof LATENCIES]) : '',
  ]),
  ['On-premise slots busy', ({ slotUtilisation }) => formatPercent(slotUtilisation.onPremise)],
];

const BURST_ROWS: Row[] = [
  ['Off-premise slots busy', ({ slotUtilisation }) => formatPercent(slotUtilisation.offPremise)],
  ['Link busy, up', ({ linkUtilisation }) => formatPercent(linkUtilisation.up)],
  ['Link busy, down', ({ linkUtilisation }) => formatPercent(linkUtilisation.down)],
  ['Over the link', ({ linkBytes }) => formatBytes(sum(Object.values(linkBytes)))],
];

const COST_ROW: Row = ['Cost', ({ cost }) => formatMoney(cost!.total, cost!.currency)];

export function replayText(scenario: Scenario, result: ReplayResult): string {
  return sections(
    scenarioHeading(scenario),
    wrap(workloadText(scenario, result)),
    table(outcomeRows(scenario, result)),
    wrap(baselineFailure(result)),
  );
}

export function workloadText({ scheduler }: Scenario, result: ReplayResult): string {
  return (
    `${plural(result.jobs, 'job')} under the ${SCHEDULERS[scheduler.jobs]} scheduler read ` +
    `${formatBytes(result.inputBytes)}, shuffled ${formatBytes(result.shuffleBytes)} and wrote ` +
    `${formatBytes(result.outputBytes)}. The last arrived after ${formatDuration(result.lastSubmitSeconds)}.`
  );
}

/** With a header. */
export function outcomeRows(scenario: Scenario, result: ReplayResult): string[][] {
  const bursts = fleetSize(scenario.offPremise) > 0;
  const outcomes = result.onPremise ? [result, result.onPremise] : [result];
  const rows = [...COMMON_ROWS, ...(bursts ? BURST_ROWS : []), ...(result.cost ? [COST_ROW] : [])];
  return [
    ['', bursts ? 'With the burst' : 'On-premise', ...(result.onPremise ? ['On-premise alone'] : [])],
    ...rows.map(([label, cell]) => [label, ...outcomes.map(cell)]),
  ];
}

export function baselineFailure({ onPremise }: ReplayResult): string {
  return onPremise?.failure ? `On-premise alone, the replay failed: ${onPremise.failure.message}.` : '';
}
