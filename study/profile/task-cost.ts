import { mean, min, sum } from 'd3-array';

/** One task's compute time, and the bytes that it computed on. */
export interface Sample {
  bytes: number;
  seconds: number;
}

export interface TaskCost {
  fixedSeconds: number;
  secondsPerByte: number;
  /** Whether tasks of different sizes showed the split between the two, or it had to be assumed. */
  measured: boolean;
}

/** Below this, a task's bytes are a parameter or a seed, and not what its time goes into. */
const WORKING_BYTES = 2 ** 16;
/** Beyond its start-up, a task opens files and commits them, whatever its size. */
const ASSUMED_FIXED_SECONDS = 0.5;
/** Even identical tasks differ by this share, so a few that lie on a line prove little. */
const LEAST_NOISE = 0.02;

/**
 * Splits the mean compute time into a fixed part and a part per byte.
 *
 * Tasks of different sizes show the split by regression. Tasks of one size cannot, and then nearly all of the
 * time is taken to be per byte. The slope is the mean of the two answers, each weighted by its precision.
 */
export function fitTaskCost(samples: readonly Sample[]): TaskCost {
  const meanSeconds = mean(samples, (sample) => sample.seconds) ?? 0;
  const meanBytes = mean(samples, (sample) => sample.bytes) ?? 0;
  if (meanBytes < WORKING_BYTES || meanSeconds === 0) {
    return { fixedSeconds: meanSeconds, secondsPerByte: 0, measured: false };
  }
  const leastFixed = Math.min(
    ASSUMED_FIXED_SECONDS,
    min(samples, (sample) => sample.seconds)!,
  );
  const steepest = (meanSeconds - leastFixed) / meanBytes;
  const prior = {
    slope: Math.max(0, meanSeconds - ASSUMED_FIXED_SECONDS) / meanBytes,
    // A slope known only to lie between flat and the steepest.
    variance: (meanSeconds / meanBytes) ** 2 / 12,
  };
  const fitted = regress(samples, meanBytes, meanSeconds);
  const weight = prior.variance / (prior.variance + fitted.variance);
  const slope = Math.min(Math.max(0, prior.slope + weight * (fitted.slope - prior.slope)), steepest);
  return { fixedSeconds: meanSeconds - slope * meanBytes, secondsPerByte: slope, measured: weight > 0.8 };
}

/** Sizes must differ by this share of their mean. Less, and warm-up or a slow host passes for a slope. */
const LEAST_SIZE_SPREAD = 0.1;

function regress(samples: readonly Sample[], meanBytes: number, meanSeconds: number) {
  const sizeSquares = sum(samples, ({ bytes }) => (bytes - meanBytes) ** 2);
  if (samples.length < 3 || Math.sqrt(sizeSquares / samples.length) < LEAST_SIZE_SPREAD * meanBytes) {
    return { slope: 0, variance: Infinity };
  }
  const slope = sum(samples, ({ bytes, seconds }) => (bytes - meanBytes) * seconds) / sizeSquares;
  const residual = ({ bytes, seconds }: Sample) => seconds - meanSeconds - slope * (bytes - meanBytes);
  const noise = sum(samples, (sample) => residual(sample) ** 2) / (samples.length - 2);
  return { slope, variance: Math.max(noise, (LEAST_NOISE * meanSeconds) ** 2) / sizeSquares };
}
