export type Invariant =
  | 'bytes conserved'
  | 'slot capacity'
  | 'network capacity'
  | 'enforced locality'
  | 'replication'
  | 'each task once'
  | 'time runs forward';

export interface Breach {
  invariant: Invariant;
  message: string;
}

export type Report = (invariant: Invariant, message: string) => void;

/** Whether a sum of bytes or seconds exceeds another by more than rounding. */
export function exceeds(a: number, b: number): boolean {
  return !(a <= b + 1e-6 * (1 + Math.abs(b)));
}

export function differ(a: number, b: number): boolean {
  return exceeds(a, b) || exceeds(b, a);
}
