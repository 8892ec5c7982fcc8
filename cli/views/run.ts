import { greatest, sum } from 'd3-array';
import { type Bounds, FORMS } from '../../model/closed-form/estimate.ts';
import {
  formatBytes,
  formatCount,
  formatDuration,
  formatNumber,
  formatPercent,
  formatSpan,
  plural,
} from '../../model/format.ts';
import type { Scenario } from '../../model/scenario/schema.ts';
import { fleetSize } from '../../model/scenario/sites.ts';
import type { RunResult } from '../../sim/result.ts';
import { phaseSeconds, type RunPhase } from '../../study/phases.ts';
import type { RunSummary } from '../../study/run-summary.ts';
import { abridge, bar, table } from '../terminal/table.ts';
import { sections, wrap } from '../terminal/text.ts';
import { billText } from './bill.ts';
import { FORM_NAMES, whyNoBounds } from './bounds.ts';
import { scenarioHeading } from './scenario.ts';

const BAR_WIDTH = 20;
const MOST_ITERATIONS = 7;

export const PHASE_NAMES: Record<RunPhase, string> = {
  wait: 'Before the jobs',
  map: 'Map',
  shuffle: 'Shuffle',
  reduce: 'Reduce',
  overhead: 'Job overhead',
};

export function runText(scenario: Scenario, run: RunSummary): string {
  const bursts = fleetSize(scenario.offPremise) > 0;
  return sections(
    scenarioHeading(scenario),
    makespanText(run),
    !run.failure && phasesText(run),
    run.iterations.length > 1 && iterationsText(run, bursts),
    [bursts && linkText(run), setbacksText(run)].filter(Boolean).join('\n'),
    bursts && run.cost && billText(run.cost),
    run.bottleneck && wrap(run.bottleneck.sentence),
  );
}

function makespanText(run: RunSummary): string {
  const { makespanSeconds, failure, bounds, onPremise, speedUp } = run;
  const rows = [[failure ? 'Failed after' : 'Makespan', formatDuration(makespanSeconds)]];
  if (bounds) rows.push(...boundRows(bounds, makespanSeconds));
  if (onPremise?.reason === null) {
    rows.push([
      'On-premise alone',
      formatDuration(onPremise.makespanSeconds),
      speedUp ? verdict(speedUp) : '',
    ]);
  }
  return [table(rows, 'lll'), ...makespanRemarks(run)].join('\n');
}

/** Why there is nothing to compare the makespan with, where there is not. */
export function makespanRemarks({ bounds, onPremise }: RunSummary): string[] {
  const remarks = bounds ? whyNoBounds(bounds) : [];
  if (onPremise?.reason) remarks.push(wrap(`The on-premise VMs cannot do it alone: ${onPremise.reason}.`));
  return remarks;
}

export function boundRows(bounds: Bounds, makespanSeconds: number): string[][] {
  return FORMS.flatMap((form) => {
    const { lowerSeconds: lower, upperSeconds: upper } = bounds[form];
    if (lower === null || upper === null) return [];
    const rounding = makespanSeconds * 1e-9;
    const miss =
      makespanSeconds + rounding < lower
        ? 'the run is faster'
        : makespanSeconds - rounding > upper
          ? 'the run is slower'
          : '';
    return [[`  ${FORM_NAMES[form]}`, formatSpan(lower, upper), miss]];
  });
}

export function verdict(speedUp: number): string {
  if (Math.abs(speedUp - 1) < 0.005) return 'bursting gains nothing';
  return speedUp > 1
    ? `bursting is ${formatNumber(speedUp)}× as fast`
    : `bursting takes ${formatNumber(1 / speedUp)}× as long`;
}

function phasesText(run: RunResult): string {
  const phases = Object.entries(phaseSeconds(run)).filter(([, seconds]) => seconds > 0);
  return table(
    phases.map(([phase, seconds]) => {
      const share = seconds / run.makespanSeconds;
      return [
        PHASE_NAMES[phase as RunPhase],
        formatDuration(seconds),
        formatPercent(share),
        bar(share, BAR_WIDTH),
      ];
    }),
  );
}

function iterationsText({ iterations }: RunResult, bursts: boolean): string {
  const longest = greatest(iterations, ({ seconds }) => seconds)!.seconds;
  const rows = abridge([...iterations.entries()], MOST_ITERATIONS).map((entry) => {
    if (entry === null) return ['...'];
    const [index, { seconds, migratedShare, offPremiseMaps }] = entry;
    const cloud = [formatPercent(migratedShare), formatCount(offPremiseMaps)];
    return [
      formatCount(index + 1),
      formatDuration(seconds),
      bar(seconds / longest || 0, BAR_WIDTH),
      ...(bursts ? cloud : []),
    ];
  });
  return table([['Iteration', 'Time', '', ...(bursts ? ['Migrated', 'Off-premise maps'] : [])], ...rows]);
}

export function linkText({ linkBytes }: RunResult): string {
  const causes = Object.entries(linkBytes).filter(([, bytes]) => bytes > 0);
  if (causes.length === 0) return 'Nothing crossed the link.';
  const parts = causes.map(([cause, bytes]) => `${cause} ${formatBytes(bytes)}`);
  return wrap(`${formatBytes(sum(causes, ([, bytes]) => bytes))} crossed the link: ${parts.join(', ')}.`);
}

export function setbacksText({ attempts }: RunResult): string {
  const setbacks = Object.entries(attempts).filter(
    ([outcome, count]) => outcome !== 'succeeded' && count > 0,
  );
  const parts = setbacks.map(([outcome, count]) => `${formatCount(count)} ${outcome}`);
  const total = plural(sum(Object.values(attempts)), 'task attempt');
  return parts.length > 0 ? wrap(`Of ${total}: ${parts.join(', ')}.`) : '';
}
