import { InputError } from '../../model/errors.ts';
import { isMapping, type Overrides, valueAt, withOverrides } from '../../model/scenario/overrides.ts';
import { resolveScenario, toDocument } from '../../model/scenario/resolve.ts';
import type { ScenarioDocument } from '../../model/scenario/schema.ts';

/** The furthest that a value may move from its first guess, as the logarithm of a factor. */
const REACH = Math.log(100);
const NUDGE = 0.0123;
const BISECTIONS = 14;
/** Values are simulated just as they will be written. */
const DIGITS = 4;
/** As `toDocument` writes a quantity: `12.5 s`, `2x`. */
const QUANTITY = /^(\d[\d.]*(?:e[+-]?\d+)?)( \S+|x)$/;

/** One fitted factor, on one field of a scenario or on several that keep their proportions. */
export class Knob {
  /** The logarithms of the least and the greatest factor that leave the scenario valid. */
  readonly lowest: number;
  readonly highest: number;
  private readonly guesses: unknown[];

  constructor(
    private readonly document: ScenarioDocument,
    readonly fields: string[],
  ) {
    const whole = toDocument(resolveScenario(document));
    this.guesses = fields.map((field) => {
      const guess = valueAt(whole, field);
      if (JSON.stringify(scaled(guess, 2)) !== JSON.stringify(scaled(guess, 1))) return guess;
      throw new InputError(
        guess === undefined
          ? `${field}: is not in the scenario: check the path, or give a first guess with --set`
          : `${field}: holds no figure above 0 to scale: give a first guess with --set`,
      );
    });
    const objection = this.objectionTo(NUDGE) && this.objectionTo(-NUDGE);
    if (objection) {
      throw new InputError(
        `${fields.join('+')}: cannot be fitted, since it cannot vary smoothly (${objection})`,
      );
    }
    [this.lowest, this.highest] = [this.limit(-REACH), this.limit(REACH)];
  }

  /** The fields' values, as a scenario writes them. */
  at(logFactor: number): Overrides {
    const factor = Math.exp(logFactor);
    return Object.fromEntries(this.fields.map((field, i) => [field, scaled(this.guesses[i], factor)]));
  }

  private limit(furthest: number): number {
    if (!this.objectionTo(furthest)) return furthest;
    let [valid, invalid] = [0, furthest];
    for (let step = 0; step < BISECTIONS; step++) {
      const middle = (valid + invalid) / 2;
      if (this.objectionTo(middle)) invalid = middle;
      else valid = middle;
    }
    return valid;
  }

  private objectionTo(logFactor: number): string | undefined {
    try {
      resolveScenario(withOverrides(this.document, this.at(logFactor)));
      return undefined;
    } catch (error) {
      if (error instanceof InputError) return error.message.split('\n')[0];
      throw error;
    }
  }
}

/** Every figure in the value is scaled, so a distribution keeps its shape. */
function scaled(value: unknown, factor: number): unknown {
  if (typeof value === 'number') return Number((value * factor).toPrecision(DIGITS));
  if (Array.isArray(value)) return value.map((item) => scaled(item, factor));
  if (isMapping(value)) {
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, scaled(item, factor)]));
  }
  const [, amount, unit] = (typeof value === 'string' && QUANTITY.exec(value)) || [];
  return amount === undefined ? value : `${scaled(Number(amount), factor)}${unit}`;
}
