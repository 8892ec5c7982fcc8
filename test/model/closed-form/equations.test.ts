import { describe, expect, it } from 'vitest';
import {
  makespanTheorem,
  mapPhase,
  migratedChunks,
  offPremiseMaps,
  overheadAt,
  reducePhase,
  reducerSeconds,
  shufflePhase,
  stableOffPremiseMaps,
} from '../../../model/closed-form/equations.ts';
import { pair } from '../../../model/closed-form/estimate.ts';

const S = { onPremise: 12, offPremise: 36 };
const t = { mean: 10, max: 16 };
const f = { mean: { time: 1, rate: 10 }, max: { time: 2, rate: 5 } };

describe("the paper's equations", () => {
  it('section 4.1 puts tasks of 2, 1, 1 and 3 s on two slots between 3.5 and 5.625 s', () => {
    expect(makespanTheorem(4, 2, { mean: 1.75, max: 3 })).toEqual(pair(3.5, 5.625));
  });

  it('equation 13 gives those tasks 4.75 s, although a greedy schedule takes 5 s', () => {
    expect(mapPhase(4, 0, { onPremise: 2, offPremise: 0 }, 1, { mean: 1.75, max: 3 }).upperSeconds).toBe(
      4.75,
    );
  });

  it('equation 5 runs all maps on-premise, each stretched by alpha', () => {
    expect(mapPhase(90, 0, S, 1.5, t)).toEqual(pair(7.5 * 15, 7 * 15 + 24));
  });

  it('equation 6 counts the chunks that beta has moved', () => {
    expect(migratedChunks(12.5e6, 80, 100e6)).toBe(10);
  });

  it('equations 7 to 9 leave the rest of the maps to the on-premise slots', () => {
    expect(mapPhase(90, 30, S, 1, t)).toEqual(pair(50, 56));
  });

  it('equations 10 and 11 share the maps as the slots are shared', () => {
    expect(stableOffPremiseMaps(96, S)).toBe(72);
  });

  it('equation 12 takes the migrated chunks until the sites are equally busy', () => {
    expect([10, 72, 80].map((chunks) => offPremiseMaps(96, S, chunks))).toEqual([10, 72, 72]);
  });

  it('equation 13 does not count a rounding error as another wave', () => {
    const slots = { onPremise: 3, offPremise: 7 };
    const Moff = stableOffPremiseMaps(90, slots);
    expect(90 - Moff).toBeGreaterThan(27);
    expect(mapPhase(90, Moff, slots, 1, t).upperSeconds).toBe(8 * 10 + 16);
  });

  it('equations 14 and 15 apply the shuffle functions to each wave of reducers', () => {
    expect(shufflePhase(30, 12, f, 40)).toEqual(pair(2.5 * 5, 2 * 5 + 10));
  });

  it("equations 16 and 18 add the write to the reducer's compute", () => {
    expect(reducerSeconds(t, f, 40)).toEqual({ mean: 15, max: 26 });
  });

  it('equations 17 and 19 count the waves of reducers', () => {
    expect(reducePhase(30, 12, t)).toEqual(pair(25, 36));
    expect(reducePhase(3, 12, t)).toEqual(pair(2.5, 16));
  });

  it('a maximum function that is absent, or below the mean, gives the mean', () => {
    expect(overheadAt({ mean: f.mean }, 40)).toEqual({ mean: 5, max: 5 });
    expect(overheadAt({ mean: f.max, max: f.mean }, 40)).toEqual({ mean: 10, max: 10 });
  });
});
