import * as z from 'zod';
import type { Distribution } from '../distribution.ts';
import { duration } from './fields.ts';

const PARAMETERS = {
  lognormal: ['mean', 'sd'],
  normal: ['mean', 'sd'],
  gamma: ['mean', 'sd'],
  exponential: ['mean'],
  uniform: ['min', 'max'],
  measured: ['samples'],
} as const;

const parameters = z.strictObject({
  distribution: z.enum(Object.keys(PARAMETERS) as (keyof typeof PARAMETERS)[]).optional(),
  mean: duration.optional(),
  sd: duration.optional(),
  min: duration.optional(),
  max: duration.optional(),
  samples: z.array(duration).min(1).optional(),
});

/** A constant, `{ mean, sd }`, a named distribution or measured samples. */
export const taskTime = z.codec(z.union([duration, parameters]), z.custom<Distribution>(), {
  decode(value, context) {
    if (typeof value === 'number') return value;
    const { distribution = value.samples ? 'measured' : 'lognormal', ...rest } = value;
    const needed: readonly string[] = PARAMETERS[distribution];
    const given = needed.includes('sd') ? { sd: 0, ...rest } : rest;
    const refuse = (message: string): number =>
      context.issues.push({ code: 'custom', message, input: value });
    if (Object.keys(given).sort().join() !== needed.toSorted().join()) {
      refuse(`a ${distribution} time takes ${needed.join(' and ')}, and nothing else`);
    } else if (given.min! > given.max!) refuse('min is above max');
    else if (given.mean === 0 && given.sd! > 0) refuse('a time with a mean of 0 cannot have an sd');
    return { distribution, ...given } as Distribution;
  },
  encode: (value) => value,
});
