import { sum } from 'd3-array';
import type { KeyFigure, Page } from '../../io/report/page.ts';
import type { Timeline } from '../../io/report/timeline/recorder.ts';
import { formatBytes, formatDuration, formatMoney, formatPercent } from '../../model/format.ts';
import type { Scenario } from '../../model/scenario/schema.ts';
import { fleetSize } from '../../model/scenario/sites.ts';
import type { ClusterResult } from '../../sim/result.ts';
import type { RunSummary } from '../../study/run-summary.ts';
import { billRows } from '../views/bill.ts';
import { boundRows, linkText, makespanRemarks, setbacksText, verdict } from '../views/run.ts';
import { setUpText } from '../views/scenario.ts';
import { iterationsSection } from './iterations.ts';
import { originOf, present, timelineSection } from './parts.ts';

export function runPage(scenario: Scenario, run: RunSummary, timeline: Timeline, version?: string): Page {
  const { makespanSeconds, failure, bounds, cost } = run;
  const bursts = fleetSize(scenario.offPremise) > 0;
  const ranges = bounds ? boundRows(bounds, makespanSeconds) : [];
  return {
    title: scenario.name,
    setUp: setUpText(scenario),
    answer: present(headline(run, bursts), failure ? `${failure.message}.` : run.bottleneck?.sentence),
    figures: keyFigures(run, bursts),
    sections: present(
      makespanSeconds > 0 && {
        ...timelineSection(timeline),
        notes: present(bursts && linkText(run), setbacksText(run)),
      },
      run.iterations.length > 0 && iterationsSection(run),
      bounds && {
        title: 'The makespan in closed form',
        table: ranges.length > 0 ? [['Form', 'Bounds', ''], ...ranges] : undefined,
        notes: makespanRemarks(run),
      },
      bursts && cost && { title: 'The bill', table: billRows(cost) },
    ),
    origin: originOf(scenario, present('run', !bounds && !failure && '--no-compare'), version),
  };
}

function headline({ makespanSeconds, failure, cost, speedUp }: RunSummary, bursts: boolean): string {
  const time = formatDuration(makespanSeconds);
  if (failure) return `The run fails after ${time}.`;
  const price = bursts && cost ? ` and costs ${formatMoney(cost.total, cost.currency)}` : '';
  return `The run takes ${time}${price}${speedUp ? `: ${verdict(speedUp)}` : ''}.`;
}

function keyFigures(run: RunSummary, bursts: boolean): KeyFigure[] {
  const { failure, makespanSeconds, onPremise, cost } = run;
  return present(
    { label: failure ? 'Failed after' : 'Makespan', value: formatDuration(makespanSeconds) },
    onPremise?.reason === null && {
      label: 'On-premise alone',
      value: formatDuration(onPremise.makespanSeconds),
    },
    bursts && cost && { label: 'Cost', value: formatMoney(cost.total, cost.currency) },
    ...usageFigures(run, bursts),
  );
}

export function usageFigures(
  { linkBytes, linkUtilisation, slotUtilisation }: ClusterResult,
  bursts: boolean,
): KeyFigure[] {
  const onPremise = formatPercent(slotUtilisation.onPremise);
  if (!bursts) return [{ label: 'Slots busy', value: onPremise }];
  return [
    {
      label: 'Over the link',
      value: formatBytes(sum(Object.values(linkBytes))),
      remark: `${formatPercent(linkUtilisation.up)} busy up, ${formatPercent(linkUtilisation.down)} down`,
    },
    {
      label: 'Rented slots busy',
      value: formatPercent(slotUtilisation.offPremise),
      remark: `${onPremise} on-premise`,
    },
  ];
}
