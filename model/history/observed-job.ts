/**
 * A MapReduce job as its history recorded it.
 *
 * Instants are milliseconds since the epoch, as Hadoop writes them. A number that the history lacks is NaN,
 * which spreads through differences and which d3-array's statistics leave out.
 */
export interface ObservedJob {
  file: string;
  id: string;
  name: string | null;
  /** Empty if the history does not name one. */
  queue: string;
  /** Null when the history stops before the job does. */
  status: JobStatus | null;
  /** YARN runs a job under its own application master; Hadoop 1 under the JobTracker, in typed slots. */
  framework: 'yarn' | 'hadoop1';
  submitMs: number;
  launchMs: number;
  finishMs: number;
  masterHost: string | undefined;
  /** An uber job runs its tasks one by one inside the application master. */
  uber: boolean;
  maps: ObservedAttempt[];
  reduces: ObservedAttempt[];
  /** The hosts that held the job's input, whether or not they ran a task. */
  inputHosts: Set<string>;
  settings: JobSettings;
}

export type JobStatus = 'SUCCEEDED' | 'FAILED' | 'KILLED' | 'ERROR';

export interface ObservedAttempt {
  /** Shared by the attempts of one task. */
  task: number;
  /** The last one recorded: Hadoop can fail a map that had finished. Null while the attempt runs. */
  outcome: 'SUCCEEDED' | 'FAILED' | 'KILLED' | null;
  host: string;
  rack: string;
  startMs: number;
  /** When a reducer had copied its last map output, so this includes waiting for maps. */
  shuffleFinishMs: number;
  sortFinishMs: number;
  finishMs: number;
  hdfsBytesRead: number;
  hdfsBytesWritten: number;
  /** What a map left for the reducers, or what a reducer fetched. */
  shuffleBytes: number;
}

/** The part of a job's configuration that bears on its model. */
export interface JobSettings {
  blockBytes?: number;
  /** The cluster's, unless the job set its own, as TeraSort does. */
  replication?: number;
  outputReplication?: number;
  slowstart?: number;
  parallelCopies?: number;
  speculativeMaps?: boolean;
  speculativeReduces?: boolean;
  nodeMemoryMb?: number;
  mapMemoryMb?: number;
  reduceMemoryMb?: number;
  masterMemoryMb?: number;
  minimumAllocationMb?: number;
  nodeHeartbeatMs?: number;
  outOfBandHeartbeat?: boolean;
  mapSlots?: number;
  reduceSlots?: number;
  scheduler?: 'capacity' | 'fair' | 'fifo';
  /** These two tell which job feeds which. They are never printed or saved. */
  inputPaths?: string[];
  outputPath?: string;
}

export function successful(attempts: readonly ObservedAttempt[]): ObservedAttempt[] {
  return attempts.filter((attempt) => attempt.outcome === 'SUCCEEDED');
}

export function secondsBetween(fromMs: number, toMs: number): number {
  return (toMs - fromMs) / 1000;
}

export function attemptSeconds(attempt: ObservedAttempt): number {
  return secondsBetween(attempt.startMs, attempt.finishMs);
}
