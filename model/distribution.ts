import { mean, shuffler } from 'd3-array';
import { randomExponential, randomGamma, randomLogNormal, randomNormal, randomUniform } from 'd3-random';
import type { Random } from './random.ts';

export type Distribution =
  | number
  | { distribution: 'lognormal' | 'normal' | 'gamma'; mean: number; sd: number }
  | { distribution: 'exponential'; mean: number }
  | { distribution: 'uniform'; min: number; max: number }
  | { distribution: 'measured'; samples: number[] };

export type Sampler = () => number;

/** Draws values that are never negative: a normal one is cut off at zero. */
export function sampler(spec: Distribution, random: Random): Sampler {
  if (typeof spec === 'number') return () => spec;
  if ('sd' in spec && spec.sd === 0) return () => spec.mean;
  switch (spec.distribution) {
    case 'lognormal': {
      const factor = lognormalFactor(Math.sqrt(Math.log1p((spec.sd / spec.mean) ** 2)), random);
      return () => spec.mean * factor();
    }
    case 'normal': {
      const normal = randomNormal.source(random)(spec.mean, spec.sd);
      return () => Math.max(0, normal());
    }
    case 'gamma':
      return randomGamma.source(random)((spec.mean / spec.sd) ** 2, spec.sd ** 2 / spec.mean);
    case 'exponential':
      return randomExponential.source(random)(1 / spec.mean);
    case 'uniform':
      return randomUniform.source(random)(spec.min, spec.max);
    case 'measured':
      return dealer(spec.samples, random);
  }
}

/** A lognormal factor with mean 1. */
export function lognormalFactor(sigma: number, random: Random): Sampler {
  return sigma === 0 ? () => 1 : randomLogNormal.source(random)((-sigma * sigma) / 2, sigma);
}

/** A lognormal sigma, or measured factors: one list for all tasks, or one for each stretch of them in turn. */
export type Factors = number | number[] | number[][];

/** Draws a factor with mean 1 for each of `count` tasks. A stretch has as large a share of them as of the factors. */
export function factorSampler(spec: Factors, count: number, random: Random): Sampler {
  if (typeof spec === 'number') return lognormalFactor(spec, random);
  const stretches = (typeof spec[0] === 'number' ? [spec] : spec) as number[][];
  const dealers = stretches.flatMap((stretch) =>
    Array<Sampler>(stretch.length).fill(dealer(stretch, random)),
  );
  const average = mean(stretches.flat())!;
  let task = 0;
  return () => dealers[Math.floor(((task++ + 0.5) / count) * dealers.length)]() / average;
}

export function meanOf(spec: Distribution): number {
  if (typeof spec === 'number') return spec;
  if (spec.distribution === 'uniform') return (spec.min + spec.max) / 2;
  return spec.distribution === 'measured' ? mean(spec.samples)! : spec.mean;
}

/** Deals every sample once before any repeats, so that a job keeps its observed total and its tail. */
function dealer(samples: number[], random: Random): Sampler {
  let deck: number[] = [];
  return () => {
    if (deck.length === 0) deck = shuffler(random)([...samples]);
    return deck.pop()!;
  };
}
