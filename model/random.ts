import alea from 'seedrandom/lib/alea.js';

/** Uniform on [0, 1). */
export type Random = () => number;

/** Each purpose draws from its own stream, so that one change to a scenario leaves the other draws alone. */
export function randomStream(seed: number, ...purpose: (string | number)[]): Random {
  return alea(`${seed}/${purpose.join('/')}`);
}

export function randomIndex(random: Random, length: number): number {
  return Math.floor(random() * length);
}

export function randomItem<Item>(random: Random, items: readonly Item[]): Item {
  return items[randomIndex(random, items.length)];
}
