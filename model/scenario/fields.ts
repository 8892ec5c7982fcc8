import * as z from 'zod';
import { InputError } from '../errors.ts';
import { type Dimension, parseNumber, parseQuantity, writeQuantity } from '../units.ts';
import { LIMITS } from './limits.ts';

const textOrNumber = [z.string(), z.number()] as const;

/** A field that people write as text, and that the program holds as a `Value`. `kind` names it in messages. */
export function written<Value>(
  value: z.ZodType<Value, Value>,
  read: (text: string) => Value,
  write: (value: Value) => string | number,
  kind?: string,
) {
  return z.codec(z.union(textOrNumber, kind), value, {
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

const EXAMPLES: Record<Dimension, string> = { size: '2.8 GB', rate: '100 Mbps', duration: '20 s' };

/** The least that is not zero keeps quotients finite and lets every timer advance the clock. */
const RANGES: Record<Dimension, [least: number, most: number]> = {
  size: [1, LIMITS.bytes],
  rate: [1 / 8, LIMITS.bytes],
  duration: [1e-3, LIMITS.seconds],
};

function quantity(dimension: Dimension, zero: 'or zero' | 'above zero') {
  const [least, most] = RANGES[dimension];
  const write = (value: number): string => writeQuantity(value, dimension);
  function read(text: string): number {
    const value = parseQuantity(text, dimension);
    if (value > most) throw new InputError(`must be at most ${write(most)}`);
    if (zero === 'or zero' && value < 0) throw new InputError('must not be negative');
    if (zero === 'above zero' && value < least) {
      throw new InputError(value > 0 ? `must be at least ${write(least)}` : 'must be above 0');
    }
    return value;
  }
  return written(anyNumber, read, write, `a ${dimension} such as ${EXAMPLES[dimension]}`);
}

const anyNumber = z.number();

export const size = quantity('size', 'or zero');
export const positiveSize = quantity('size', 'above zero');
export const rate = quantity('rate', 'above zero');
export const rateOrZero = quantity('rate', 'or zero');
export const duration = quantity('duration', 'or zero');
export const positiveDuration = quantity('duration', 'above zero');

export function count(min: number, max: number) {
  return z.int().min(min).max(max);
}

/** A share of one, written as `0.05` or `5%`. */
export const share = written(
  z.number().min(0).max(1, 'must be at most 1; write a percentage with its sign, as in 5%'),
  (text) => (text.endsWith('%') ? parseNumber(text.slice(0, -1)) / 100 : parseNumber(text)),
  (value) => value,
  'a share such as 0.05 or 5%',
);

/** The sigma of a lognormal factor. */
export const sigma = z.number().min(0).max(5);

const ratios = z.array(z.number().min(1e-6).max(1e6)).min(1);

/** Measured ratios between tasks, in one list or in one for each wave. Only their proportions matter. */
export const factors = z.union([ratios, z.array(ratios).min(1)]);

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
  'a size such as 2.8 GB, or a multiple of the input such as 2x',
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
