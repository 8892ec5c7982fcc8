import { type Bounds, type Form, FORMS, type PhasedPair } from '../../model/closed-form/estimate.ts';
import { InputError } from '../../model/errors.ts';
import { formatCount } from '../../model/format.ts';
import { seedOfRun } from '../../model/random.ts';
import type { Scenario } from '../../model/scenario/schema.ts';
import type { RunEvent } from '../../sim/events.ts';
import type { PhaseSeconds, RunResult } from '../../sim/result.ts';
import { boundsBySeed } from '../bounds.ts';
import { phaseSeconds } from '../phases.ts';
import { Audit, auditedRun } from './audit.ts';
import type { Breach } from './breach.ts';
import { type PhasedScore, type RunTimes, Scorecard, type Violation } from './score.ts';

export interface FormScore extends PhasedScore {
  reason: null;
  notes: string[];
  iterations: PhasedScore[];
  violations: Violation[];
}

export interface Unscored {
  reason: string;
  withinShare: null;
  meanErrorPercent: null;
}

/** One run beside what each form predicted for its seed; null where a form does not apply. */
export interface Sample extends Record<Form, PhasedPair | null> {
  seed: number;
  simulated: PhaseSeconds;
}

export interface Validation extends Record<Form, FormScore | Unscored> {
  runs: number;
  /** Runs that ended in a failure of the cluster or the job. They are audited like the rest. */
  failedRuns: number;
  /** False if `guaranteed` or an invariant was broken. The published forms promise nothing. */
  passed: boolean;
  breaches: (Breach & { seed: number })[];
  samples: Sample[];
}

/** A stored run. `result` is known once the events have been read. */
export interface StoredRun {
  events: AsyncIterable<RunEvent> | Iterable<RunEvent>;
  result(): RunResult;
}

export const DEFAULT_RUNS = 20;
/** Each run keeps a sample, of about 1 kB. */
const MOST_RUNS = 100_000;

/** Holds the closed forms against fresh runs, with the seeds that a sweep would use. */
export function validate(
  scenario: Scenario,
  runs = DEFAULT_RUNS,
  onProgress?: (done: number, total: number) => void,
): Validation {
  if (!Number.isInteger(runs) || runs < 1 || runs > MOST_RUNS) {
    throw new InputError(
      `The number of runs must be a whole number from 1 to ${formatCount(MOST_RUNS)}, not ${runs}`,
    );
  }
  const validator = new Validator(scenario);
  for (let run = 0; run < runs; run++) {
    const seeded = { ...scenario, seed: seedOfRun(scenario.seed, run) };
    const { result, breaches } = auditedRun(seeded);
    validator.add(seeded.seed, result, breaches);
    onProgress?.(run + 1, runs);
  }
  return validator.report();
}

/** The same for one stored run of the scenario, without simulating it again. */
export async function validateTrace(scenario: Scenario, trace: StoredRun): Promise<Validation> {
  const audit = new Audit(scenario);
  for await (const event of trace.events) audit.observe(event);
  const result = trace.result();
  const validator = new Validator(scenario);
  validator.add(scenario.seed, result, audit.finish(result));
  return validator.report();
}

class Validator {
  private readonly boundsFor: (seed: number) => Bounds;
  private readonly cards = FORMS.map((form) => new Scorecard(form));
  private readonly samples: Sample[] = [];
  private readonly breaches: Validation['breaches'] = [];
  private failedRuns = 0;
  private latest?: Bounds;

  constructor(scenario: Scenario) {
    this.boundsFor = boundsBySeed(scenario);
  }

  add(seed: number, result: RunResult, breaches: Breach[]): void {
    const bounds = (this.latest = this.boundsFor(seed));
    const times = timesOf(result);
    const [hybrid, aria, guaranteed] = FORMS.map((form, i) => {
      const estimate = bounds[form];
      if (estimate.reason !== null) return null;
      this.cards[i].add(seed, times, estimate);
      const { lowerSeconds, upperSeconds, map, shuffle, reduce, overhead } = estimate;
      return { lowerSeconds, upperSeconds, map, shuffle, reduce, overhead };
    });
    const { iterations: _, ...simulated } = times;
    this.samples.push({ seed, simulated, hybrid, aria, guaranteed });
    this.breaches.push(...breaches.map((breach) => ({ seed, ...breach })));
    if (result.failure) this.failedRuns++;
  }

  report(): Validation {
    const { samples, failedRuns, breaches } = this;
    const [hybrid, aria, guaranteed] = FORMS.map((form, i): FormScore | Unscored => {
      const estimate = this.latest![form];
      if (estimate.reason !== null)
        return { reason: estimate.reason, withinShare: null, meanErrorPercent: null };
      return {
        reason: null,
        notes: estimate.notes,
        ...this.cards[i].score(),
        violations: this.cards[i].violations,
      };
    });
    const passed =
      breaches.length === 0 && (guaranteed.reason !== null || guaranteed.violations.length === 0);
    return { runs: samples.length, failedRuns, passed, hybrid, aria, guaranteed, breaches, samples };
  }
}

/** Whatever is in no job's map, shuffle or reduce phase is overhead, an upfront migration included. */
function timesOf(result: RunResult): RunTimes {
  const { makespanSeconds: seconds, iterations } = result;
  const { map: mapSeconds, shuffle: shuffleSeconds, reduce: reduceSeconds } = phaseSeconds(result);
  const overheadSeconds = Math.max(0, seconds - mapSeconds - shuffleSeconds - reduceSeconds);
  return { seconds, mapSeconds, shuffleSeconds, reduceSeconds, overheadSeconds, iterations };
}
