import * as z from 'zod';
import { count, positiveSize, rate, share } from './fields.ts';
import { LIMITS } from './limits.ts';

export const replication = count(1, LIMITS.replication);

export const hdfs = z.strictObject({
  blockSize: positiveSize.prefault('128 MiB').describe('dfs.blocksize'),
  replication: replication.default(3).describe('dfs.replication'),
  migration: z
    .enum(['async', 'upfront', 'none'])
    .default('async')
    .describe('One replica of each input block moves off-premise: beneath the jobs, before them, or never.'),
  migrationBandwidth: rate.optional().describe('Cap on all migration traffic together.'),
  output: z
    .enum(['rack-aware', 'load-aware', 'on-premise', 'writer-site'])
    .default('rack-aware')
    .describe("Where job output goes. Hadoop's rack-aware rule sends all of it over the link once."),
});

export const scheduler = z.strictObject({
  locality: z
    .enum(['enforced', 'preferred'])
    .default('enforced')
    .describe('Under enforced, an off-premise map never pulls its block over the link.'),
  master: z
    .enum(['anywhere', 'on-premise'])
    .default('anywhere')
    .describe('Where application masters may run. docs/real-hadoop.md has the setting in Hadoop.'),
  jobs: z
    .enum(['fifo', 'fair', 'capacity'])
    .default('capacity')
    .describe('How the jobs of a replay share the cluster.'),
  queues: z
    .record(z.string(), z.number().positive())
    .optional()
    .describe("Each Capacity queue's weight. By default all weigh the same."),
  masterShare: share
    .optional()
    .describe('Most of the slots that masters may hold: by default 10% under capacity, and otherwise 50%.'),
});
