import { InputError } from '../../model/errors.ts';
import { type Dimension, parseNumber, parseQuantity } from '../../model/units.ts';
import type { Unit } from './result.ts';

/** How numbers are written along an axis: `Mbps` is 125,000 bytes per second, and `%` is 0.01. */
export interface Notation {
  suffix: string;
  scale: number;
  unit: Unit;
}

/** A written number whose field is not known: its suffix alone says what it measures. */
export interface Amount extends Notation {
  value: number;
}

const UNITS: [Dimension, Unit][] = [
  ['rate', 'bytesPerSecond'],
  ['size', 'bytes'],
  ['duration', 'seconds'],
];

const PLAIN_SCALES = new Map(Object.entries({ '': 1, x: 1, '%': 0.01 }));

/** Undefined for anything that is not a number, with or without a unit. */
export function readAmount(written: unknown): Amount | undefined {
  if (typeof written !== 'string' && typeof written !== 'number') return undefined;
  const text = String(written).trim();
  const digits = text.replace(/[^\d.]+$/, '');
  const suffix = text.slice(digits.length).trim();
  const scale = PLAIN_SCALES.get(suffix);
  if (scale !== undefined) {
    return unlessRefused(() => ({ value: parseNumber(digits) / (1 / scale), suffix, scale, unit: null }));
  }
  const readings = UNITS.map(([dimension, unit]) =>
    unlessRefused(() => {
      const value = parseQuantity(text, dimension);
      return { value, suffix, scale: parseQuantity(`1${suffix}`, dimension), unit };
    }),
  );
  return readings.find(Boolean);
}

/** The unit that the amounts share, or undefined if they have none in common. Zero needs no unit. */
export function commonUnit(amounts: readonly Amount[]): Unit | undefined {
  const units = new Set(amounts.filter(({ value, suffix }) => value !== 0 || suffix).map(({ unit }) => unit));
  return units.size > 1 ? undefined : ([...units][0] ?? null);
}

/** As a scenario file would have it. */
export function writeAmount(value: number, { suffix, scale }: Notation, digits: number): string | number {
  const rounded = Number((value / scale).toPrecision(digits));
  return suffix === '' ? rounded : `${rounded}${suffix}`;
}

function unlessRefused<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
