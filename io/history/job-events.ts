import type { ObservedAttempt, ObservedJob } from '../../model/history/observed-job.ts';
import { fields, type Fields, list, text } from '../json/values.ts';
import { amount, blankAttempt, frameworkOf, instant, interner, jobStatus, outcome } from './fields.ts';

const SHUFFLE_COUNTER = { maps: 'MAP_OUTPUT_MATERIALIZED_BYTES', reduces: 'REDUCE_SHUFFLE_BYTES' };
/** A job's own counters may reuse Hadoop's names, in groups of their own. */
const HADOOP_GROUP = /^org\.apache\.hadoop\.mapred|^FileSystemCounters$/;
const TASK_NUMBER = /_[mr]_(\d+)_/;
const ATTEMPT_EVENT = /^(MAP|REDUCE)_ATTEMPT_(STARTED|FINISHED|FAILED|KILLED)$/;

/** Folds the events of a .jhist file, in either encoding, into a job. */
export class JobEvents {
  private readonly job: ObservedJob;
  private readonly attempts = new Map<string, ObservedAttempt>();
  private readonly intern = interner();

  constructor(file: string) {
    this.job = {
      file,
      id: '',
      name: null,
      queue: '',
      status: null,
      framework: 'yarn',
      submitMs: NaN,
      launchMs: NaN,
      finishMs: NaN,
      masterHost: undefined,
      uber: false,
      maps: [],
      reduces: [],
      inputHosts: new Set(),
      settings: {},
    };
  }

  get attemptCount(): number {
    return this.attempts.size;
  }

  add(record: unknown): void {
    const { type, event } = fields(record);
    const body = fields(Object.values(fields(event))[0]);
    const attemptEvent = ATTEMPT_EVENT.exec(text(type));
    if (attemptEvent)
      this.addToAttempt(attemptEvent[1] === 'MAP' ? 'maps' : 'reduces', attemptEvent[2], body);
    else this.addToJob(type, body);
  }

  toJob(): ObservedJob | undefined {
    return this.job.id === '' ? undefined : { ...this.job, framework: frameworkOf(this.job.id) };
  }

  private addToJob(type: unknown, body: Fields): void {
    const { job } = this;
    job.id ||= text(body.jobid);
    job.queue = text(body.jobQueueName) || job.queue;
    switch (type) {
      case 'JOB_SUBMITTED':
        job.name = text(body.jobName);
        job.submitMs = instant(body.submitTime);
        break;
      case 'AM_STARTED':
        job.masterHost = text(body.nodeManagerHost);
        break;
      case 'JOB_INITED':
        job.launchMs = instant(body.launchTime);
        job.uber = body.uberized === true;
        break;
      case 'TASK_STARTED':
        for (const host of text(body.splitLocations).split(',')) if (host) job.inputHosts.add(host);
        break;
      case 'JOB_FINISHED':
      case 'JOB_FAILED':
      case 'JOB_KILLED':
      case 'JOB_ERROR':
        job.finishMs = instant(body.finishTime);
        job.status = type === 'JOB_FINISHED' ? 'SUCCEEDED' : (jobStatus(body.jobStatus) ?? 'FAILED');
    }
  }

  private addToAttempt(kind: 'maps' | 'reduces', change: string, body: Fields): void {
    const attempt = this.attempt(kind, text(body.attemptId));
    if (change === 'STARTED') {
      attempt.startMs = instant(body.startTime);
      attempt.host = this.intern(text(body.trackerName));
      return;
    }
    attempt.outcome = change === 'FINISHED' ? 'SUCCEEDED' : (outcome(body.status) ?? outcome(change));
    // A map that is disowned after it finished had left its container long before.
    attempt.finishMs ||= instant(body.finishTime);
    attempt.host = this.intern(text(body.hostname)) || attempt.host;
    attempt.rack = this.intern(text(body.rackname));
    if (change !== 'FINISHED') return;
    attempt.shuffleFinishMs = instant(body.shuffleFinishTime);
    attempt.sortFinishMs = instant(body.sortFinishTime);
    readCounters(fields(body.counters), SHUFFLE_COUNTER[kind], attempt);
  }

  private attempt(kind: 'maps' | 'reduces', id: string): ObservedAttempt {
    let attempt = this.attempts.get(id);
    if (!attempt) {
      attempt = blankAttempt(Number(TASK_NUMBER.exec(id)?.[1]));
      this.attempts.set(id, attempt);
      this.job[kind].push(attempt);
    }
    return attempt;
  }
}

function readCounters(counters: Fields, shuffleCounter: string, attempt: ObservedAttempt): void {
  for (const group of list(counters.groups).map(fields)) {
    if (!HADOOP_GROUP.test(text(group.name))) continue;
    for (const count of list(group.counts)) {
      const { name, value } = fields(count);
      if (name === 'HDFS_BYTES_READ') attempt.hdfsBytesRead = amount(value);
      else if (name === 'HDFS_BYTES_WRITTEN') attempt.hdfsBytesWritten = amount(value);
      else if (name === shuffleCounter) attempt.shuffleBytes = amount(value);
    }
  }
}
