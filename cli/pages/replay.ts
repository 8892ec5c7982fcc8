import { basename } from 'node:path';
import type { Ink, Layer, Page, Section } from '../../io/report/page.ts';
import type { Timeline } from '../../io/report/timeline/recorder.ts';
import { formatDuration, formatMoney } from '../../model/format.ts';
import type { Scenario } from '../../model/scenario/schema.ts';
import { fleetSize } from '../../model/scenario/sites.ts';
import type { ReplayOutcome, ReplayResult } from '../../study/replay.ts';
import { billRows } from '../views/bill.ts';
import { baselineFailure, outcomeRows, workloadText } from '../views/replay.ts';
import { setUpText } from '../views/scenario.ts';
import { graphOf, originOf, present, timelineSection } from './parts.ts';
import { usageFigures } from './run.ts';

export function replayPage(
  scenario: Scenario,
  result: ReplayResult,
  timeline: Timeline,
  trace: string,
): Page {
  const { latencySeconds, onPremise, cost, failure } = result;
  const bursts = fleetSize(scenario.offPremise) > 0;
  const table = outcomeRows(scenario, result);
  const alone = onPremise?.failure ? undefined : onPremise?.latencySeconds;
  const latency = (label: string, key: 'p50' | 'p95') =>
    latencySeconds && {
      label,
      value: formatDuration(latencySeconds[key]),
      remark: alone ? `${formatDuration(alone[key])} on-premise alone` : undefined,
    };
  return {
    title: scenario.name,
    setUp: setUpText(scenario),
    answer: present(headline(result), failure && `${failure.message}.`, workloadText(scenario, result)),
    figures: present(
      latency('Median latency', 'p50'),
      latency('95% of jobs within', 'p95'),
      bursts && cost && { label: 'Cost', value: formatMoney(cost.total, cost.currency) },
      ...usageFigures(result, bursts),
    ),
    sections: present<Section>(
      latencySeconds && latencySection(result, table[0].slice(1)),
      result.makespanSeconds > 0 && timelineSection(timeline),
      { title: 'The figures', table, notes: present(baselineFailure(result)) },
      bursts && cost && { title: 'The bill', table: billRows(cost) },
    ),
    origin: originOf(scenario, present('replay', basename(trace), bursts && !onPremise && '--no-compare')),
  };
}

function headline({ failure, makespanSeconds, latencySeconds, onPremise }: ReplayResult): string {
  if (failure) return `The replay fails after ${formatDuration(makespanSeconds)}.`;
  const alone = onPremise?.failure ? undefined : onPremise?.latencySeconds;
  const [burst, without] = [latencySeconds!, alone].map((latency) => latency && formatDuration(latency.p95));
  const against =
    burst === without ? ', with or without the burst' : `, against ${without} without the burst`;
  return `95% of the jobs finish within ${burst}${without ? against : ''}.`;
}

function latencySection(result: ReplayResult, names: string[]): Section {
  const outcomes = present<ReplayOutcome>(result, result.onPremise?.latencySeconds && result.onPremise);
  const tipAt = (percent: number) => ({
    title: `${percent}% of the jobs finish within`,
    rows: outcomes.map(({ latencyCurveSeconds }, i) => [
      names[i],
      formatDuration(latencyCurveSeconds[percent]),
    ]),
  });
  const inks: Ink[] = ['simulated', 'baseline'];
  const layers = outcomes.map(({ latencyCurveSeconds }, i): Layer => ({
    shape: 'line',
    ink: inks[i],
    label: names[i],
    points: latencyCurveSeconds.map((x, percent) => ({ x, y: percent / 100, tip: tipAt(percent) })),
  }));
  return {
    title: 'How long jobs take',
    caption: 'The share of the jobs that end within a given time of their arrival. Further left is better.',
    chart: graphOf({
      x: { label: 'Latency', unit: 'seconds', scale: 'logarithmic' },
      y: { label: 'Jobs finished', unit: 'share' },
      layers,
    }),
  };
}
