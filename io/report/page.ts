import type { ScenarioDocument } from '../../model/scenario/schema.ts';
import type { Cause } from '../../sim/result.ts';
import type { Activity } from './timeline/attempt.ts';
import type { Timeline } from './timeline/recorder.ts';

/** What a report says. Every string is plain text. */
export interface Page {
  title: string;
  setUp: string;
  /** The first sentence is the headline. */
  answer: string[];
  figures: KeyFigure[];
  sections: Section[];
  origin: Origin;
}

/** All that it takes to make the page again. */
export interface Origin {
  scenario: ScenarioDocument;
  /** Of the burstsim that did the simulating. */
  version: string;
  /** The words after `burstsim`, with the scenario as scenario.yaml. */
  command: string[];
}

export interface KeyFigure {
  label: string;
  value: string;
  remark?: string;
}

export interface Section {
  title: string;
  caption?: string;
  chart?: Chart;
  /** The first row is the header. */
  table?: string[][];
  notes?: string[];
}

export type Chart = Timeline | Graph;

export interface Graph {
  kind: 'graph';
  /** The reader chooses one at a time. */
  views: { label: string; panels: Panel[]; shownFirst?: boolean }[];
}

export interface Panel {
  title?: string;
  x: Axis;
  y: Axis;
  /** From back to front. */
  layers: Layer[];
}

export interface Axis {
  label: string;
  unit?: 'seconds' | 'bytes' | 'bytesPerSecond' | 'share' | null;
  /** Linear from zero, unless it is logarithmic or fitted closely to the data. */
  scale?: 'logarithmic' | 'fitted';
  /** The axis stops here, even if some marks go further. */
  most?: number;
  /** Names for the positions 0, 1, 2 and so on. */
  categories?: string[];
}

/**
 * Bars, bands and ranges reach from `y` to `y2`. A threshold is a rule across the panel at `x` or `y`, and
 * the diagonal is where the two are equal.
 */
export type Shape = 'bars' | 'band' | 'ranges' | 'line' | 'steps' | 'dots' | 'threshold' | 'diagonal';

export interface Layer {
  shape: Shape;
  ink: Ink;
  /** For the legend. */
  label?: string;
  /** Of bars, in units of x. */
  width?: number;
  points: Point[];
}

/** A missing coordinate breaks a line. */
export interface Point {
  x?: number | null;
  y?: number | null;
  y2?: number | null;
  text?: string;
  tip?: Tip;
}

/** What hovering shows. */
export interface Tip {
  title: string;
  rows: string[][];
}

export const HEAT = ['heat1', 'heat2', 'heat3', 'heat4', 'heat5', 'heat6', 'heat7'] as const;

/** What a mark stands for, which decides how it looks on every page. */
export type Ink =
  | Activity
  | Cause
  | (typeof HEAT)[number]
  | 'overhead'
  | 'idle'
  | 'opposite'
  | 'simulated'
  | 'spread'
  | 'rough'
  | 'baseline'
  | 'limit'
  | 'chosen'
  | 'violation'
  | 'hybrid'
  | 'aria'
  | 'guaranteed';
