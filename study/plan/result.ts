import type { Share } from '../statistics.ts';
import type { AxisInfo, Coordinates, DrawInfo } from '../sweep/result.ts';

/** What a set-up stays within, with the plan's probability. Null if too many of its runs fail. */
export interface Figures {
  makespanSeconds: number | null;
  cost: number | null;
}

/** A set-up that passed the search, run again on seeds that played no part in choosing it. */
export interface Confirmation extends Figures {
  runs: number;
  failedRuns: number;
  /** The runs that finished within the deadline and the budget. */
  met: Share;
  passed: boolean;
}

export interface SetUp extends Coordinates, Figures {
  /** False for "do not burst", whose coordinates hold no field of the link or the rented VMs. */
  bursts: boolean;
  runs: number;
  /** If false, the set-up was not run on every seed, and its figures are at least those given. */
  exact: boolean;
  /** Null unless the search chose it. */
  confirmation: Confirmation | null;
}

export interface PlanResult {
  name: string;
  seed: number;
  currency: string;
  deadlineSeconds: number | null;
  budget: number | null;
  probability: number;
  /** With a budget alone, the fastest set-up is sought; otherwise the cheapest. */
  objective: 'cheapest' | 'fastest';
  axes: AxisInfo[];
  draws: DrawInfo[];
  /** Null if none qualifies. */
  best: SetUp | null;
  /** If none qualifies, the set-up that overshoots least. */
  nearest: SetUp | null;
  /** Set-ups that the search preferred to `best`, but that failed on fresh seeds. */
  rejected: SetUp[];
  /** Not bursting. */
  onPremise: SetUp;
  /** The set-ups that no other beats on both cost and time, cheapest first. */
  frontier: SetUp[];
  search: {
    setUps: number;
    runsPerSetUp: number;
    /** Simulations in all, confirmations included. */
    runs: number;
    /** Set-ups that the guaranteed bounds ruled out without any simulation. */
    prunedByBounds: number;
  };
}
