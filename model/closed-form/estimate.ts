export interface Pair {
  lowerSeconds: number;
  upperSeconds: number;
}

/** `overhead` is the time between jobs, and an upfront migration. */
export const PHASES = ['map', 'shuffle', 'reduce', 'overhead'] as const;

export type Phase = (typeof PHASES)[number];

/** Bounds on a stretch of the run, and on the time that it spends in each phase. */
export type PhasedPair = Pair & Record<Phase, Pair>;

export interface Estimate extends PhasedPair {
  reason: null;
  /** Each way in which the form was adapted to a scenario that its authors did not cover. */
  notes: string[];
  /** Jobs that run once count in the totals only. */
  iterations: PhasedPair[];
}

export interface NotApplicable {
  lowerSeconds: null;
  upperSeconds: null;
  /** Completes the sentence "It does not apply, because ...". */
  reason: string;
}

export type FormResult = Estimate | NotApplicable;

export const FORMS = ['hybrid', 'aria', 'guaranteed'] as const;

export type Form = (typeof FORMS)[number];

export type Bounds = Record<Form, FormResult>;

export function pair(lowerSeconds: number, upperSeconds: number): Pair {
  return { lowerSeconds, upperSeconds };
}

export const NO_TIME = pair(0, 0);

export function addPairs(pairs: Iterable<Pair>): Pair {
  const total = pair(0, 0);
  for (const { lowerSeconds, upperSeconds } of pairs) {
    total.lowerSeconds += lowerSeconds;
    total.upperSeconds += upperSeconds;
  }
  return total;
}

/** Equations 2 and 4: a job takes the sum of its phases. */
export function fromPhases(phases: Record<Phase, Pair>): PhasedPair {
  return { ...addPairs(PHASES.map((phase) => phases[phase])), ...phases };
}

/** Equations 1, 3 and 20: stretches that follow one another add up. */
function inSequence(parts: PhasedPair[]): PhasedPair {
  const total = (phase: Phase): Pair => addPairs(parts.map((part) => part[phase]));
  return {
    ...addPairs(parts),
    map: total('map'),
    shuffle: total('shuffle'),
    reduce: total('reduce'),
    overhead: total('overhead'),
  };
}

/** A job, or an upfront migration, with the iteration that it belongs to. */
export interface Step {
  iteration: number | null;
  bounds: PhasedPair;
}

export function waitingStep(overhead: Pair): Step {
  return {
    iteration: null,
    bounds: fromPhases({ map: NO_TIME, shuffle: NO_TIME, reduce: NO_TIME, overhead }),
  };
}

export function estimateOf(steps: Step[], notes: string[]): Estimate {
  const iterations: PhasedPair[][] = [];
  for (const { iteration, bounds } of steps) {
    if (iteration !== null) (iterations[iteration - 1] ??= []).push(bounds);
  }
  const total = inSequence(steps.map((step) => step.bounds));
  return { ...total, reason: null, notes, iterations: iterations.map(inSequence) };
}

export function notApplicable(reason: string): NotApplicable {
  return { lowerSeconds: null, upperSeconds: null, reason };
}
