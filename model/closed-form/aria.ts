// Verma, Cherkasova and Campbell's single-site model, as the hybrid bursting paper applies it: the makespan
// theorem for each phase, with the task times of the on-premise cluster and the slots of both sites.
import type { Scenario } from '../scenario/schema.ts';
import { type JobProfile, longestJobGap, taskSlots, withGap } from './characterise.ts';
import { makespanTheorem, overheadAt, reducerSeconds, type Seconds } from './equations.ts';
import { type Estimate, estimateOf, fromPhases, NO_TIME, pair, type PhasedPair } from './estimate.ts';
import type { SystemParameters } from './hybrid.ts';

/** Shuffle and write times without the link. */
export type OnPremiseTransfers = Pick<SystemParameters, 'shuffle' | 'write'>;

export function ariaBounds(scenario: Scenario, jobs: JobProfile[], transfers: OnPremiseTransfers): Estimate {
  const { onPremise, offPremise } = scenario;
  const steps = jobs.map((job) => ({
    iteration: job.plan.iteration,
    bounds: ariaJob(scenario, job, transfers),
  }));
  const unequal = offPremise.vms > 0 && onPremise.speed !== offPremise.speed;
  return estimateOf(steps, unequal ? ['Every slot is taken to be as fast as an on-premise one.'] : []);
}

function ariaJob(scenario: Scenario, job: JobProfile, { shuffle, write }: OnPremiseTransfers): PhasedPair {
  const { speed } = scenario.onPremise;
  const observed = ({ mean, max }: Seconds): Seconds =>
    withGap({ mean: mean / speed, max: max / speed }, scenario);
  const [SM, SR] = (['map', 'reduce'] as const).map((kind) =>
    taskSlots(scenario, kind).reduce((a, b) => a + b),
  );
  const overhead = pair(0, longestJobGap(scenario));
  if (job.reducers === 0) {
    const map = makespanTheorem(
      job.maps,
      SM,
      reducerSeconds(observed(job.mapCompute), write, job.outputBytes),
    );
    return fromPhases({ map, shuffle: NO_TIME, reduce: NO_TIME, overhead });
  }
  return fromPhases({
    map: makespanTheorem(job.maps, SM, observed(job.mapCompute)),
    shuffle: makespanTheorem(job.reducers, SR, overheadAt(shuffle, job.shuffleBytes)),
    reduce: makespanTheorem(
      job.reducers,
      SR,
      reducerSeconds(observed(job.reduceCompute), write, job.outputBytes),
    ),
    overhead,
  });
}
