import * as z from 'zod';
import { InputError } from '../errors.ts';
import { type Dimension, parseNumber, parseQuantity, writeQuantity } from '../units.ts';

/** A field that people write as text, and that the program holds as a `Value`. */
export function written<Value>(
  value: z.ZodType<Value, Value>,
  read: (text: string) => Value,
  write: (value: Value) => string | number,
) {
  return z.codec(z.union([z.string(), z.number()]), value, {
    decode(text, context) {
      try {
        return read(String(text));
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        context.issues.push({ code: 'custom', message: error.message, input: text });
        return z.NEVER;
      }
    },
    encode: write,
  });
}

function quantity(dimension: Dimension, range: z.ZodNumber) {
  return written(
    range,
    (text) => parseQuantity(text, dimension),
    (value) => writeQuantity(value, dimension),
  );
}

const atLeastZero = z.number().nonnegative();
const aboveZero = z.number().positive();

export const size = quantity('size', atLeastZero);
export const positiveSize = quantity('size', aboveZero);
export const rate = quantity('rate', aboveZero);
export const rateOrZero = quantity('rate', atLeastZero);
export const duration = quantity('duration', atLeastZero);
export const positiveDuration = quantity('duration', aboveZero);

export function count(min: number, max: number) {
  return z.int().min(min).max(max);
}

/** A share of one, written as `0.05` or `5%`. */
export const share = written(
  z.number().min(0).max(1),
  (text) => (text.endsWith('%') ? parseNumber(text.slice(0, -1)) / 100 : parseNumber(text)),
  (value) => value,
);

/** The sigma of a lognormal factor. */
export const sigma = z.number().min(0).max(5);

/** Measured ratios between tasks. Only their proportions matter. */
export const factors = z.array(z.number().min(1e-6).max(1e6)).min(1);

/** Bytes, or a multiple of the bytes that the job reads. */
export type JobSize = number | { ofInput: number };

export const jobSize = written<JobSize>(
  z.custom<JobSize>((value) => sizeOf(value as JobSize, 1) >= 0, 'must not be negative'),
  (text) => {
    const [, digits, sign] = /^([^%x×]+)([%x×])(?:\s*(?:of\s+)?(?:the\s+)?input)?\s*$/i.exec(text) ?? [];
    if (digits === undefined) return parseQuantity(text, 'size');
    return { ofInput: parseNumber(digits) / (sign === '%' ? 100 : 1) };
  },
  (value) => (typeof value === 'number' ? writeQuantity(value, 'size') : `${value.ofInput}x`),
);

export function sizeOf(value: JobSize, inputBytes: number): number {
  return typeof value === 'number' ? value : value.ofInput * inputBytes;
}

/** One value for both keys, or one for each. */
export function perDirection(field: typeof rate) {
  return z.codec(z.union([field, z.strictObject({ up: field, down: field })]), z.custom<PerDirection>(), {
    decode: (value) => (typeof value === 'number' ? { up: value, down: value } : value),
    encode: (value) => (value.up === value.down ? value.up : value),
  });
}

/** `up` is from on-premise to off-premise. */
export interface PerDirection {
  up: number;
  down: number;
}
