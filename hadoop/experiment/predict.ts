import { mean, quantile, range, sum } from 'd3-array';
import type { Scenario } from '../../model/scenario/schema.ts';
import type { RunResult } from '../../sim/result.ts';
import { simulate } from '../../sim/simulate.ts';
import type { Figures } from './reading.ts';

/** The mean figures over the seeds, and where nine makespans in ten fall. */
export type Prediction = Figures & { p5_s: number; p95_s: number };

export function predict(scenario: Scenario, seeds: number): Prediction {
  const runs = range(1, seeds + 1).map((seed) => figuresOf(simulate({ ...scenario, seed })));
  const percentile = (share: number): number => quantile(runs, share, (run) => run.makespan_s)!;
  return { ...meanFigures(runs), p5_s: percentile(0.05), p95_s: percentile(0.95) };
}

export function meanFigures(runs: readonly Figures[]): Figures {
  const of = (figure: keyof Figures): number => mean(runs, (run) => run[figure])!;
  return {
    makespan_s: of('makespan_s'),
    map_s: of('map_s'),
    shuffle_s: of('shuffle_s'),
    reduce_s: of('reduce_s'),
    off_premise_maps: of('off_premise_maps'),
    link_up_bytes: of('link_up_bytes'),
    link_down_bytes: of('link_down_bytes'),
    migration_s: of('migration_s') ?? null,
  };
}

function figuresOf({ failure, jobs, linkBytesByDirection, migration }: RunResult): Figures {
  if (failure) throw new Error(failure.message);
  return {
    makespan_s: jobs.at(-1)!.finishSeconds,
    map_s: sum(jobs, (job) => job.mapSeconds),
    shuffle_s: sum(jobs, (job) => job.shuffleSeconds),
    reduce_s: sum(jobs, (job) => job.reduceSeconds),
    off_premise_maps: sum(jobs, (job) => job.offPremiseMaps),
    link_up_bytes: linkBytesByDirection.up,
    link_down_bytes: linkBytesByDirection.down,
    migration_s: migration.seconds,
  };
}
