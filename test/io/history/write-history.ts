/** Writes made-up jobs in Hadoop's formats, for the tests and the benchmark. */
import avro from 'avsc';
import { range } from 'd3-array';

export const EPOCH = 1_700_000_000_000;
const NAMESPACE = 'org.apache.hadoop.mapreduce.jobhistory';

/** Times are seconds from EPOCH. */
export interface MadeUpAttempt {
  task: number;
  host: string;
  start: number;
  finish: number;
  outcome?: 'FAILED' | 'KILLED';
  shuffled?: number;
  sorted?: number;
  read?: number;
  written?: number;
  shuffle?: number;
}

export interface MadeUpJob {
  id: string;
  name: string;
  submit: number;
  launch: number;
  finish: number;
  maps: MadeUpAttempt[];
  reduces: MadeUpAttempt[];
}

export const WORD_COUNT: MadeUpJob = {
  id: 'job_1700000000000_0001',
  name: 'compter les mots à 日本',
  submit: 0,
  launch: 4,
  finish: 31,
  maps: [
    { task: 0, host: 'a', start: 6, finish: 16, read: 5e9, written: 0, shuffle: 300 },
    { task: 1, host: 'c', start: 6, finish: 7, outcome: 'FAILED' },
    { task: 1, host: 'b', start: 8, finish: 22, read: 2000, written: 0, shuffle: 100 },
  ],
  reduces: [
    { task: 0, host: 'a', start: 18, shuffled: 24, sorted: 25, finish: 30, shuffle: 400, written: 50 },
  ],
};

const record = (name: string, fields: Record<string, unknown>) => ({
  type: 'record',
  name,
  fields: Object.entries(fields).map(([field, type]) => ({ name: field, type })),
});
const arrayOf = (items: unknown) => ({ type: 'array', items });
const labelled = { name: 'string', displayName: 'string' };
const counter = record('JhCounter', { ...labelled, value: 'long' });
const group = record('JhCounterGroup', { ...labelled, counts: arrayOf(counter) });
const attemptEnd = { attemptId: 'string', finishTime: 'long', hostname: 'string', rackname: 'string' };

export const SCHEMA = {
  namespace: NAMESPACE,
  ...record('Event', {
    type: 'string',
    event: [
      record('JobSubmitted', {
        jobid: 'string',
        jobName: 'string',
        submitTime: 'long',
        acls: { type: 'map', values: 'string' },
      }),
      record('JobInited', { jobid: 'string', launchTime: 'long' }),
      record('JobFinished', { jobid: 'string', finishTime: 'long' }),
      record('TaskStarted', { splitLocations: 'string' }),
      record('TaskFinished', { counters: record('JhCounters', { groups: arrayOf(group) }) }),
      record('TaskAttemptStarted', { attemptId: 'string', startTime: 'long', trackerName: 'string' }),
      record('TaskAttemptUnsuccessfulCompletion', { ...attemptEnd, status: 'string' }),
      record('AttemptFinished', {
        ...attemptEnd,
        shuffleFinishTime: 'long',
        sortFinishTime: 'long',
        counters: 'JhCounters',
      }),
    ],
  }),
};

const ms = (seconds?: number) => (seconds === undefined ? -1 : EPOCH + Math.round(seconds * 1000));
const event = (type: string, name: string, body: object) => ({
  type,
  event: { [`${NAMESPACE}.${name}`]: body },
});

/** A real attempt has about thirty counters, and they are most of a history's bytes. */
function counters(kind: string, attempt: MadeUpAttempt) {
  const values = {
    HDFS_BYTES_READ: attempt.read ?? 0,
    HDFS_BYTES_WRITTEN: attempt.written ?? 0,
    [kind === 'MAP' ? 'MAP_OUTPUT_MATERIALIZED_BYTES' : 'REDUCE_SHUFFLE_BYTES']: attempt.shuffle ?? 0,
    ...Object.fromEntries(Array.from({ length: 24 }, (_, i) => [`OTHER_COUNTER_${i}`, attempt.task * i])),
  };
  const counts = Object.entries(values).map(([name, value]) => ({
    name,
    displayName: `Count of ${name}`,
    value,
  }));
  const own = [{ name: 'HDFS_BYTES_READ', displayName: '', value: 1 }];
  return {
    groups: [
      { name: 'org.apache.hadoop.mapreduce.TaskCounter', displayName: 'Framework', counts },
      { name: 'com.example.Counters', displayName: 'The job’s own', counts: own },
    ],
  };
}

