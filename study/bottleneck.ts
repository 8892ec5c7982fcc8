import { greatest, mean, sum } from 'd3-array';
import {
  formatCount,
  formatDuration,
  formatList,
  formatPercent,
  formatRate,
  plural,
} from '../model/format.ts';
import { flowLimit } from '../model/scenario/link.ts';
import type { Scenario } from '../model/scenario/schema.ts';
import { fleetSize, slotsPerVm, type TaskKind } from '../model/scenario/sites.ts';
import type { Cause, RunResult } from '../sim/result.ts';
import { phaseSeconds, type RunPhase } from './phases.ts';

export interface Bottleneck {
  kind:
    | 'link'
    | 'migration'
    | 'window'
    | 'nic'
    | 'map-slots'
    | 'reduce-slots'
    | 'map-time'
    | 'reduce-time'
    | 'overhead';
  sentence: string;
}

/** A link this full limits the run, whatever else is going on. */
const SATURATED = 0.8;
/** The link is blamed for a phase once carrying that phase's bytes takes this share of it. */
const DOMINANT = 0.5;

const TRAFFIC: Record<Cause, string> = {
  migration: 'migrating blocks',
  input: 'map input',
  shuffle: 'shuffle traffic',
  output: 'job output',
  repair: 'repair of lost replicas',
  staging: 'job files',
};

/** The traffic for which each phase waits. Output counts for the shuffle too, as the two compete. */
const PHASE_TRAFFIC: Record<RunPhase, Cause[]> = {
  wait: ['migration'],
  map: ['input'],
  shuffle: ['shuffle', 'output'],
  reduce: ['output'],
  overhead: ['staging'],
};

/** What held back a run that finished: the link if it was full, or else what limited the longest phase. */
export function findBottleneck(scenario: Scenario, result: RunResult): Bottleneck {
  const [phase, seconds] = largest(phaseSeconds(result));
  const share = `${formatPercent(seconds / result.makespanSeconds || 0)} of the run`;
  const starved = phase === 'map' && waitsForBlocks(scenario, result);
  const link = linkEvidence(
    scenario,
    result,
    starved ? ['input', 'migration'] : PHASE_TRAFFIC[phase],
    seconds,
  );
  if (link !== undefined) return named('link', 'the link', link);
  if (phase === 'wait' && scenario.hdfs.migration === 'upfront') {
    return named(
      'migration',
      'the upfront migration',
      `the first job waited ${formatDuration(seconds)} for it, ${share}`,
    );
  }
  if (phase === 'wait' || phase === 'overhead') {
    return named(
      'overhead',
      'starting and ending jobs',
      `that took ${share}, and more VMs or bandwidth will not shorten it`,
    );
  }
  if (starved) {
    const idle = `off-premise slots were ${formatPercent(result.slotUtilisation.offPremise)} busy`;
    return named(
      'migration',
      'getting the input off-premise',
      `maps took ${share}, while ${idle} for want of blocks`,
    );
  }
  return inTasks(scenario, result, phase, share);
}

/** Why the link is to blame, given the longest phase's traffic and seconds; undefined if it is not. */
function linkEvidence(
  { link }: Scenario,
  result: RunResult,
  causes: Cause[],
  seconds: number,
): string | undefined {
  const { linkUtilisation, linkBytes, makespanSeconds } = result;
  const { up, down } = linkUtilisation;
  const [way, fullness] = largest<string>(
    link?.duplex === 'half'
      ? { 'in both directions together': up + down }
      : { 'towards the cloud': up, 'from the cloud': down },
  );
  if (fullness >= SATURATED) {
    return `it was ${formatPercent(fullness)} full ${way}, and its largest load was ${TRAFFIC[largest(linkBytes)[0]]}`;
  }
  const carried = causes.filter((cause) => linkBytes[cause] > 0);
  if (carried.length === 0) return undefined;
  const busySeconds =
    (fullness * makespanSeconds * sum(carried, (cause) => linkBytes[cause])) / sum(Object.values(linkBytes));
  if (busySeconds < DOMINANT * seconds) return undefined;
  const traffic = formatList(carried.map((cause) => TRAFFIC[cause]));
  return `${traffic} alone filled it for about ${formatDuration(busySeconds)}, ${formatPercent(busySeconds / makespanSeconds)} of the run`;
}

function inTasks(
  scenario: Scenario,
  result: RunResult,
  phase: 'map' | 'shuffle' | 'reduce',
  share: string,
): Bottleneck {
  const job = greatest(result.jobs, (candidate) => candidate[`${phase}Seconds`])!;
  const [kind, tasks, noun] =
    phase === 'map' ? (['map', job.maps, 'map'] as const) : (['reduce', job.reducers, 'reducer'] as const);
  const slots = slotsFor(scenario, kind);
  const took = `the ${phase} phase took ${share}`;
  if (tasks > slots.onPremise + slots.offPremise) {
    const queue = `${plural(tasks, noun)} queue for ${plural(slots.onPremise + slots.offPremise, 'slot')}`;
    return named(`${kind}-slots`, `the ${kind} slots`, `${queue}, and ${took}`);
  }
  if (phase !== 'shuffle') {
    const idle = `${took} with only ${plural(tasks, noun)} for ${formatCount(slots.onPremise + slots.offPremise)} slots`;
    return named(`${kind}-time`, `the length of each ${noun}`, `${idle}, so more VMs will not help`);
  }
  const cap = scenario.link && result.linkBytes.shuffle > 0 ? flowLimit(scenario.link) : Infinity;
  if (cap * scenario.runtime.parallelCopies < scenario.onPremise.nic) {
    return named(
      'window',
      'the TCP window',
      `it holds each fetch over the link to ${formatRate(cap)}, and ${took}`,
    );
  }
  return named('nic', "the reducers' start and fetch", `${took}, limited by the VMs' own NICs and start-up`);
}

/** Whether off-premise VMs ran clearly fewer maps than their slots could take, with blocks still to come. */
function waitsForBlocks(scenario: Scenario, { jobs, iterations }: RunResult): boolean {
  if (scenario.scheduler.locality !== 'enforced') return false;
  const slots = slotsFor(scenario, 'map');
  const maps = sum(jobs, (job) => job.maps);
  const overflow = sum(jobs, (job) => Math.max(0, job.maps - slots.onPremise));
  const fairShare = Math.min(overflow, (maps * slots.offPremise) / (slots.onPremise + slots.offPremise));
  const migrated = mean(iterations, (iteration) => iteration.migratedShare) ?? 1;
  return migrated < DOMINANT && sum(jobs, (job) => job.offPremiseMaps) < DOMINANT * fairShare;
}

function slotsFor(
  { onPremise, offPremise }: Scenario,
  kind: TaskKind,
): { onPremise: number; offPremise: number } {
  return {
    onPremise: onPremise.vms * slotsPerVm(onPremise, kind),
    offPremise: fleetSize(offPremise) * slotsPerVm(offPremise, kind),
  };
}

function largest<Key extends string>(amounts: Record<Key, number>): [Key, number] {
  return greatest(Object.entries(amounts) as [Key, number][], ([, amount]) => amount)!;
}

function named(kind: Bottleneck['kind'], subject: string, evidence: string): Bottleneck {
  return { kind, sentence: `The bottleneck is ${subject}: ${evidence}.` };
}
