import type { ScenarioDocument } from '../../model/scenario/schema.ts';
import type { Vary } from './grid.ts';
import type { SweepResult } from './result.ts';
import type { Row, RunRow } from './tables.ts';

/** All that decides a sweep's result. Two sweeps are the same if, and only if, these agree. */
export interface SweepDefinition {
  /** Of burstsim. */
  version: string;
  seed: number;
  /** With every default filled in. */
  scenario: ScenarioDocument;
  vary: Vary;
  points: number;
  runs: number;
  precision: number | null;
  deadlineSeconds: number | null;
  compare: boolean;
  /** SHA-256 of every point's resolved scenario, in order. */
  fingerprint: string;
}

/** Keeps a sweep's runs as they finish, so that it can go on after an interruption. */
export interface SweepStore {
  /** Claims the store, or refuses if it holds another sweep. Returns the result if the sweep has finished. */
  open(definition: SweepDefinition): SweepResult | null;
  /** The runs kept so far, in any order. */
  runs(): AsyncIterable<RunRow>;
  append(rows: readonly RunRow[]): void;
  finish(result: SweepResult, points: readonly Row[]): void;
  close(): void;
}
