import alea from 'seedrandom/lib/alea.js';

/** Uniform on [0, 1). */
export type Random = () => number;

/** Each purpose draws from its own stream, so that one change to a scenario leaves the other draws alone. */
export function randomStream(seed: number, ...purpose: (string | number)[]): Random {
  return alea(`${seed}/${purpose.join('/')}`);
}

const SEED_STRIDE = 1_000_000n;

/** Run 0 has the scenario's own seed. Sweeps whose seeds are less than a million apart share no run. */
export function seedOfRun(seed: number, run: number): number {
  return Number(BigInt.asUintN(53, BigInt(seed) + BigInt(run) * SEED_STRIDE));
}

export function randomIndex(random: Random, length: number): number {
  return Math.floor(random() * length);
}

export function randomItem<Item>(random: Random, items: readonly Item[]): Item {
  return items[randomIndex(random, items.length)];
}
