import * as z from 'zod';
import { duration, rate, size } from './fields.ts';

const line = z.strictObject({
  time: duration.prefault(0).describe('Whatever the bytes.'),
  rate: rate.optional().describe('The bytes divided by this are added.'),
});

const points = z
  .array(z.strictObject({ size, time: duration }))
  .min(2)
  .refine(
    (knots) => knots.every((knot, i) => i === 0 || knot.size > knots[i - 1].size),
    'each size must be above the one before it',
  );

const curve = z.union([line, points]);

const overhead = z.strictObject({
  mean: curve.describe('Of all reducers: { time, rate }, or a list of { size, time } to interpolate.'),
  max: curve.optional().describe('Of the slowest reducer. Defaults to the mean.'),
});

export const calibration = z.strictObject({
  stretch: z
    .number()
    .positive()
    .max(1e6)
    .optional()
    .describe('Alpha: what the link multiplies map times by.'),
  rebalanceBandwidth: rate.optional().describe('Beta: the mean rate of the migration.'),
  shuffle: overhead.optional().describe("A reducer's shuffle time, by the bytes that it fetches."),
  write: overhead.optional().describe("A reducer's write time, by the bytes of its output."),
  regression: z
    .enum(['linear', 'piecewise'])
    .default('linear')
    .describe('The shape of the shuffle and write functions, where they are measured.'),
});

export type Calibration = z.output<typeof calibration>;
export type Overhead = z.output<typeof overhead>;
