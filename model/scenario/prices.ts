import * as z from 'zod';
import { duration, rate } from './fields.ts';

const price = z.number().nonnegative();

export const prices = z.strictObject({
  currency: z.string().max(12).default('').describe('A label for the amounts, such as USD.'),
  vmPerHour: price.describe('One on-demand VM.'),
  spotVmPerHour: price.optional().describe('One VM when offPremise.market is spot.'),
  billingStep: duration.prefault('1 s').describe("Each VM's time is rounded up to a multiple of this."),
  billingMinimum: duration.prefault('0 s').describe('The least that a VM is billed for.'),
  egressPerGB: z
    .strictObject({ up: price.default(0), down: price.default(0) })
    .prefault({})
    .describe('Per 10^9 bytes over the link; up leads off-premise, down leaves the cloud.'),
  storagePerGBMonth: price.default(0).describe('HDFS data held off-premise. A month is 730 hours.'),
  links: z
    .array(
      z.strictObject({
        bandwidth: rate,
        perHour: price.default(0),
        fixed: price.default(0).describe('Paid once for each run.'),
      }),
    )
    .default([])
    .describe('Link tiers. The slowest one that carries link.bandwidth is billed.'),
});

export type Prices = z.output<typeof prices>;
