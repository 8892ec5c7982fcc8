import { greatest, sum } from 'd3-array';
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
import { taskSlots } from '../model/task-slots.ts';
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
/** The migration is blamed for the map phase once the want of blocks accounts for this share of it. */
const STARVED = 0.25;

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
  const [way, fullness] = linkFullness(scenario, result);
  const [heaviest] = largest(result.linkBytes);
  if (fullness >= SATURATED && !(heaviest === 'migration' && migratesInVain(scenario, result))) {
    const load = TRAFFIC[heaviest];
    return named(
      'link',
      'the link',
      `it was ${formatPercent(fullness)} full ${way}, and its largest load was ${load}`,
    );
  }
  const [phase, seconds] = largest(phaseSeconds(result));
  const share = shareOfRun(seconds, result);
  if (phase === 'map' && secondsWithoutBlocks(scenario, result) > STARVED * seconds) {
    return inMigration(scenario, result, share);
  }
  const carried = PHASE_TRAFFIC[phase].filter((cause) => result.linkBytes[cause] > 0);
  const busy = linkSeconds(scenario, result, carried);
  if (carried.length > 0 && busy >= DOMINANT * seconds) {
    const traffic = formatList(carried.map((cause) => TRAFFIC[cause]));
    return named('link', 'the link', `${traffic} alone filled it for ${about(busy, result)}`);
  }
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
  return inTasks(scenario, result, phase, share);
}

/** A lone job is submitted before any block has moved, and under enforced locality it never uses one. */
function migratesInVain({ hdfs, scheduler }: Scenario, { jobs }: RunResult): boolean {
  return hdfs.migration === 'async' && scheduler.locality === 'enforced' && jobs.length === 1;
}

/** In the link's busier direction. */
function linkFullness(
  { link }: Scenario,
  { linkUtilisation: { up, down } }: RunResult,
): [way: string, share: number] {
  return largest<string>(
    link?.duplex === 'half'
      ? { 'in both directions together': up + down }
      : { 'towards the cloud': up, 'from the cloud': down },
  );
}

/** How long the link would need for this traffic alone. */
function linkSeconds(scenario: Scenario, result: RunResult, causes: Cause[]): number {
  const { linkBytes, makespanSeconds } = result;
  const bytes = sum(causes, (cause) => linkBytes[cause]);
  const [, fullness] = linkFullness(scenario, result);
  return bytes === 0 ? 0 : (fullness * makespanSeconds * bytes) / sum(Object.values(linkBytes));
}

/** The rented VMs waited for their blocks: for the link, or else for a cause that no bandwidth would cure. */
function inMigration(scenario: Scenario, result: RunResult, share: string): Bottleneck {
  const idle = `off-premise slots were ${formatPercent(result.slotUtilisation.offPremise)} busy for want of blocks`;
  const busy = linkSeconds(scenario, result, ['migration']);
  return !migratesInVain(scenario, result) &&
    busy >= DOMINANT * (result.migration.seconds ?? result.makespanSeconds)
    ? named(
        'link',
        'the migration over the link',
        `it filled the link for ${about(busy, result)}, and ${idle}`,
      )
    : named('migration', 'getting the input off-premise', `maps took ${share}, while ${idle}`);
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
  const slots = sum(taskSlots(scenario, kind));
  const took = `the ${phase} phase took ${share}`;
  if (tasks > slots) {
    const queue = `${plural(tasks, noun)} queue for ${plural(slots, 'slot')}`;
    return named(`${kind}-slots`, `the ${kind} slots`, `${queue}, and ${took}`);
  }
  if (phase !== 'shuffle') {
    const idle = `${took} with only ${plural(tasks, noun)} for ${formatCount(slots)} slots`;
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

/** The map time that the jobs beneath the migration would have saved if the rented VMs had run their share. */
function secondsWithoutBlocks(scenario: Scenario, { jobs, migration }: RunResult): number {
  const { scheduler, hdfs, workload, onPremise, offPremise } = scenario;
  if (scheduler.locality !== 'enforced' || workload.input === 0) return 0;
  const [on, off] = taskSlots(scenario, 'map');
  const [own, rented] = [on * onPremise.speed, off * offPremise.speed];
  // No migration beneath the jobs, however fast, serves the first of them.
  const served = hdfs.migration === 'async' && jobs.length > 1 ? jobs.slice(1) : jobs;
  const early = served.filter((job) => job.startSeconds < (migration.seconds ?? Infinity));
  return sum(early, ({ maps, offPremiseMaps, mapSeconds }) => {
    const fairlyKept = Math.max(on, (maps * own) / (own + rented));
    return mapSeconds * Math.max(0, 1 - fairlyKept / (maps - offPremiseMaps));
  });
}

function largest<Key extends string>(amounts: Record<Key, number>): [Key, number] {
  return greatest(Object.entries(amounts) as [Key, number][], ([, amount]) => amount)!;
}

function shareOfRun(seconds: number, { makespanSeconds }: RunResult): string {
  return `${formatPercent(seconds / makespanSeconds || 0)} of the run`;
}

function about(seconds: number, result: RunResult): string {
  return `about ${formatDuration(seconds)}, ${shareOfRun(seconds, result)}`;
}

function named(kind: Bottleneck['kind'], subject: string, evidence: string): Bottleneck {
  return { kind, sentence: `The bottleneck is ${subject}: ${evidence}.` };
}
