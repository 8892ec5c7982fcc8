import * as z from 'zod';
import type { RunEvent } from '../../sim/events.ts';
import type { JobResult, RunResult } from '../../sim/result.ts';

// The compiler holds these schemas to the simulator's types: a field added there must be added here.

const amount = z.number();
const index = z.int().nonnegative();
const cause = z.enum(['migration', 'input', 'shuffle', 'output', 'repair', 'staging']);
const outcome = z.enum(['succeeded', 'failed', 'preempted', 'superseded', 'lost']);
const perDirection = z.object({ up: amount, down: amount });

const phases = z.object({
  seconds: amount,
  mapSeconds: amount,
  shuffleSeconds: amount,
  reduceSeconds: amount,
  overheadSeconds: amount,
  startSeconds: amount,
  offPremiseMaps: index,
});

export const jobResult = phases.extend({
  name: z.string(),
  iteration: index.nullable(),
  launchSeconds: amount,
  finishSeconds: amount,
  maps: index,
  reducers: index,
}) satisfies z.ZodType<JobResult>;

export const event: z.ZodType<RunEvent> = z.discriminatedUnion('type', [
  jobResult.extend({ type: z.literal('job'), job: index, masterVm: index.nullable(), masterSlots: index }),
  z.object({
    type: z.literal('task'),
    job: index,
    kind: z.enum(['map', 'reduce']),
    task: index,
    attempt: index,
    vm: index,
    locality: z.enum(['node', 'site', 'remote']).nullable(),
    speculative: z.boolean(),
    outcome,
    grantSeconds: amount,
    startSeconds: amount.nullable(),
    readStartSeconds: amount.nullable(),
    sortStartSeconds: amount.nullable(),
    computeStartSeconds: amount.nullable(),
    writeStartSeconds: amount.nullable(),
    computeEndSeconds: amount.nullable(),
    endSeconds: amount,
    inputBytes: amount,
    outputBytes: amount,
  }),
  z.object({
    type: z.literal('transfer'),
    cause,
    job: index.nullable(),
    path: z.array(index),
    bytes: amount,
    complete: z.boolean(),
    boundary: z.boolean(),
    startSeconds: amount,
    endSeconds: amount,
  }),
  z.object({
    type: z.literal('traffic'),
    direction: z.enum(['up', 'down']),
    cause,
    bytes: amount,
    startSeconds: amount,
    endSeconds: amount,
  }),
  z.object({
    type: z.literal('replica'),
    cause: z.enum(['migration', 'repair']),
    job: index.nullable(),
    block: index,
    replicas: z.array(index),
    timeSeconds: amount,
  }),
  z.object({
    type: z.literal('vm'),
    vm: index,
    change: z.enum(['rented', 'joined', 'released', 'lost']),
    timeSeconds: amount,
  }),
  z.object({
    type: z.literal('link'),
    upBytesPerSecond: amount,
    downBytesPerSecond: amount,
    timeSeconds: amount,
  }),
]);

export const header = z.object({ formatVersion: z.int(), version: z.string(), scenario: z.unknown() });

export const closingLine = z.object({
  events: index,
  failure: z
    .object({
      reason: z.enum(['data-lost', 'task-failed', 'master-lost', 'cluster-lost']),
      message: z.string(),
    })
    .nullable(),
  makespanSeconds: amount,
  linkBytes: z.record(cause, amount),
  linkBytesByDirection: perDirection,
  linkUtilisation: perDirection,
  slotUtilisation: z.object({ onPremise: amount, offPremise: amount }),
  migration: z.object({ blocks: index, migratedBlocks: index, seconds: amount.nullable() }),
  attempts: z.record(outcome, index),
  flows: index,
  leases: z.array(z.object({ vm: index, startSeconds: amount, endSeconds: amount })),
  offPremiseByteSeconds: amount,
  iterations: z.array(phases.extend({ migratedShare: amount })),
}) satisfies z.ZodType<Omit<RunResult, 'jobs'>>;
