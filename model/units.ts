import { InputError } from './errors.ts';
import { quoted } from './format.ts';

/** Quantities are held in bytes, bytes per second and seconds. */
export type Dimension = 'size' | 'rate' | 'duration';

const NUMBER = String.raw`[+-]?(?:\d(?:[\d,_]|\s(?=\d{3}\b))*(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?`;
const QUANTITY = new RegExp(`^(${NUMBER})\\s*(\\D*)$`, 'i');
const CLOCK = /^(\d+):([0-5]\d)(?::([0-5]\d(?:\.\d+)?))?$/;
/** Longer text is no quantity, and the patterns here would be slow to say so. */
const LONGEST_TEXT = 100;
const DATA_UNIT =
  /^(k|m|g|t|p|kilo|mega|giga|tera|peta)?(i)?(b|bits?|bytes?)(ps|\s*(?:\/|per )\s*(?:s|sec|second))?$/i;

const SECONDS_IN: [RegExp, number][] = [
  [/^(us|µs|μs|microseconds?)$/i, 1e-6],
  [/^(ms|msecs?|milliseconds?)$/i, 1e-3],
  [/^(s|secs?|seconds?)$/i, 1],
  [/^(m|mins?|minutes?)$/i, 60],
  [/^(h|hrs?|hours?)$/i, 3600],
  [/^(d|days?)$/i, 86_400],
];

const USUAL_UNITS: Record<Dimension, string[]> = {
  size: ['MB', 'MiB', 'GB'],
  rate: ['Mbps', 'MB/s'],
  duration: ['s', 'min', 'ms'],
};

/** Reads `100 Mbps`, `2.8GB`, `1h 30min` or `1:30:00`. Text with two readings is refused with both. */
export function parseQuantity(text: string, dimension: Dimension): number {
  const trimmed = text.trim();
  if (trimmed.length > LONGEST_TEXT) throw notA(dimension, trimmed);
  return dimension === 'duration' ? parseDuration(trimmed) : parseTerm(trimmed, dimension);
}

function parseDuration(text: string): number {
  const [, first, second, third] = CLOCK.exec(text) ?? [];
  if (third !== undefined) return 3600 * Number(first) + 60 * Number(second) + Number(third);
  if (first !== undefined) throw ambiguous(text, [`${first} h ${second} min`, `${first} min ${second} s`]);
  const terms = text.startsWith('-') ? [text] : text.split(/(?<=[a-z])(?<![\d.]e)\s*(?=\d)/i);
  return terms.reduce((total, term) => total + parseTerm(term, 'duration'), 0);
}

