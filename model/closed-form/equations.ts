// Clemente-Castelló, Nicolae, Mayo and Fernández, "Performance Model of MapReduce Iterative Applications for
// Hybrid Cloud Bursting", IEEE TPDS 29(8), 2018. The sums, equations 1 to 4 and 20, are in estimate.ts.
import { evaluate } from '../regression.ts';
import type { Overhead } from '../scenario/calibration.ts';
import { partsOf } from '../workload/splits.ts';
import { type Pair, pair } from './estimate.ts';

/** The mean and the maximum of a duration. */
export interface Seconds {
  mean: number;
  max: number;
}

export function plus(a: Seconds, b: Seconds): Seconds {
  return { mean: a.mean + b.mean, max: a.max + b.max };
}

export interface MapSlots {
  onPremise: number;
  offPremise: number;
}

/** Section 4.1: how long `n` tasks take on `k` slots under any greedy schedule. */
export function makespanTheorem(n: number, k: number, t: Seconds): Pair {
  return pair((t.mean * n) / k, (t.mean * (n - 1)) / k + t.max);
}

/** The form that the three phases share. Its upper bound counts whole waves, and is no guarantee. */
function waves(n: number, k: number, t: Seconds): Pair {
  return pair((n / k) * t.mean, (partsOf(n, k) - 1) * t.mean + t.max);
}

/** Equation 6, and its sums in 8 and 9: the chunks of `s` bytes that have moved after `elapsed` seconds. */
export function migratedChunks(beta: number, elapsed: number, s: number): number {
  return (beta * elapsed) / s;
}

/** Equations 10 and 11: the off-premise maps at which both sites are equally busy. */
export function stableOffPremiseMaps(M: number, S: MapSlots): number {
  return (S.offPremise / (S.onPremise + S.offPremise)) * M;
}

/** Equation 12, second line. */
export function offPremiseMaps(M: number, S: MapSlots, chunks: number): number {
  return Math.min(chunks, stableOffPremiseMaps(M, S));
}

/** Equations 12 and 13, of which 5, 7, 8, 9 and 11 are cases. `t` is not yet stretched by `alpha`. */
export function mapPhase(M: number, Moff: number, S: MapSlots, alpha: number, t: Seconds): Pair {
  return waves(M - Moff, S.onPremise, { mean: alpha * t.mean, max: alpha * t.max });
}

/** A calibrated function at `d` bytes per reducer. Two regressions can cross; a maximum cannot. */
export function overheadAt(f: Overhead, d: number): Seconds {
  const mean = evaluate(f.mean, d);
  return { mean, max: Math.max(mean, evaluate(f.max ?? f.mean, d)) };
}

/** Equations 14 and 15. */
export function shufflePhase(R: number, SR: number, fSh: Overhead, dSh: number): Pair {
  return waves(R, SR, overheadAt(fSh, dSh));
}

/** Equations 16 and 18. The paper misprints the first term of 18, which is the maximum of t_Rc. */
export function reducerSeconds(tRc: Seconds, fRd: Overhead, dRd: number): Seconds {
  return plus(tRc, overheadAt(fRd, dRd));
}

/** Equations 17 and 19. */
export function reducePhase(R: number, SR: number, tRd: Seconds): Pair {
  return waves(R, SR, tRd);
}
