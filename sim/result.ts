import type { PerDirection } from '../model/scenario/fields.ts';

/** Why bytes travel. `repair` is re-replication after the loss of a VM; `staging` is a job's own files. */
export const CAUSES = ['migration', 'input', 'shuffle', 'output', 'repair', 'staging'] as const;
export type Cause = (typeof CAUSES)[number];

export function noBytes(): Record<Cause, number> {
  return { migration: 0, input: 0, shuffle: 0, output: 0, repair: 0, staging: 0 };
}

/** The four phases add up to `seconds`. */
export interface PhaseSeconds {
  seconds: number;
  /** From the launch of the first map to the end of the last. */
  mapSeconds: number;
  /** After the last map: what the reducers that ended the job spent starting, waiting and fetching. */
  shuffleSeconds: number;
  /** What those reducers spent on sort, reduce and write. */
  reduceSeconds: number;
  /** Submission, the master's start, clean-up and the client's polling. */
  overheadSeconds: number;
}

export interface JobResult extends PhaseSeconds {
  name: string;
  /** From 1; null for a job that runs once. */
  iteration: number | null;
  startSeconds: number;
  /** When the application master was ready: Hadoop's launch time. */
  launchSeconds: number;
  /** When the master ended the job: Hadoop's finish time. The client learns of it at its next poll. */
  finishSeconds: number;
  maps: number;
  reducers: number;
  offPremiseMaps: number;
}

export interface IterationResult extends PhaseSeconds {
  startSeconds: number;
  offPremiseMaps: number;
  /** Share of the input's blocks with an off-premise replica when the iteration began. */
  migratedShare: number;
}

/** The time for which one off-premise VM was rented, booting included. */
export interface Lease {
  vm: number;
  startSeconds: number;
  endSeconds: number;
}

export interface RunFailure {
  reason: 'data-lost' | 'task-failed' | 'master-lost' | 'cluster-lost';
  message: string;
}

export interface AttemptCounts {
  succeeded: number;
  failed: number;
  /** Reducers that gave way to maps. */
  preempted: number;
  /** Attempts whose twin finished first. */
  superseded: number;
  /** Attempts that went down with their VM or their master. */
  lost: number;
}

export function noAttempts(): AttemptCounts {
  return { succeeded: 0, failed: 0, preempted: 0, superseded: 0, lost: 0 };
}

export interface BySite {
  onPremise: number;
  offPremise: number;
}

/** What the cluster did, whichever jobs ran on it. */
export interface ClusterResult {
  /** Null if all jobs succeeded. Otherwise `makespanSeconds` is the time of the failure. */
  failure: RunFailure | null;
  makespanSeconds: number;
  /** Both directions together. */
  linkBytes: Record<Cause, number>;
  linkBytesByDirection: PerDirection;
  /** Bytes carried, as a share of what the link could have carried during the run. */
  linkUtilisation: PerDirection;
  /** Slot time that containers held, as a share of the slot time there was. */
  slotUtilisation: BySite;
  attempts: AttemptCounts;
  /** Network transfers, with each hop of a write pipeline counted. */
  flows: number;
  leases: Lease[];
  /** The integral over time of the HDFS bytes held off-premise. */
  offPremiseByteSeconds: number;
}

export interface RunResult extends ClusterResult {
  /** `seconds` is null if the migration did not finish, or there was none. */
  migration: { blocks: number; migratedBlocks: number; seconds: number | null };
  iterations: IterationResult[];
  jobs: JobResult[];
}
