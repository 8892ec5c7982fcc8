// The most that a job can ask of the network. While any transfer is held back by a NIC or the link, that one
// is full, so all such time is at most the sum over transfers of bytes / the narrowest capacity on the path.
import { max, pairs } from 'd3-array';
import type { DrawnJob } from '../../workload/draw.ts';
import type { Cluster, Slots } from './cluster.ts';
import type { Pipelines, Source } from './data.ts';

/** One kind of transfer: the time that all of it can keep the network full, and that one task waits besides. */
interface Load {
  shared: number;
  own: number;
}

export const NO_LOAD: Load = { shared: 0, own: 0 };

/** A task gets one backup at most, once another has finished and none waits. */
function backupsAmong({ scenario }: Cluster, tasks: number, slots: Slots): number {
  return scenario.runtime.speculation ? Math.min(tasks - 1, slots.count) : 0;
}

/** What transfers across the link take even when it is empty. */
function crossing({ latency, flowLimit }: Cluster, transfers: number, bytes: number): number {
  return transfers * latency + bytes / flowLimit;
}

export function fetches(cluster: Cluster, job: DrawnJob, mapsMayRunOffPremise: boolean): Load {
  const { scenario, vms, nic, up, down, all, onPremise } = cluster;
  if (vms === 1 || job.shuffleBytes === 0) return NO_LOAD;
  const { outputsPerFetch, parallelCopies } = scenario.runtime;
  const largest = max(job.reduceShares)! * job.shuffleBytes;
  const bytes =
    job.shuffleBytes + Math.min(job.shuffleBytes, backupsAmong(cluster, job.reducers, all.reduce) * largest);
  const upward = all.reduce.count > onPremise.reduce.count;
  const downward = mapsMayRunOffPremise && onPremise.reduce.count > 0;
  const shared = bytes / Math.min(nic.least, upward ? up : Infinity, downward ? down : Infinity);
  if (!upward && !downward) return { shared, own: 0 };
  // The batches of one VM follow one another, and so do those of one copier.
  const fromOneVm = Math.ceil(job.maps / outputsPerFetch);
  const batches = Math.min(job.maps, vms + fromOneVm);
  return {
    shared,
    own: crossing(cluster, 1 + Math.min(batches, batches / parallelCopies + fromOneVm), largest),
  };
}

export function writes(
  cluster: Cluster,
  job: DrawnJob,
  { mayLeaveVm, mayCross }: Pipelines,
  slots: Slots,
): Load {
  if (!mayLeaveVm || job.outputBytes === 0) return NO_LOAD;
  const { scenario, nic, up, down } = cluster;
  const largest = max(job.outputFileBytes)!;
  const backups = backupsAmong(cluster, job.outputFileBytes.length, slots);
  const bytes = job.outputBytes + Math.min(job.outputBytes, backups * largest);
  if (!mayCross) return { shared: bytes / nic.least, own: 0 };
  const rate = Math.min(nic.least, down, scenario.hdfs.output === 'on-premise' ? Infinity : up);
  return {
    shared: bytes / rate,
    own: crossing(cluster, Math.ceil(largest / scenario.hdfs.blockSize), largest),
  };
}

export function reads(
  cluster: Cluster,
  job: DrawnJob,
  source: Source,
  mayRunOffPremise: boolean,
): { withinSite: number; across: Load } {
  const { scenario, nic, up, down } = cluster;
  const { bytes, firstPiece } = job.splits;
  const allLocal = source.copies === scenario.onPremise.vms && !mayRunOffPremise;
  if (allLocal || job.inputBytes === 0) return { withinSite: 0, across: NO_LOAD };
  const { boundaryRead } = scenario.runtime;
  const largest = max(bytes)!;
  const backups = backupsAmong(cluster, job.maps, cluster.all.map);
  const splitBytes = job.inputBytes + Math.min(job.inputBytes, backups * largest);
  const boundaryBytes = (job.maps + backups) * boundaryRead;
  const boundaryCrosses = source.copies === 0 || (mayRunOffPremise && source.offPremise !== 'all');
  if (!boundaryCrosses) return { withinSite: (splitBytes + boundaryBytes) / nic.least, across: NO_LOAD };

  const rate = Math.min(nic.least, up, source.copies === 0 ? down : Infinity);
  const boundary = boundaryRead > 0 ? crossing(cluster, 1, boundaryRead) : 0;
  if (source.copies > 0 && scenario.scheduler.locality === 'enforced') {
    return { withinSite: splitBytes / nic.least, across: { shared: boundaryBytes / rate, own: boundary } };
  }
  const pieces = max(pairs(firstPiece, (a, b) => b - a))!;
  const own = crossing(cluster, pieces, largest) + boundary;
  return { withinSite: 0, across: { shared: (splitBytes + boundaryBytes) / rate, own } };
}
