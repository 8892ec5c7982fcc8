// Verma, Cherkasova and Campbell's single-site model, as the hybrid bursting paper applies it: the makespan
// theorem for each phase, with the task times of the on-premise cluster and the slots of both sites.
import { sum } from 'd3-array';
import type { Scenario } from '../scenario/schema.ts';
import { taskSlots } from '../task-slots.ts';
import { atSpeed, type JobProfile, longestJobGap, taskGap } from './characterise.ts';
import { makespanTheorem, overheadAt, plus, type Seconds } from './equations.ts';
import {
  type Estimate,
  estimateOf,
  fromPhases,
  NO_TIME,
  type Pair,
  pair,
  type PhasedPair,
} from './estimate.ts';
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
  const [SM, SR] = [sum(taskSlots(scenario, 'map')), sum(taskSlots(scenario, 'reduce'))];
  const gap = taskGap(scenario);
  const writing = overheadAt(write, job.outputBytes);
  const map = plus(gap, atSpeed(job.mapCompute, speed));
  const reducing = (t: Seconds): Pair => (job.reducers > 0 ? makespanTheorem(job.reducers, SR, t) : NO_TIME);
  return fromPhases({
    map: makespanTheorem(job.maps, SM, job.reducers > 0 ? map : plus(map, writing)),
    shuffle: reducing(plus(gap, overheadAt(shuffle, job.shuffleBytes))),
    reduce: reducing(plus(atSpeed(job.reduceCompute, speed), writing)),
    overhead: pair(0, longestJobGap(scenario)),
  });
}
