import { lognormalFactor, type Sampler } from './distribution.ts';
import { randomStream } from './random.ts';
import type { Scenario } from './scenario/schema.ts';

/** The speeds of a site's VMs, in the order that they are created. */
export function vmSpeeds(scenario: Scenario, site: 'onPremise' | 'offPremise'): Sampler {
  const { speed, speedSpread } = scenario[site];
  const factor = lognormalFactor(speedSpread, randomStream(scenario.seed, 'speeds', site));
  return () => speed * factor();
}
