import { greatest, least, max, range } from 'd3-array';
import type { Distribution } from '../../model/distribution.ts';
import { InputError } from '../../model/errors.ts';
import { formatCount, formatList } from '../../model/format.ts';
import { isMapping, withOverrides } from '../../model/scenario/overrides.ts';
import { type ScenarioDocument, scenarioSchema } from '../../model/scenario/schema.ts';
import { SWEEP_LIMITS } from '../../model/scenario/sweep.ts';
import { type Amount, commonUnit, type Notation, readAmount, writeAmount } from './amount.ts';
import type { AxisInfo, DrawInfo } from './result.ts';

export interface Axis extends AxisInfo {
  steps: { written: unknown; value: unknown; label: string }[];
}

export interface Draw extends DrawInfo {
  spec: Distribution;
  notation: Notation;
  whole: boolean;
}

/** Whether the field takes whole numbers only, judged just below a value that it should accept. */
type WholeTest = (near: number) => boolean;

const RANGE = /^(.+?)\.\.([^:]+)(?::(.+))?$/;
const SPREAD = /^(lin|log)\s*([1-9]\d*)?$/i;
const DISTRIBUTION = /^(\w+)\s*\((.*)\)$/;
const DEFAULT_POINTS = 10;
const ALL_DIGITS = 15;

const PARAMETERS = new Map(
  Object.entries({
    uniform: ['min', 'max'],
    normal: ['mean', 'sd'],
    lognormal: ['mean', 'sd'],
    gamma: ['mean', 'sd'],
    exponential: ['mean'],
  }),
);

/** Reads a list, `1Mbps,5Mbps`, `0..12`, `0..48:4`, `10Mbps..1Gbps:log7` or `uniform(50Mbps,200Mbps)`. */
export function parseAxis(path: string, source: string | unknown[], document: ScenarioDocument): Axis | Draw {
  const faults = (value: number): number =>
    scenarioSchema.safeParse(withOverrides(document, { [path]: value })).error?.issues.length ?? 0;
  const isWhole: WholeTest = (near) => faults(Math.ceil(near) - 0.5) > faults(Math.ceil(near));
  if (typeof source !== 'string') return listAxis(path, source, false);
  const [, name, parameters] = DISTRIBUTION.exec(source.trim()) ?? [];
  if (name !== undefined) return parseDraw(path, name.toLowerCase(), parameters.split(','), isWhole);
  const items = source.split(',').map((item) => item.trim());
  const written: unknown[] = [];
  for (const item of items.filter(Boolean)) {
    for (const value of RANGE.test(item) ? expand(path, item, isWhole) : [scalar(item)]) written.push(value);
    checkLength(path, written.length);
  }
  return listAxis(path, written, /:\s*log/i.test(source));
}

function scalar(text: string): unknown {
  if (/^(true|false|null)$/.test(text)) return JSON.parse(text);
  const amount = readAmount(text);
  return amount?.suffix === '' ? amount.value : text;
}

function listAxis(path: string, items: unknown[], logarithmic: boolean): Axis {
  if (items.length === 0) throw new InputError(`${path}: has no values to vary over`);
  const amounts = items.map(readAmount);
  const unit = amounts.every((amount) => amount !== undefined) ? commonUnit(amounts) : undefined;
  const steps = items.map((written, index) => {
    if (isLabelled(written)) return { written: written.value, value: written.label, label: written.label };
    const label = typeof written === 'string' ? written : JSON.stringify(written);
    return { written, value: unit === undefined ? written : amounts[index]!.value, label };
  });
  const labels = items.filter(isLabelled).map(({ label }) => label);
  if (new Set(labels).size < labels.length) throw new InputError(`${path}: two values have the same label`);
  const distinct = new Map(steps.map((step) => [JSON.stringify(step.value), step]));
  return { path, unit: unit ?? null, logarithmic, steps: [...distinct.values()] };
}

function isLabelled(item: unknown): item is { label: string; value: unknown } {
  return isMapping(item) && typeof item.label === 'string' && 'value' in item;
}

