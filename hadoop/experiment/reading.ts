import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { greatest, max, mean, min, sum } from 'd3-array';
import { readHistories } from '../../io/history/read.ts';
import {
  attemptSeconds,
  secondsBetween,
  successful,
  type ObservedJob,
} from '../../model/history/observed-job.ts';
import { RACKS } from '../cluster/layout.ts';
import { readObservation, type Observation } from './measure.ts';

/** What is both measured and simulated. The names are those of the columns. */
export type Figures = {
  /** From the moment that the off-premise VMs join until the last job ends. */
  makespan_s: number;
  map_s: number;
  /** After each job's last map, up to and then from the end of its last reducer's shuffle. */
  shuffle_s: number;
  reduce_s: number;
  off_premise_maps: number;
  link_up_bytes: number;
  link_down_bytes: number;
  /** Null if there was no migration, or it outlasted the jobs. */
  migration_s: number | null;
};

export type Reading = Figures & {
  /** The trial's name; a repeat's ends in .2, .3, ... */
  run: string;
  started: string;
  maps: number;
  /** Where this is above the profile's, JVMs that started together had to queue for the cores. */
  mean_map_s: number;
  /** Maps that were placed at a site without their block, against the locality policy. */
  remote_maps: number;
  cores: number;
  waiting_share: number;
  starved_share: number;
};

const MOST_CORES = 1.25;
/** On a busy host, merely waking up takes about half of this. */
const MOST_STARVED_SHARE = 0.1;

/** Whether the host, and not Hadoop or the link, may have set the pace. */
export function hostBound({ cores, starved_share }: Reading): boolean {
  return cores > MOST_CORES || starved_share > MOST_STARVED_SHARE;
}

export function trialOf(run: string): string {
  return run.replace(/\.\d+$/, '');
}

/** A finished run's observation and jobs, without those that made its input. */
export async function openRun(folder: string): Promise<{ observed: Observation; jobs: ObservedJob[] }> {
  const observed = readObservation(folder);
  const jobs: ObservedJob[] = [];
  for await (const job of readHistories([join(folder, 'histories')])) {
    if (job.submitMs >= observed.joinedAt) jobs.push(job);
  }
  return { observed, jobs };
}

export function readLog(folder: string, name: string): string {
  return readFileSync(join(folder, 'logs', `${name}.log`), 'utf8');
}

export async function takeReading(folder: string): Promise<Reading> {
  const { observed, jobs } = await openRun(folder);
  // The client prints each job's counters, after those of any job that made the input.
  const counters = readLog(folder, 'client').split('Safe mode is OFF')[1];
  const { joinedAt, migratedAt, linkBytes } = observed;
  const phases = jobs.map(phasesOf);
  const migrated = migratedAt.length === observed.inputBlocks;
  return {
    run: basename(folder),
    started: new Date(joinedAt).toISOString(),
    makespan_s: secondsBetween(
      joinedAt,
      max(jobs, (job) => job.finishMs)!,
    ),
    map_s: sum(phases, ({ map }) => map),
    shuffle_s: sum(phases, ({ shuffle }) => shuffle),
    reduce_s: sum(phases, ({ reduce }) => reduce),
    off_premise_maps: sum(
      jobs,
      ({ maps }) => successful(maps).filter(({ rack }) => rack === RACKS.off).length,
    ),
    link_up_bytes: linkBytes.up,
    link_down_bytes: linkBytes.down,
    migration_s: migrated ? secondsBetween(joinedAt, migratedAt.at(-1)!) : null,
    maps: sum(jobs, ({ maps }) => maps.length),
    mean_map_s: mean(
      jobs.flatMap(({ maps }) => successful(maps)),
      attemptSeconds,
    )!,
    remote_maps: sum(counters.matchAll(/Other local map tasks=(\d+)/g), ([, count]) => Number(count)),
    cores: observed.cores,
    waiting_share: observed.waitingShare,
    starved_share: observed.starvedShare,
  };
}

function phasesOf({ maps, reduces }: ObservedJob): { map: number; shuffle: number; reduce: number } {
  const mapsEnd = max(successful(maps), (map) => map.finishMs)!;
  const last = greatest(successful(reduces), (reduce) => reduce.finishMs)!;
  return {
    map: secondsBetween(
      min(maps, (map) => map.startMs)!,
      mapsEnd,
    ),
    shuffle: secondsBetween(mapsEnd, last.shuffleFinishMs),
    reduce: secondsBetween(last.shuffleFinishMs, last.finishMs),
  };
}
