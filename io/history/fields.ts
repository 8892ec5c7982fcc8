// Hadoop's conventions for the values in a record, which .jhist files and Rumen traces share.
import { formatCount } from '../../model/format.ts';
import type { ObservedAttempt, ObservedJob } from '../../model/history/observed-job.ts';

/** About 500 MB of attempts. Hadoop's own application master gives out well before this. */
export const MAX_ATTEMPTS = 2_000_000;
export const TOO_MANY_ATTEMPTS = `the job has more than the limit of ${formatCount(MAX_ATTEMPTS)} attempts`;

/** Hadoop writes -1 for a counter that it does not have. */
export function amount(value: unknown): number {
  return Number.isSafeInteger(value) && (value as number) >= 0 ? (value as number) : NaN;
}

/** Hadoop writes 0 or -1 for an instant that never came. */
export function instant(value: unknown): number {
  return amount(value) || NaN;
}

export function outcome(value: unknown): ObservedAttempt['outcome'] {
  if (value === 'SUCCESS' || value === 'SUCCEEDED') return 'SUCCEEDED';
  if (value === 'FAILED') return 'FAILED';
  return value === 'KILLED' ? 'KILLED' : null;
}

export function jobStatus(value: unknown): ObservedJob['status'] {
  return value === 'ERROR' ? 'ERROR' : outcome(value);
}

/** A job id holds its cluster's start: in milliseconds under YARN, as yyyyMMddHHmm under the JobTracker. */
export function frameworkOf(jobId: string): ObservedJob['framework'] {
  return /^job_\d{12}_/.test(jobId) ? 'hadoop1' : 'yarn';
}

/** Returns one copy of each distinct string, so that 100,000 attempts on ten hosts hold ten names. */
export function interner(): (name: string) => string {
  const names = new Map<string, string>();
  return (name) => names.get(name) ?? (names.set(name, name), name);
}

/** Starting every number as NaN also spares V8 from reshaping all attempts when the first NaN turns up. */
export function blankAttempt(task: number): ObservedAttempt {
  return {
    task,
    outcome: null,
    host: '',
    rack: '',
    startMs: NaN,
    shuffleFinishMs: NaN,
    sortFinishMs: NaN,
    finishMs: NaN,
    hdfsBytesRead: NaN,
    hdfsBytesWritten: NaN,
    shuffleBytes: NaN,
  };
}
