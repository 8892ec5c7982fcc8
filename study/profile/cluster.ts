import { max, median, sum } from 'd3-array';
import type { JobSettings } from '../../model/history/observed-job.ts';
import { peakPerHost, type Span } from '../../model/history/timeline.ts';
import { LIMITS } from '../../model/scenario/limits.ts';
import type { TaskKind } from '../../model/scenario/sites.ts';
import { assumed, type Found, inferred, read } from './findings.ts';
import { countOverlaps, type Run } from './runs.ts';

export type Slots = number | { map: number; reduce: number };

export interface Cluster {
  vms: Found<number>;
  slots: Found<Slots>;
  masterSlots: Found<number>;
  capacity: Record<TaskKind, number>;
}

/** What the user knows of the cluster that a history does not show. */
export interface KnownCluster {
  vms?: number;
  slots?: number;
  /** Bytes per second. */
  nic?: number;
}

const YARN_DEFAULT_MB = { node: 8192, task: 1024, master: 1536, minimumAllocation: 1024 };

export function inferCluster(runs: readonly Run[], settings: JobSettings, known: KnownCluster): Cluster {
  const vms = known.vms ? read(known.vms, 'given') : countHosts(runs);
  const typedSlots = runs[0].framework === 'hadoop1';
  const masterSlots = typedSlots ? inferred(0, 'Hadoop 1 has no application master') : masterSize(settings);
  const seenSlots = () =>
    typedSlots ? slotsByKind(runs, settings) : containers(runs, settings, vms.value, masterSlots.value);
  const slots = known.slots ? read(known.slots, 'given') : seenSlots();
  const atOnce = (kind: TaskKind) =>
    capacity({ vms: vms.value, slots: slots.value }, masterSlots.value, kind);
  return { vms, slots, masterSlots, capacity: { map: atOnce('map'), reduce: atOnce('reduce') } };
}

/** How many tasks of a kind the cluster runs at once. */
export function capacity(
  { vms, slots }: { vms: number; slots: Slots },
  masterSlots: number,
  kind: TaskKind,
): number {
  return typeof slots === 'number' ? vms * slots - masterSlots : vms * slots[kind];
}

function countHosts(runs: readonly Run[]): Found<number> {
  const workers = new Set<string>();
  for (const run of runs) for (const task of run.maps.concat(run.reduces)) workers.add(task.host);
  const others = runs.flatMap((run) => [run.masterHost ?? '', ...run.inputHosts]).filter(Boolean);
  // HDFS and YARN may spell one host differently. If no name is shared, the others cannot be told apart.
  const comparable = runs.some((run) => [...run.inputHosts].some((host) => workers.has(host)));
  const masters = runs.map((run) => run.masterHost ?? '').filter(Boolean);
  const hosts = new Set([...workers, ...(comparable ? others : masters)]);
  return inferred(Math.min(hosts.size, LIMITS.vmsPerSite), 'hosts that ran a task or held input');
}

function allocation(megabytes: number, settings: JobSettings): number {
  const step = settings.minimumAllocationMb ?? YARN_DEFAULT_MB.minimumAllocation;
  return Math.ceil(megabytes / step) * step;
}

function containerMb(settings: JobSettings): number {
  return allocation(settings.mapMemoryMb ?? YARN_DEFAULT_MB.task, settings);
}

function masterSize(settings: JobSettings): Found<number> {
  const megabytes = allocation(settings.masterMemoryMb ?? YARN_DEFAULT_MB.master, settings);
  const size = Math.min(Math.ceil(megabytes / containerMb(settings)), LIMITS.slotsPerVm - 1);
  return settings.masterMemoryMb
    ? read(size, "the master's memory over a map's")
    : assumed(size, "Hadoop's default memory for the master");
}

/**
 * A job's configuration holds the client's idea of a node's memory, which the nodes need not share.
 * So where maps had to queue, the containers that they were seen to get count for more.
 */
function containers(runs: readonly Run[], settings: JobSettings, vms: number, master: number): Found<number> {
  const fit = (slots: number) =>
    Math.min(Math.max(slots, vms > 1 ? master : master + 1, 1), LIMITS.slotsPerVm);
  const peaksOf = (attempts: Span[]) => [...peakPerHost(attempts).values()];
  const ownPeaks = runs.map((run) => peaksOf(run.attempts));
  const peaks = countOverlaps(runs) > 0 ? peaksOf(runs.flatMap((run) => run.attempts)) : ownPeaks.flat();
  const queued = runs.flatMap((run, index) => {
    const held = sum(ownPeaks[index]);
    return run.maps.length > held && !run.uber ? [Math.round((held + master) / vms)] : [];
  });
  if (queued.length > 0) {
    const slots = Math.max(max(queued)!, Math.floor(median(peaks) ?? 1));
    return inferred(fit(slots), 'the most containers in use while maps queued');
  }
  const seen = (max(peaks) ?? 1) + (vms === 1 ? master : 0);
  const configured = Math.floor((settings.nodeMemoryMb ?? YARN_DEFAULT_MB.node) / containerMb(settings));
  if (seen > configured)
    return assumed(fit(seen), 'the most seen in use, but no map queued: there may be more');
  return settings.nodeMemoryMb
    ? read(fit(configured), "a node's memory over a map's")
    : assumed(fit(configured), "Hadoop's default memory for a node, since no map queued");
}

function slotsByKind(runs: readonly Run[], { mapSlots, reduceSlots }: JobSettings): Found<Slots> {
  const slots = (kind: 'maps' | 'reduces', configured = 1) => {
    const peak = max(peakPerHost(runs.flatMap((run) => run[kind])).values()) ?? 0;
    return Math.min(Math.max(configured, peak), LIMITS.slotsPerVm);
  };
  const value = { map: slots('maps', mapSlots), reduce: slots('reduces', reduceSlots) };
  return value.map === mapSlots && value.reduce === reduceSlots
    ? read(value, 'mapreduce.tasktracker.*.tasks.maximum')
    : inferred(value, 'the most tasks that a host ran at once');
}
