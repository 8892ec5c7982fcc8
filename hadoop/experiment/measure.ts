import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Hadoop } from '../cluster/hadoop.ts';
import type { LinkBytes } from '../cluster/network.ts';
import type { ClusterSpec } from '../cluster/settings.ts';
import { Testbed } from '../cluster/testbed.ts';

export interface Trial {
  cluster: ClusterSpec;
  /** Puts the input in HDFS, while the cluster is still on-premise only. */
  load(hadoop: Hadoop): Promise<void>;
  work(hadoop: Hadoop): Promise<void>;
  /** True if the work runs no job, and so leaves no history. */
  jobless?: boolean;
  /** Something that befalls the cluster, this long after the off-premise VMs join. */
  event?: { afterSeconds: number; strike(testbed: Testbed): Promise<void> | void };
}

/** What the histories cannot tell. Instants are in epoch milliseconds. */
export interface Observation {
  joinedAt: number;
  linkBytes: LinkBytes;
  inputBlocks: number;
  /** When each input block reached the off-premise site, earliest first. */
  migratedAt: number[];
  /** The cluster's mean use of the host while the jobs ran. */
  cores: number;
  /** The share of that time in which any of its threads waited for a core. */
  waitingShare: number;
  /** The share in which other work kept it off the cores altogether. */
  starvedShare: number;
}

const OBSERVATION = 'observation.json';

export function isMeasured(folder: string): boolean {
  return existsSync(join(folder, OBSERVATION));
}

/** The names of the finished runs in a folder of runs. */
export function measuredRuns(folder: string): string[] {
  return existsSync(folder) ? readdirSync(folder).filter((run) => isMeasured(join(folder, run))) : [];
}

export function readObservation(folder: string): Observation {
  return JSON.parse(readFileSync(join(folder, OBSERVATION), 'utf8'));
}

/** Runs a trial on a new cluster. The observation is written last, and marks the run as whole. */
export async function measure(trial: Trial, folder: string): Promise<void> {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(join(folder, 'histories'), { recursive: true });
  const observation = await Testbed.with(trial.cluster, join(folder, 'logs'), async (testbed) => {
    const hadoop = new Hadoop(testbed);
    await hadoop.startOnPremise();
    await trial.load(hadoop);
    const input = [...hadoop.blockArrivals('on').keys()];
    await hadoop.joinOffPremise();
    const observed = await observeWork(trial, testbed, hadoop);
    const arrivals = hadoop.blockArrivals('off');
    if (!trial.jobless) await hadoop.fetchHistories(join(folder, 'histories'));
    const migratedAt = input.flatMap((block) => arrivals.get(block) ?? []).map(Math.round);
    return { ...observed, inputBlocks: input.length, migratedAt: migratedAt.toSorted((a, b) => a - b) };
  });
  writeFileSync(join(folder, OBSERVATION), JSON.stringify(observation satisfies Observation));
}

async function observeWork(
  trial: Trial,
  testbed: Testbed,
  hadoop: Hadoop,
): Promise<Omit<Observation, 'inputBlocks' | 'migratedAt'>> {
  const joinedAt = Date.now();
  const before = { cpu: testbed.cpu.read(), link: testbed.network.linkBytes() };
  const { event } = trial;
  const timer = event && setTimeout(() => event.strike(testbed), event.afterSeconds * 1000);
  await trial.work(hadoop).finally(() => clearTimeout(timer));
  const seconds = (Date.now() - joinedAt) / 1000;
  const cpu = testbed.cpu.read();
  const link = testbed.network.linkBytes();
  return {
    joinedAt,
    linkBytes: { up: link.up - before.link.up, down: link.down - before.link.down },
    cores: (cpu.used - before.cpu.used) / seconds,
    waitingShare: (cpu.waited - before.cpu.waited) / seconds,
    starvedShare: (cpu.starved - before.cpu.starved) / seconds,
  };
}
