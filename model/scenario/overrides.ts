import { InputError } from '../errors.ts';
import type { ScenarioDocument } from './schema.ts';

/** Values by path, as a scenario file writes them: `{ 'link.bandwidth': '1 Gbps' }`. Null removes a key. */
export type Overrides = Record<string, unknown>;

export type Path = readonly PropertyKey[];

const MAX_DEPTH = 16;

export function isMapping(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function startsWith(path: Path, prefix: Path): boolean {
  return prefix.every((key, depth) => key === path[depth]);
}

/** A copy of the document with the values set, in order. What does not change is shared, not copied. */
export function withOverrides(document: ScenarioDocument, overrides: Overrides): ScenarioDocument {
  return Object.entries(overrides).reduce<unknown>(
    (changed, [path, value]) => withValue(changed, resolvePath(changed, path), value),
    document,
  ) as ScenarioDocument;
}

/** What a document or a resolved scenario holds at the path, or undefined. */
export function valueAt(root: unknown, path: string | Path): unknown {
  return (typeof path === 'string' ? resolvePath(root, path) : path).reduce(childOf, root);
}

/** The keys of `workload.jobs.0.shuffle`. An item of a list may also go by `[0]`, or by its name. */
export function resolvePath(root: unknown, path: string): Path {
  const steps = path
    .trim()
    .replace(/\[(\d+)\]/g, '.$1')
    .split('.');
  if (steps.includes('') || steps.length > MAX_DEPTH) {
    throw new InputError(`${path}: is not a path such as workload.jobs.0.reduce.tasks`);
  }
  let node = root;
  return steps.map((step, depth) => {
    const list = Array.isArray(node) ? node : !isMapping(node) && /^\d+$/.test(step) ? [] : undefined;
    const key = list ? itemIndex(list, step) : step;
    if (key === -1) {
      const items = list!.length === 0 ? 'its first would be 0' : `it has 0 to ${list!.length - 1}`;
      throw new InputError(`${path}: ${steps.slice(0, depth).join('.')} has no item ${step}; ${items}`);
    }
    node = childOf(node, key);
    return key;
  });
}

/** One past the end appends. -1 if there is no such item, or the name is shared. */
function itemIndex(list: unknown[], step: string): number {
  if (/^\d+$/.test(step)) return Number(step) <= list.length ? Number(step) : -1;
  const named = (item: unknown): boolean => childOf(item, 'name') === step;
  return list.filter(named).length === 1 ? list.findIndex(named) : -1;
}

function childOf(node: unknown, key: PropertyKey): unknown {
  const owns = typeof node === 'object' && node !== null && Object.hasOwn(node, key);
  return owns ? Reflect.get(node, key) : undefined;
}

function withValue(node: unknown, [key, ...rest]: Path, value: unknown): unknown {
  if (key === undefined) return value;
  if (value === null && childOf(node, key) === undefined) return node;
  const child = withValue(childOf(node, key), rest, value);
  if (typeof key === 'number') {
    return (Array.isArray(node) ? node : []).toSpliced(key, 1, ...(child === null ? [] : [child]));
  }
  // A computed key defines an own property, so `__proto__` is one more unknown key and nothing else.
  const copy: Record<PropertyKey, unknown> = { ...(isMapping(node) ? node : {}), [key]: child };
  if (child === null) delete copy[key];
  return copy;
}
