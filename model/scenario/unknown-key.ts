import { formatList } from '../format.ts';
import { closest } from '../suggest.ts';
import { fieldPaths, keysAt } from './json-schema.ts';
import type { Path } from './overrides.ts';

/** What people call a field when they have not read the reference. */
const OTHER_NAMES: [RegExp, string][] = [
  [/^(nodes|hosts|workers|machines|instances|servers)$/i, 'vms'],
  [/^(containers|cores|cpus)$/i, 'slots'],
  [/^(count|maps|mappers|reducers|reduces)$/i, 'tasks'],
  [/^(duration|seconds)$/i, 'time'],
  [/^(std|stdev|stddev|deviation)$/i, 'sd'],
  [/^(avg|average)$/i, 'mean'],
  [/^(cloud|remote)$/i, 'offPremise'],
  [/^(network|wan)$/i, 'link'],
  [/^(bandwidth|network)$/i, 'nic'],
  [/^(speed|rate|capacity)$/i, 'bandwidth'],
  [/^delay$/i, 'latency'],
];

export interface KeyAdvice {
  message: string;
  /** The fields that the key may stand for. They need no message of their own for being missing. */
  meant: Path[];
}

let everyField: Path[] | undefined;

/** Why the mapping at `parent` has no such key, and what to write. */
export function adviseOnKey(parent: Path, key: string): KeyAdvice {
  const known = keysAt(parent).filter((name) => name !== '$schema');
  const advice = (hint: string, ...meant: Path[]): KeyAdvice => ({ message: `unknown key: ${hint}`, meant });
  const [head, rest] = key.split(/[:=]/);
  if (rest !== undefined && known.includes(head)) {
    return advice(`write ${head}: ${rest}, with a colon and a space`, [...parent, head]);
  }
  if (/^\d/.test(key)) return advice('inside { }, a comma ends the value: write numbers without commas');
  if (known.includes(key.split('.')[0]))
    return advice('in a file, each part of a path is a level of its own');

  const homes = homesOf(key, parent);
  const synonym = OTHER_NAMES.find(([other, name]) => other.test(key) && known.includes(name))?.[1];
  const sibling = synonym ?? (homes.length === 0 ? closest(key, known) : undefined);
  if (sibling !== undefined) return advice(`did you mean ${sibling}?`, [...parent, sibling]);
  if (homes.length === 0) return advice(`the keys here are ${formatList(known)}`);
  const places = homes
    .slice(0, 3)
    .map((home) => (home.length > 1 ? `under ${home.slice(0, -1).join('.')}` : 'at the top level'));
  return advice(`it belongs ${formatList(places, 'or')}`, ...homes);
}

/** The fields of that name that lie nearest to `parent`, with list items numbered as in `parent`. */
function homesOf(key: string, parent: Path): Path[] {
  const named = (everyField ??= fieldPaths())
    .filter((path) => path.at(-1) === key)
    .map((path) =>
      path.map((step, depth) =>
        step === 0 && path[depth - 1] === parent[depth - 1] ? (parent[depth] ?? 0) : step,
      ),
    );
  const shared = (path: Path): number => path.findIndex((step, depth) => step !== parent[depth]);
  const nearest = Math.max(...named.map(shared));
  return named.filter((path) => shared(path) === nearest).sort((a, b) => a.length - b.length);
}
