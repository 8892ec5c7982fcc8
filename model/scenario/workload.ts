import * as z from 'zod';
import { count, factors, jobSize, positiveSize, rate, share, sigma, size } from './fields.ts';
import { replication } from './hadoop.ts';
import { LIMITS } from './limits.ts';
import { taskTime } from './task-time.ts';

const compute = z.strictObject({
  time: taskTime.prefault(0).describe('Compute time of a task, whatever its bytes.'),
  rate: rate.optional().describe('A task also computes for its bytes divided by this.'),
  spread: factors.optional().describe('Measured factors on the compute time, dealt to the tasks at random.'),
});

const tasks = count(1, LIMITS.tasksPerJob);
const skew = z
  .union([sigma, factors])
  .default(0)
  .describe("Lognormal sigma of the tasks' shares of the shuffle, or the measured shares.");

const job = z.strictObject({
  name: z.string().default('job'),
  reads: z.enum(['input', 'previous']).default('input').describe("The input, or the previous job's output."),
  portion: share.default(1).describe('How much of it the job reads.'),
  map: compute.extend({
    tasks: tasks.optional().describe('Defaults to one per block.'),
    splitSize: positiveSize.optional().describe('In place of tasks: the most bytes that a map reads.'),
    skew,
  }),
  shuffle: jobSize.prefault(0).describe("The job's total: a size, or a multiple of its input such as 2x."),
  sort: compute.optional().describe("A reducer's merge, between its shuffle and its reduce."),
  reduce: compute
    .extend({ tasks: tasks.default(1), skew })
    .optional()
    .describe('Leave out for map-only.'),
  output: jobSize.prefault(0).describe("The job's total: a size, or a multiple of its input such as 50%."),
  outputReplication: replication.optional().describe('Defaults to hdfs.replication.'),
});

export const workload = z.strictObject({
  input: size.describe('The invariant input, which starts on-premise.'),
  fileSize: positiveSize
    .optional()
    .describe('The input is equal files of at most this size; by default, one file.'),
  iterations: count(1, LIMITS.iterations).default(1),
  before: z.array(job).default([]).describe('Jobs that run once, before the iterations.'),
  jobs: z.array(job).min(1).describe('Jobs that run in order in every iteration.'),
  after: z.array(job).default([]).describe('Jobs that run once, after the iterations.'),
});

/** The workload's lists of jobs, in the order that they run. */
export const STAGES = ['before', 'jobs', 'after'] as const;

export type Stage = (typeof STAGES)[number];
export type Compute = z.output<typeof compute>;
export type JobSpec = z.output<typeof job>;
export type Workload = z.output<typeof workload>;
