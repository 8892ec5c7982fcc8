import { greatest } from 'd3-array';
import {
  type Estimate,
  type Form,
  type Pair,
  type Phase,
  type PhasedPair,
  PHASES,
} from '../../model/closed-form/estimate.ts';
import type { PhaseSeconds } from '../../sim/result.ts';

/** How one pair of bounds fared over all runs. Percentages are of the simulated time: null if that is 0. */
export interface Score {
  withinShare: number;
  belowShare: number;
  aboveShare: number;
  /** Of the pair's midpoint, without its sign. */
  meanErrorPercent: number | null;
  /** With its sign: above 0 where the midpoint is too long. */
  biasPercent: number | null;
  widthPercent: number | null;
  /** Means over the runs. */
  simulatedSeconds: number;
  lowerSeconds: number;
  upperSeconds: number;
}

export type PhasedScore = Score & Record<Phase, Score>;

export interface Violation {
  seed: number;
  side: Side;
  /** The run's makespan and its bound or, if only a part of the run broke its bound, that part's. */
  simulatedSeconds: number;
  boundSeconds: number;
  /** The phase that went furthest past its own bound, and the iteration in which it did so most. */
  phase: Phase;
  iteration: number | null;
  term: string;
}

type Side = 'lower' | 'upper';

/** What a run took, in all and in each iteration. */
export interface RunTimes extends PhaseSeconds {
  iterations: PhaseSeconds[];
}

/** Sums of many floating-point times agree to about this share of the makespan. */
export const ROUNDING = 1e-9;

const EQUATIONS: Record<Phase, Record<Side, string>> = {
  map: { lower: 'T_Mp, equation 12', upper: 'T_Mp^max, equation 13' },
  shuffle: { lower: 'T_Sh, equation 14', upper: 'T_Sh^max, equation 15' },
  reduce: { lower: 'T_Rd, equation 17', upper: 'T_Rd^max, equation 19' },
  overhead: { lower: 'the time before and between jobs', upper: 'the time before and between jobs' },
};

class Tally {
  private readonly total = { runs: 0, below: 0, above: 0, simulated: 0, lower: 0, upper: 0 };
  private readonly relative = { runs: 0, error: 0, bias: 0, width: 0 };

  add(seconds: number, bounds: Pair, slack: number): void {
    const { total, relative } = this;
    const { lowerSeconds, upperSeconds } = bounds;
    total.runs++;
    total.simulated += seconds;
    total.lower += lowerSeconds;
    total.upper += upperSeconds;
    if (excess(seconds, bounds, 'lower') > slack) total.below++;
    else if (excess(seconds, bounds, 'upper') > slack) total.above++;
    if (seconds <= slack) return;
    const error = (lowerSeconds + upperSeconds) / 2 / seconds - 1;
    relative.runs++;
    relative.error += Math.abs(error);
    relative.bias += error;
    relative.width += (upperSeconds - lowerSeconds) / seconds;
  }

  score(): Score {
    const { runs, below, above, simulated, lower, upper } = this.total;
    const { relative } = this;
    const percent = (sum: number): number | null => (relative.runs > 0 ? (100 * sum) / relative.runs : null);
    return {
      withinShare: (runs - below - above) / runs,
      belowShare: below / runs,
      aboveShare: above / runs,
      meanErrorPercent: percent(relative.error),
      biasPercent: percent(relative.bias),
      widthPercent: percent(relative.width),
      simulatedSeconds: simulated / runs,
      lowerSeconds: lower / runs,
      upperSeconds: upper / runs,
    };
  }
}

class PhasedTally {
  private readonly whole = new Tally();
  private readonly phases = PHASES.map(() => new Tally());

  add(times: PhaseSeconds, bounds: PhasedPair, slack: number): void {
    this.whole.add(times.seconds, bounds, slack);
    PHASES.forEach((phase, i) => this.phases[i].add(times[`${phase}Seconds`], bounds[phase], slack));
  }

  score(): PhasedScore {
    const [map, shuffle, reduce, overhead] = this.phases.map((tally) => tally.score());
    return { ...this.whole.score(), map, shuffle, reduce, overhead };
  }
}

/** Holds one closed form against one run after another. */
export class Scorecard {
  readonly violations: Violation[] = [];
  private readonly whole = new PhasedTally();
  private readonly iterations: PhasedTally[] = [];

  constructor(private readonly form: Form) {}

  add(seed: number, run: RunTimes, estimate: Estimate): void {
    const slack = ROUNDING * run.seconds;
    this.whole.add(run, estimate, slack);
    run.iterations.forEach((times, i) => {
      (this.iterations[i] ??= new PhasedTally()).add(times, estimate.iterations[i], slack);
    });
    const broken = this.claims(run, estimate).find(({ seconds, bounds }) =>
      isOutside(seconds, bounds, slack),
    );
    if (broken) this.violations.push({ seed, ...this.blame(run, estimate, broken) });
  }

  score(): PhasedScore & { iterations: PhasedScore[] } {
    return { ...this.whole.score(), iterations: this.iterations.map((tally) => tally.score()) };
  }

  /** The published forms are judged on the makespan. Ours must hold for each iteration and phase too. */
  private claims(run: RunTimes, estimate: Estimate): Claim[] {
    if (this.form !== 'guaranteed') return [{ seconds: run.seconds, bounds: estimate }];
    return [run, ...run.iterations].flatMap((times, i) => {
      const bounds = i === 0 ? estimate : estimate.iterations[i - 1];
      const phases = PHASES.map((phase) => ({ seconds: times[`${phase}Seconds`], bounds: bounds[phase] }));
      return [{ seconds: times.seconds, bounds }, ...phases];
    });
  }

  private blame(run: RunTimes, estimate: Estimate, { seconds, bounds }: Claim): Omit<Violation, 'seed'> {
    const side = seconds < bounds.lowerSeconds ? 'lower' : 'upper';
    const past = (times: PhaseSeconds, pairs: PhasedPair, phase: Phase): number =>
      excess(times[`${phase}Seconds`], pairs[phase], side);
    const inIterations = (phase: Phase): number[] =>
      run.iterations.map((times, i) => past(times, estimate.iterations[i], phase));
    const worstOf = (phase: Phase): number => greatest([past(run, estimate, phase), ...inIterations(phase)])!;
    const phase = greatest(PHASES, worstOf)!;
    const excesses = inIterations(phase);
    const most = greatest(excesses)!;
    return {
      side,
      simulatedSeconds: seconds,
      boundSeconds: bounds[`${side}Seconds`],
      phase,
      iteration: most > 0 ? excesses.indexOf(most) + 1 : null,
      term: this.form === 'hybrid' ? EQUATIONS[phase][side] : `the ${side} bound of ${phase} time`,
    };
  }
}

interface Claim {
  seconds: number;
  bounds: Pair;
}

function excess(seconds: number, bounds: Pair, side: Side): number {
  return side === 'lower' ? bounds.lowerSeconds - seconds : seconds - bounds.upperSeconds;
}

export function isOutside(seconds: number, bounds: Pair, slack: number): boolean {
  return !(excess(seconds, bounds, 'lower') <= slack && excess(seconds, bounds, 'upper') <= slack);
}
