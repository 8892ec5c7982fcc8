import { sum } from 'd3-array';
import type { Scenario } from '../scenario/schema.ts';
import { drawJobs } from '../workload/draw.ts';
import { brokenAssumption } from './assumptions.ts';
import { longestJobGap, siteSlots } from './characterise.ts';
import { estimateOf, type FormResult, fromPhases, notApplicable, pair } from './estimate.ts';

/** All slots busy at one end; one task at a time over the slowest path at the other. */
export function guaranteedBounds(scenario: Scenario): FormResult {
  const reason = brokenAssumption(scenario);
  if (reason !== undefined) return notApplicable(reason);
  const { onPremise, offPremise, link, runtime } = scenario;
  const power = (kind: 'map' | 'reduce'): number =>
    siteSlots(onPremise, kind) * onPremise.speed + siteSlots(offPremise, kind) * offPremise.speed;
  const slowest = Math.min(onPremise.speed, offPremise.speed);
  const rate = Math.min(
    onPremise.nic,
    offPremise.nic,
    link?.bandwidth.up ?? Infinity,
    link?.bandwidth.down ?? Infinity,
  );
  const gap = runtime.taskStartup + 2 * runtime.heartbeat;
  const steps = Array.from(drawJobs(scenario), (job) => {
    const [maps, reducers] = [sum(job.mapSeconds), sum(job.sortSeconds) + sum(job.reduceSeconds)];
    const bounds = fromPhases({
      map: pair(maps / power('map'), maps / slowest + job.maps * gap + (2 * job.inputBytes) / rate),
      shuffle: pair(0, job.reducers * gap + job.shuffleBytes / rate),
      reduce: pair(reducers && reducers / power('reduce'), reducers / slowest + job.outputBytes / rate),
      overhead: pair(0, longestJobGap(scenario)),
    });
    return { iteration: job.iteration, bounds };
  });
  return estimateOf(steps, []);
}