function expand(path: string, text: string, isWhole: WholeTest): unknown[] {
  const [, first, last, spacing] = RANGE.exec(text)!;
  const [, spread, count = DEFAULT_POINTS] = SPREAD.exec(spacing?.trim() ?? '') ?? [];
  const amounts = readAmounts(path, spacing && !spread ? [first, last, spacing] : [first, last]);
  const [from, to] = [amounts[0].value, amounts[1].value];
  const whole = amounts.every(({ suffix }) => !suffix) && isWhole(Math.max(from, to));
  const step = amounts.at(2)?.value ?? (whole && !spread ? 1 : undefined);
  const logarithmic = spread?.toLowerCase() === 'log';
  if (step !== undefined && step <= 0) throw new InputError(`${path}: the step of ${text} must be above 0`);
  if (logarithmic && Math.min(from, to) <= 0) {
    throw new InputError(`${path}: the logarithmic range ${text} must stay above 0`);
  }
  const points = step === undefined ? Number(count) : Math.floor(Math.abs(to - from) / step + 1e-9) + 1;
  checkLength(path, points);
  const values = range(points).map((index) => {
    if (step !== undefined) return from + Math.sign(to - from) * step * index;
    const share = index / Math.max(1, points - 1);
    return logarithmic ? from * (to / from) ** share : from + (to - from) * share;
  });
  if (whole && (spread || values.every(Number.isInteger))) return values.map(Math.round);
  return writeSteps(values, amounts, logarithmic ? 3 : 12);
}

/** Each in the largest of the range's units that it fills, with enough digits to keep them all apart. */
function writeSteps(values: number[], amounts: Amount[], digits: number): unknown[] {
  const notations = notationsOf(amounts);
  const written = values.map((value, index) => {
    const filled = notations.filter(({ scale }) => scale <= value * (1 + 1e-9));
    const notation = greatest(filled, ({ scale }) => scale) ?? least(notations, ({ scale }) => scale)!;
    return writeAmount(value, notation, index === 0 || index === values.length - 1 ? 12 : digits);
  });
  const apart = new Set(written).size === values.length;
  return apart || digits >= ALL_DIGITS ? written : writeSteps(values, amounts, digits + 1);
}

function parseDraw(path: string, name: string, texts: string[], isWhole: WholeTest): Draw {
  const needed = PARAMETERS.get(name);
  if (needed?.length !== texts.length) {
    const forms = [...PARAMETERS].map(([known, parameters]) => `${known}(${parameters.join(', ')})`);
    throw new InputError(`${path}: a distribution is written as ${formatList(forms, 'or')}`);
  }
  const amounts = readAmounts(path, texts);
  const values = amounts.map(({ value }) => value);
  const distribution = `${name}(${texts.map((text) => text.trim()).join(', ')})`;
  const sound = name === 'uniform' ? values[0] <= values[1] : values[0] > 0;
  if (!sound || values.some((value) => value < 0)) {
    const rule = name === 'uniform' ? '0 ≤ min ≤ max' : 'a mean above 0, and nothing negative';
    throw new InputError(`${path}: ${distribution} needs ${rule}`);
  }
  const { suffix, scale, unit } = notationsOf(amounts)[0];
  const parameters = Object.fromEntries(needed.map((key, index) => [key, values[index]]));
  return {
    path,
    unit,
    distribution,
    spec: { distribution: name, ...parameters } as Distribution,
    notation: { suffix, scale, unit },
    whole: suffix === '' && isWhole(max(values)!),
  };
}

function notationsOf(amounts: Amount[]): Notation[] {
  return amounts.some(({ suffix }) => suffix) ? amounts.filter(({ suffix }) => suffix) : amounts;
}

function readAmounts(path: string, texts: string[]): Amount[] {
  const quoted = texts.map((text) => `"${text.trim()}"`);
  const amounts = texts.map((text, index) => {
    const amount = readAmount(text);
    if (amount) return amount;
    throw new InputError(
      `${path}: ${quoted[index]} is not a number or a quantity such as 100Mbps, 2GB or 5s`,
    );
  });
  if (commonUnit(amounts) !== undefined) return amounts;
  throw new InputError(`${path}: ${formatList(quoted)} must each have a unit, of the same kind`);
}

export function checkLength(what: string, points: number): void {
  if (points <= SWEEP_LIMITS.points) return;
  const limit = formatCount(SWEEP_LIMITS.points);
  throw new InputError(`${what}: makes ${formatCount(points)} points, and the limit is ${limit}`);
}
