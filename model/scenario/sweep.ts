import * as z from 'zod';
import { count, share } from './fields.ts';

export const SWEEP_LIMITS = { points: 100_000, runsPerPoint: 1_000_000, runs: 100_000_000 } as const;

export const sweepSettings = z.strictObject({
  vary: z
    .record(z.string(), z.union([z.string(), z.array(z.unknown()).min(1)]))
    .default({})
    .describe('For each field: a list, a range such as 10 Mbps..1 Gbps:log7, or uniform(50 Mbps, 1 Gbps).'),
  runs: count(1, SWEEP_LIMITS.runsPerPoint)
    .optional()
    .describe('Runs of each point: 30 by default. With precision, the most: 1,000 by default.'),
  precision: share
    .refine((value) => value > 0, 'must be above 0')
    .optional()
    .describe('Stop each point once half its 95% interval is within this share of its mean.'),
});

export type SweepSettings = z.output<typeof sweepSettings>;