function* events(job: MadeUpJob) {
  const { id: jobid, name: jobName } = job;
  yield event('JOB_SUBMITTED', 'JobSubmitted', {
    jobid,
    jobName,
    submitTime: ms(job.submit),
    acls: { VIEW: '*' },
  });
  yield event('JOB_INITED', 'JobInited', { jobid, launchTime: ms(job.launch) });
  for (const [kind, attempts] of [['MAP', job.maps] as const, ['REDUCE', job.reduces] as const]) {
    for (const [index, attempt] of attempts.entries()) {
      const attemptId = `${jobid.replace('job', 'attempt')}_${kind[0].toLowerCase()}_${attempt.task}_${index}`;
      const end = { attemptId, finishTime: ms(attempt.finish), hostname: attempt.host, rackname: '/rack' };
      const start = { attemptId, startTime: ms(attempt.start), trackerName: attempt.host };
      yield event('TASK_STARTED', 'TaskStarted', { splitLocations: kind === 'MAP' ? attempt.host : '' });
      yield event(`${kind}_ATTEMPT_STARTED`, 'TaskAttemptStarted', start);
      if (attempt.outcome) {
        const body = { ...end, status: attempt.outcome };
        yield event(`${kind}_ATTEMPT_${attempt.outcome}`, 'TaskAttemptUnsuccessfulCompletion', body);
        continue;
      }
      const phases = { shuffleFinishTime: ms(attempt.shuffled), sortFinishTime: ms(attempt.sorted) };
      const counted = { counters: counters(kind, attempt) };
      yield event(`${kind}_ATTEMPT_FINISHED`, 'AttemptFinished', { ...end, ...phases, ...counted });
      yield event('TASK_FINISHED', 'TaskFinished', counted);
    }
  }
  yield event('JOB_FINISHED', 'JobFinished', { jobid, finishTime: ms(job.finish) });
}

export function* jhistJson(job: MadeUpJob) {
  yield `Avro-Json\n${JSON.stringify(SCHEMA)}\n`;
  for (const each of events(job)) yield `${JSON.stringify(each)}\n`;
}

export function* jhistBinary(job: MadeUpJob) {
  const type = avro.Type.forSchema(SCHEMA as avro.Schema, { wrapUnions: true });
  yield `Avro-Binary\n${JSON.stringify(SCHEMA)}\n`;
  for (const each of events(job)) yield type.toBuffer(each);
}

/** As much again as a real attempt holds: four series of progress, and a dozen more counters. */
const RUMEN_FILLER = Object.fromEntries([
  ...['clockSplits', 'cpuUsages', 'vmemKbytes', 'physMemKbytes'].map((key) => [key, range(114_000, 114_012)]),
  ...range(12).map((index) => [`otherCounter${index}`, 4_166_667]),
]);

export function* rumen(job: MadeUpJob, jobProperties = {}) {
  const times = { submitTime: ms(job.submit), launchTime: ms(job.launch), finishTime: ms(job.finish) };
  const head = { jobID: job.id, jobName: job.name, outcome: 'SUCCESS', ...times, jobProperties };
  yield JSON.stringify(head, null, 2).slice(0, -2);
  for (const [key, attempts] of Object.entries({ mapTasks: job.maps, reduceTasks: job.reduces })) {
    yield `,\n  "${key}": [`;
    for (const [index, attempt] of attempts.entries()) {
      const logged = {
        hostName: `/rack/${attempt.host}`,
        result: attempt.outcome ?? 'SUCCESS',
        startTime: ms(attempt.start),
        finishTime: ms(attempt.finish),
        shuffleFinished: ms(attempt.shuffled),
        sortFinished: ms(attempt.sorted),
        hdfsBytesRead: attempt.read ?? -1,
        hdfsBytesWritten: attempt.written ?? -1,
        reduceShuffleBytes: key === 'reduceTasks' ? attempt.shuffle : -1,
        ...RUMEN_FILLER,
      };
      const task = { attempts: [logged], preferredLocations: [{ layers: ['rack', attempt.host] }] };
      yield (index > 0 ? ',' : '') + JSON.stringify(task, null, 2);
    }
    yield ']';
  }
  yield '\n}\n';
}

export function confXml(properties: Record<string, string>) {
  const entries = Object.entries(properties).map(
    ([name, value]) =>
      `<property><name>${name}</name><value>${value}</value><source>job</source></property>\n`,
  );
  return `<?xml version="1.0"?>\n<configuration>\n${entries.join('')}</configuration>\n`;
}

export function bytesOf(parts: Iterable<string | Buffer>): Buffer {
  return Buffer.concat([...parts].map((part) => Buffer.from(part)));
}
