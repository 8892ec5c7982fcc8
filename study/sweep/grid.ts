import { InputError } from '../../model/errors.ts';
import { formatList } from '../../model/format.ts';
import { resolvePath, withOverrides } from '../../model/scenario/overrides.ts';
import { toDocument } from '../../model/scenario/resolve.ts';
import { PRESETS } from '../../model/scenario/runtime.ts';
import type { Scenario, ScenarioDocument } from '../../model/scenario/schema.ts';
import type { SweepSettings } from '../../model/scenario/sweep.ts';
import { type Axis, checkLength, type Draw, parseAxis } from './axis.ts';
import type { AxisInfo, Coordinates, DrawInfo } from './result.ts';
import { prepareRun, type Variant } from './variant.ts';

/** What `loadScenario` returns, or what `openScenario` does. */
export type ScenarioSource = Scenario | { document: ScenarioDocument };

export type Vary = SweepSettings['vary'];

/** The fields that have no effect without bursting. */
const BURST_ONLY =
  /^(link|offPremise|prices|hdfs\.(migration|migrationBandwidth|output)|scheduler\.locality)\b/;

export function documentOf(source: ScenarioSource): ScenarioDocument {
  if ('document' in source) return source.document;
  // Settings that came from the preset are left to it, so that the preset can be varied.
  const inherited = Object.entries(PRESETS[source.runtime.preset]).filter(
    ([key, value]) => Reflect.get(source.runtime, key) === value,
  );
  const removals = Object.fromEntries(inherited.map(([key]) => [`runtime.${key}`, null]));
  return withOverrides(toDocument(source), removals);
}

/** Every combination of some fields' values. Points are numbered with the last axis changing fastest. */
export class Grid {
  readonly size: number;
  readonly #document: ScenarioDocument;
  readonly #axes: Axis[];
  readonly #draws: Draw[];

  constructor(document: ScenarioDocument, vary: Vary) {
    refuseOverlaps(document, Object.keys(vary));
    this.#document = withOverrides(document, { sweep: null });
    const fields = Object.entries(vary).map(([path, source]) => parseAxis(path, source, this.#document));
    this.#axes = fields.filter((field) => 'steps' in field);
    this.#draws = fields.filter((field) => 'spec' in field);
    this.size = this.#axes.reduce((size, axis) => size * axis.steps.length, 1);
    checkLength(`Varying ${formatList(this.#axes.map(({ path }) => path))}`, this.size);
  }

  get axes(): AxisInfo[] {
    return this.#axes.map(({ path, unit, logarithmic }) => ({ path, unit, logarithmic }));
  }

  get draws(): DrawInfo[] {
    return this.#draws.map(({ path, unit, distribution }) => ({ path, unit, distribution }));
  }

  get variesBurst(): boolean {
    return this.#axes.some(({ path }) => BURST_ONLY.test(path));
  }

  coordinates(point: number): Coordinates {
    const steps = this.#steps(point);
    return {
      values: Object.fromEntries(steps.map(([path, { value }]) => [path, value])),
      labels: Object.fromEntries(steps.map(([path, { label }]) => [path, label])),
    };
  }

  /** Points that agree on these are the same without bursting. */
  onPremiseCoordinates(point: number): Coordinates {
    return keepFields(this.coordinates(point), (path) => !BURST_ONLY.test(path));
  }

  variant(point: number, onPremise = false): Variant {
    const steps = this.#steps(point);
    const overrides = Object.fromEntries(steps.map(([path, { written }]) => [path, written]));
    const name = steps.map(([path, { label }]) => `${path}=${label}`).join(' ');
    return { name, document: withOverrides(this.#document, overrides), draws: this.#draws, onPremise };
  }

  /** The scenario of the point's first run. A point that is not valid is refused by name. */
  scenario(point: number): Scenario {
    const variant = this.variant(point);
    try {
      return prepareRun(variant)(0).scenario;
    } catch (error) {
      if (!(error instanceof InputError) || variant.name === '') throw error;
      throw new InputError(`With ${variant.name}:\n${error.message}`, { cause: error });
    }
  }

  #steps(point: number): [path: string, step: Axis['steps'][number]][] {
    let stride = this.size;
    return this.#axes.map(({ path, steps }) => {
      stride /= steps.length;
      return [path, steps[Math.floor(point / stride) % steps.length]];
    });
  }
}

export function keepFields({ values, labels }: Coordinates, keep: (path: string) => boolean): Coordinates {
  const kept = <Value>(fields: Record<string, Value>): Record<string, Value> =>
    Object.fromEntries(Object.entries(fields).filter(([path]) => keep(path)));
  return { values: kept(values), labels: kept(labels) };
}

/** Of two axes on one field, the later would silently undo the earlier. */
function refuseOverlaps(document: ScenarioDocument, paths: string[]): void {
  const keys = paths.map((path) => `${resolvePath(document, path).join('.')}.`);
  keys.forEach((key, index) => {
    const earlier = keys.findIndex((other) => other.startsWith(key) || key.startsWith(other));
    if (earlier < index) throw new InputError(`${paths[index]}: is already varied by ${paths[earlier]}`);
  });
}
