import { type Tariff, tariffOf } from '../../model/cost.ts';
import { sampler } from '../../model/distribution.ts';
import { InputError } from '../../model/errors.ts';
import { randomStream, seedOfRun } from '../../model/random.ts';
import { withOverrides } from '../../model/scenario/overrides.ts';
import { onPremiseOnly, resolveScenario } from '../../model/scenario/resolve.ts';
import type { Scenario, ScenarioDocument } from '../../model/scenario/schema.ts';
import { readAmount, writeAmount } from './amount.ts';
import type { Draw } from './axis.ts';

/** All that decides a series of runs. It is plain JSON, so that it can go to any thread or machine. */
export interface Variant {
  /** For messages. */
  name: string;
  document: ScenarioDocument;
  draws: Draw[];
  onPremise: boolean;
}

export interface PreparedRun {
  scenario: Scenario;
  tariff: Tariff | null;
  drawn: Record<string, number>;
}

const DRAW_ATTEMPTS = 200;
const DRAWN_DIGITS = 6;

/** A run's seed and draws depend on its number alone, so all variants share their random numbers. */
export function prepareRun({ document, draws, onPremise }: Variant): (run: number) => PreparedRun {
  const nominal = resolveScenario(document);
  const bandwidthIsDrawn = draws.some(({ path }) => /^link\.bandwidth\b/.test(path));
  return (run) => {
    const seed = seedOfRun(nominal.seed, run);
    const { scenario: bursting, drawn } =
      draws.length === 0 ? { scenario: nominal, drawn: {} } : drawScenario(document, draws, seed);
    const scenario = { ...(onPremise ? onPremiseOnly(bursting) : bursting), seed };
    // You pay for the link that you ordered, whatever bandwidth it then delivers.
    const link = (bandwidthIsDrawn && nominal.link) || scenario.link;
    return { scenario, tariff: tariffOf({ ...scenario, link }), drawn };
  };
}

/** Values that the scenario refuses, such as a bandwidth of 0, are drawn again. */
function drawScenario(document: ScenarioDocument, draws: Draw[], seed: number): Omit<PreparedRun, 'tariff'> {
  const samplers = draws.map(({ path, spec }) => sampler(spec, randomStream(seed, 'draw', path)));
  for (let attempt = 1; ; attempt++) {
    const written = draws.map(({ path, notation, whole }, index): [string, unknown] => {
      const value = samplers[index]();
      return [path, whole ? Math.round(value) : writeAmount(value, notation, DRAWN_DIGITS)];
    });
    try {
      return {
        scenario: resolveScenario(withOverrides(document, Object.fromEntries(written))),
        drawn: Object.fromEntries(written.map(([path, value]) => [path, readAmount(value)!.value])),
      };
    } catch (error) {
      if (!(error instanceof InputError) || attempt === DRAW_ATTEMPTS) throw error;
    }
  }
}
