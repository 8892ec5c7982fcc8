import * as z from 'zod';
import { count, duration, share } from './fields.ts';
import { LIMITS } from './limits.ts';

export const faults = z.strictObject({
  stragglers: z
    .strictObject({ probability: share, slowdown: z.number().min(1).max(1e4) })
    .optional()
    .describe('Attempts that compute more slowly, by this factor.'),
  taskFailures: share.default(0).describe('Probability that an attempt fails part-way through its compute.'),
  vmLosses: z
    .array(
      z.strictObject({
        at: duration,
        site: z.enum(['onPremise', 'offPremise']).default('offPremise'),
        vms: count(1, LIMITS.vmsPerSite).default(1),
      }),
    )
    .default([])
    .describe("VMs that die for good at a given time: the site's highest-numbered live ones."),
});
