import * as z from 'zod';
import { count, positiveSize, rate } from './fields.ts';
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
    .enum(['rack-aware', 'on-premise', 'writer-site'])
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
    .describe('Where application masters may run. On-premise needs node labels in Hadoop.'),
});
