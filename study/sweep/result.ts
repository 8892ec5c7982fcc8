import type { Form, NotApplicable, Pair } from '../../model/closed-form/estimate.ts';
import type { Share, Summary } from '../statistics.ts';

/** The unit of an axis's numbers. Null for counts, factors and choices. */
export type Unit = 'bytes' | 'bytesPerSecond' | 'seconds' | null;

/** The varied fields of one set-up, by path. */
export interface Coordinates {
  /** Quantities are plain numbers in their axis's unit; anything else is as it was written. */
  values: Record<string, unknown>;
  /** The same as text that `--set` takes, such as `100Mbps`. */
  labels: Record<string, string>;
}

export interface AxisInfo {
  path: string;
  unit: Unit;
  /** Whether the values were spread on a logarithmic scale. */
  logarithmic: boolean;
}

/** A field that takes a new value in each run. */
export interface DrawInfo {
  path: string;
  unit: Unit;
  distribution: string;
}

/** A closed form's bounds, or why it does not apply. */
export type BoundPair = (Pair & { reason: null }) | NotApplicable;

export type PointBounds = Record<Form, BoundPair>;

export interface Outcome {
  runs: number;
  failedRuns: number;
  makespanSeconds: Summary;
}

export interface SweepPoint extends Coordinates, Outcome {
  /** Null without prices. */
  cost: Summary | null;
  /** The runs that finished by the deadline. Null without one. */
  onTime: Share | null;
  /** Null without a precision target. */
  precisionMet: boolean | null;
  /** `guaranteed` spans the bounds of all the point's runs. Null if comparisons are off. */
  bounds: PointBounds | null;
  /** The same work without bursting. Null unless the link or the rented VMs are varied. */
  onPremise: Outcome | null;
}

/** What bandwidth buys along one line of the sweep, on which the other axes have these coordinates. */
export interface Knee extends Coordinates {
  /** The bandwidth axis. */
  path: string;
  /** The lowest swept bandwidth within 5% of the best mean. Null if only the highest is. */
  kneeBytesPerSecond: number | null;
  /** Where in the swept range bursting beats staying on-premise. Null without that comparison. */
  burstingWins: 'always' | 'never' | 'above-break-even' | 'mixed' | null;
  /** Interpolated between two points. Null unless `burstingWins` is `above-break-even`. */
  breakEvenBytesPerSecond: number | null;
}

export interface SweepResult {
  name: string;
  seed: number;
  /** Null without prices. */
  currency: string | null;
  deadlineSeconds: number | null;
  precision: number | null;
  axes: AxisInfo[];
  draws: DrawInfo[];
  /** Every combination of the axes' values, with the last axis changing fastest. */
  points: SweepPoint[];
  knees: Knee[];
}

/** The few numbers that are kept of each run. */
export interface RunRecord {
  run: number;
  /** `burstsim run --seed` with this, the point's values and the drawn ones repeats the run. */
  seed: number;
  /** By path, in each draw's unit. */
  drawn: Record<string, number>;
  /** For a failed run, the time of the failure. */
  makespanSeconds: number;
  cost: number | null;
  failure: string | null;
  /** The guaranteed bounds for this seed. Null where they do not apply, or comparisons are off. */
  lowerSeconds: number | null;
  upperSeconds: number | null;
}