/** Reads a number written with a decimal point, a decimal comma or thousands separators. */
export function parseNumber(text: string, unit = ''): number {
  const digits = text.trim().replace(/_|\s(?=\d{3}\b)/g, '');
  const [grouped, decimal] = [digits.replaceAll(',', ''), digits.replace(',', '.')];
  if (/^[+-]?[1-9]\d{0,2},\d{3}$/.test(digits)) {
    throw ambiguous(`${text} ${unit}`, [`${grouped} ${unit}`, `${Number(decimal)} ${unit}`]);
  }
  const plain = /^[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(digits) ? grouped : decimal;
  const value = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i.test(plain) ? Number(plain) : NaN;
  if (!Number.isFinite(value)) throw new InputError(`${quoted(text)} is not a number`);
  return value;
}

/** Whether the text spells a unit of any dimension. */
export function isUnit(text: string): boolean {
  return DATA_UNIT.test(text) || secondsIn(text) !== undefined;
}

function parseTerm(text: string, dimension: Dimension): number {
  const [, digits, unit] = QUANTITY.exec(text) ?? [];
  if (digits === undefined) throw notA(dimension, text);
  const value = parseNumber(digits, unit);
  if (unit === '') {
    if (value === 0) return 0;
    const readings = USUAL_UNITS[dimension].map((usual) => `${digits} ${usual}`);
    throw new InputError(`${digits} has no unit: write ${readings.join(' or ')}`);
  }
  const factor = dimension === 'duration' ? secondsIn(unit) : bytesIn(digits, unit, dimension);
  if (factor === undefined) {
    throw new InputError(
      `${quoted(unit)} is not a unit of ${dimension}: use ${USUAL_UNITS[dimension].join(', ')}`,
    );
  }
  if (!Number.isFinite(value * factor)) throw new InputError(`${quoted(text)} is too large`);
  // So that 9 ms is the same number as 0.009 s.
  if (dimension === 'duration' && factor < 1) return Number((value * factor).toPrecision(15));
  // 8.2 * 1e6 falls one bit short of the whole number that was meant.
  const [exact, whole] = [value * factor, Math.round(value * factor)];
  return factor > 1 && Math.abs(exact - whole) <= Number.EPSILON * whole ? whole : exact;
}

function secondsIn(unit: string): number | undefined {
  return SECONDS_IN.find(([spelling]) => spelling.test(unit))?.[1];
}

function bytesIn(digits: string, unit: string, dimension: 'size' | 'rate'): number | undefined {
  const [, prefix = '', binary = '', base, perSecond] = DATA_UNIT.exec(unit) ?? [];
  if (base === undefined || (perSecond !== undefined) !== (dimension === 'rate')) return undefined;
  const letter = prefix.slice(0, 1).toUpperCase();
  const scale = (binary ? 1024 : 1000) ** (letter ? 'KMGTP'.indexOf(letter) + 1 : 0);
  const bits = base.length > 1 ? /^bit/i.test(base) : letterMeansBits(prefix, base, perSecond);
  if (bits === undefined) {
    const [stem, per] = [`${digits} ${letter}${binary.toLowerCase()}`, perSecond ? '/s' : ''];
    throw ambiguous(`${digits} ${unit}`, [`${stem}B${per}`, `${stem}bit${per}`]);
  }
  return bits ? scale / 8 : scale;
}

/** Whether a lone b or B means bits, as people use it. Undefined where they use it for both. */
function letterMeansBits(prefix: string, base: string, perSecond: string | undefined): boolean | undefined {
  const capitalPrefix = prefix !== prefix.toLowerCase();
  if (base === 'B') return perSecond === 'PS' ? undefined : false;
  if (perSecond === undefined) return capitalPrefix ? undefined : false;
  return capitalPrefix || perSecond.toLowerCase() === 'ps' ? true : undefined;
}

function notA(dimension: Dimension, text: string): InputError {
  return new InputError(
    `${quoted(text)} is not a ${dimension}: write one such as 10 ${USUAL_UNITS[dimension][0]}`,
  );
}

function ambiguous(text: string, readings: string[]): InputError {
  const choices = readings.map((reading) => reading.trim()).join(' or ');
  return new InputError(`"${text.trim()}" can be read in two ways: write ${choices}`);
}

const WRITTEN_UNITS: Record<Dimension, Record<string, number>> = {
  size: { B: 1, PB: 1e15, TB: 1e12, GB: 1e9, MB: 1e6, kB: 1e3, GiB: 2 ** 30, MiB: 2 ** 20, KiB: 2 ** 10 },
  rate: { Mbps: 1.25e5, Gbps: 1.25e8, 'MB/s': 1e6, 'MiB/s': 2 ** 20, 'B/s': 1 },
  duration: { s: 1, ms: 1e-3, min: 60, h: 3600 },
};

/** The text with the fewest digits that `parseQuantity` reads back as exactly `value`. */
export function writeQuantity(value: number, dimension: Dimension): string {
  return Object.entries(WRITTEN_UNITS[dimension])
    .map(([unit, factor]) => `${value / factor} ${unit}`)
    .filter((text) => parseQuantity(text, dimension) === value)
    .reduce((best, text) => (text.indexOf(' ') < best.indexOf(' ') ? text : best));
}
