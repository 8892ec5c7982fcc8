import * as z from 'zod';
import { duration, perDirection, positiveDuration, positiveSize, rate, rateOrZero, sigma } from './fields.ts';

export const link = z.strictObject({
  bandwidth: perDirection(rate).describe('Goodput per direction, or { up, down }; up leads off-premise.'),
  duplex: z
    .enum(['full', 'half'])
    .default('full')
    .describe('With half, both directions share the bandwidth.'),
  latency: duration.prefault('0 s').describe('One-way delay, paid once by each transfer that crosses.'),
  window: positiveSize.optional().describe('TCP window: limits each transfer to window / (2 × latency).'),
  background: perDirection(rateOrZero).prefault(0).describe('Other traffic, which takes its rate first.'),
  schedule: z
    .array(z.strictObject({ at: duration, bandwidth: perDirection(rateOrZero) }))
    .default([])
    .describe('The bandwidth from each time on.'),
  outages: z
    .array(z.strictObject({ at: duration, for: positiveDuration }))
    .default([])
    .describe('Periods in which nothing crosses.'),
  noise: z
    .strictObject({
      sigma: sigma.describe('Of the lognormal factor, with mean 1, on the bandwidth.'),
      every: positiveDuration.prefault('1 min').describe('How long each value holds.'),
      correlation: z.number().min(0).lt(1).default(0).describe('Between one value and the next.'),
    })
    .optional()
    .describe('Seeded random variation of the bandwidth.'),
});

export type LinkSpec = z.output<typeof link>;

/** The most that one transfer across the link can get, whatever the bandwidth. */
export function flowLimit({ window, latency }: LinkSpec): number {
  return window === undefined ? Infinity : window / (2 * latency);
}
