import type { TaskKind } from '../model/scenario/sites.ts';
import type { AttemptCounts, Cause, JobResult } from './result.ts';

/**
 * Facts about a run, each reported when it is complete. VMs are numbered from 0, on-premise ones first.
 * Jobs are numbered from 0 in order of submission.
 */
export type RunEvent =
  JobEvent | TaskEvent | TransferEvent | TrafficEvent | ReplicaEvent | VmEvent | LinkEvent;

export type Observer = (event: RunEvent) => void;

export interface JobEvent extends JobResult {
  type: 'job';
  job: number;
  /** Where the application master last ran, and how many slots it took there. Null and 0 if none. */
  masterVm: number | null;
  masterSlots: number;
}

/** One attempt at a task. It holds a slot from `grantSeconds` to `endSeconds`. */
export interface TaskEvent {
  type: 'task';
  job: number;
  kind: TaskKind;
  task: number;
  attempt: number;
  vm: number;
  /** How near the VM was to the map's split at submission; null for reducers and maps without input. */
  locality: 'node' | 'site' | 'remote' | null;
  speculative: boolean;
  outcome: keyof AttemptCounts;
  grantSeconds: number;
  /** When each step began: start-up, read or shuffle, sort, compute, write. Null for one never reached. */
  startSeconds: number | null;
  readStartSeconds: number | null;
  sortStartSeconds: number | null;
  computeStartSeconds: number | null;
  writeStartSeconds: number | null;
  /** Later than `writeStartSeconds` for a reducer that writes while it computes. */
  computeEndSeconds: number | null;
  endSeconds: number;
  /** The task's whole input and HDFS output, local bytes included. */
  inputBytes: number;
  outputBytes: number;
}

export interface TransferEvent {
  type: 'transfer';
  cause: Cause;
  /** Null for migration and repair. */
  job: number | null;
  /** Sender and receiver, or each VM of a write pipeline. */
  path: number[];
  /** What arrived: less than was asked for if the transfer is not complete. */
  bytes: number;
  complete: boolean;
  /** True for the read that finishes a map's last record in the next block. */
  boundary: boolean;
  startSeconds: number;
  endSeconds: number;
}

/** What crossed the link in a stretch of time: at one rate, or within about a thousandth of the time so far. */
export interface TrafficEvent {
  type: 'traffic';
  direction: 'up' | 'down';
  cause: Cause;
  bytes: number;
  startSeconds: number;
  endSeconds: number;
}

/** The NameNode gave a block one more replica. */
export interface ReplicaEvent {
  type: 'replica';
  cause: 'migration' | 'repair';
  /** The job that wrote the block, or null for the input. */
  job: number | null;
  block: number;
  /** The VMs that hold it now, after any excess replica was dropped. */
  replicas: number[];
  timeSeconds: number;
}

export interface VmEvent {
  type: 'vm';
  vm: number;
  change: 'rented' | 'joined' | 'released' | 'lost';
  timeSeconds: number;
}

/** What the link offers to Hadoop from now on. The first comes at time 0. */
export interface LinkEvent {
  type: 'link';
  upBytesPerSecond: number;
  downBytesPerSecond: number;
  timeSeconds: number;
}
