import { sum } from 'd3-array';
import { type Factors, factorSampler, sampler } from '../distribution.ts';
import { type Random, randomStream } from '../random.ts';
import type { Scenario } from '../scenario/schema.ts';
import type { Compute } from '../scenario/workload.ts';
import { equalSplitCount, inputFiles, type PlannedJob, planJobs } from './plan.ts';
import { cutSplits, type Layout, layOut, type Splits } from './splits.ts';

/**
 * A job with all that the seed decides about its tasks. It does not depend on the cluster, so the simulator
 * and the closed forms see the same job. Times are compute alone, on a VM of speed 1.
 */
export interface DrawnJob extends PlannedJob {
  reducers: number;
  splits: Splits;
  /** Map `m` sends reducer `r` this many bytes: `shuffleBytes * mapShares[m] * reduceShares[r]`. */
  mapShares: Float64Array;
  reduceShares: Float64Array;
  mapSeconds: Float64Array;
  sortSeconds: Float64Array;
  reduceSeconds: Float64Array;
  /** One file from each reducer, or from each map of a map-only job. */
  outputFileBytes: Float64Array;
  output: Layout;
}

export function inputLayout({ workload, hdfs }: Scenario): Layout {
  const files = inputFiles(workload);
  return layOut(new Float64Array(files).fill(workload.input / files), hdfs.blockSize);
}

/** The jobs of the run with `scenario.seed`, in order. */
export function* drawJobs(scenario: Scenario): Generator<DrawnJob> {
  const input = inputLayout(scenario);
  let previous = input;
  for (const plan of planJobs(scenario)) {
    const job = drawJob(plan, plan.reads === 'input' ? input : previous, scenario);
    yield job;
    previous = job.output;
  }
}

export function drawJob(plan: PlannedJob, source: Layout, { seed, hdfs }: Scenario): DrawnJob {
  const { map, sort, reduce } = plan.spec;
  const stream = (purpose: string): Random => randomStream(seed, plan.index, purpose);
  const splits = cutSplits(source, plan.inputBytes, equalSplitCount(plan.spec, plan.inputBytes));
  const mapWeights = plan.inputBytes > 0 ? splits.bytes : splits.bytes.map(() => 1);
  const mapShares = drawShares(mapWeights, map.skew, stream('map shares'));
  const reduceWeights = new Float64Array(reduce?.tasks ?? 0).fill(1);
  const reduceShares = drawShares(reduceWeights, reduce?.skew ?? 0, stream('reduce shares'));
  const partitionBytes = reduceShares.map((share) => share * plan.shuffleBytes);
  const outputFileBytes = (reduce ? reduceShares : mapShares).map((share) => share * plan.outputBytes);
  return {
    ...plan,
    maps: splits.bytes.length,
    reducers: reduceShares.length,
    splits,
    mapShares,
    reduceShares,
    // Dealing the spreads as the shares were dealt keeps together what was measured of one task.
    mapSeconds: drawSeconds(map, splits.bytes, stream('map times'), stream('map shares')),
    sortSeconds: drawSeconds(sort, partitionBytes, stream('sort times'), stream('reduce shares')),
    reduceSeconds: drawSeconds(reduce, partitionBytes, stream('reduce times'), stream('reduce shares')),
    outputFileBytes,
    output: layOut(outputFileBytes, hdfs.blockSize),
  };
}

function drawShares(weights: ArrayLike<number>, skew: Factors, random: Random): Float64Array {
  const factor = factorSampler(skew, weights.length, random);
  const skewed = new Float64Array(weights).map((weight) => weight * factor());
  const total = sum(skewed);
  return skewed.map((weight) => weight / total);
}

function drawSeconds(
  compute: Compute | undefined,
  taskBytes: ArrayLike<number>,
  random: Random,
  dealing: Random,
): Float64Array {
  const spread = factorSampler(compute?.spread ?? 0, taskBytes.length, dealing);
  const time = sampler(compute?.time ?? 0, random);
  const rate = compute?.rate ?? Infinity;
  return new Float64Array(taskBytes).map((bytes) => (time() + bytes / rate) * spread());
}
