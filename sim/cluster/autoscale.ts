import { sum } from 'd3-array';
import { meanOf } from '../../model/distribution.ts';
import type { Scenario } from '../../model/scenario/schema.ts';
import { slotsPerVm } from '../../model/scenario/sites.ts';
import type { Compute } from '../../model/scenario/workload.ts';
import { planJobs } from '../../model/workload/plan.ts';
import { Gauge } from '../gauge.ts';
import type { World } from '../world.ts';
import { OFF_PREMISE } from './vm.ts';

/**
 * Holds as many VMs as finish the remaining compute by the deadline, if slots go on being as productive as
 * they have been. Like a real policy, it knows the expected work and the past, but not the future.
 */
export function autoscale(world: World, deadline: number, interval: number): void {
  const { scenario, kernel, cluster, fleet, tally } = world;
  const { onPremise, offPremise } = scenario;
  const ownPower = onPremise.vms * slotsPerVm(onPremise, 'map') * onPremise.speed;
  const powerPerVm = Math.max(1, slotsPerVm(offPremise, 'map')) * offPremise.speed;
  const fewest = slotsPerVm(onPremise, 'reduce') === 0 ? 1 : 0;
  const work = expectedWork(scenario);
  const power = new Gauge(kernel);
  const trackPower = (): void => power.set(ownPower + cluster.hosts[OFF_PREMISE].length * powerPerVm);
  cluster.listeners.push({ opened: trackPower, closed: trackPower, departed: trackPower });
  trackPower();

  function judge(): void {
    const productivity = power.shareOf(tally.computedSeconds) || 1;
    const remaining = Math.max(0, work - tally.computedSeconds) / productivity;
    const timeLeft = deadline - kernel.now;
    const held = cluster.hosts[OFF_PREMISE].length;
    const surplus = (power.level * timeLeft - remaining) / powerPerVm;
    // A VM that is added helps only once it has booted.
    const helpsFor = surplus < 0 ? timeLeft - offPremise.bootTime : timeLeft;
    const needed = helpsFor > 0 ? Math.ceil(held - surplus / helpsFor) : offPremise.vms;
    fleet.resize(Math.min(offPremise.vms, Math.max(fewest, needed)));
    kernel.ambient(interval, judge);
  }
  judge();
}

function expectedWork(scenario: Scenario): number {
  const seconds = (step: Compute | undefined, tasks: number, bytes: number): number =>
    step ? tasks * meanOf(step.time) + bytes / (step.rate ?? Infinity) : 0;
  return sum(planJobs(scenario), ({ spec: { map, sort, reduce }, maps, inputBytes, shuffleBytes }) => {
    const reducers = reduce?.tasks ?? 0;
    return (
      seconds(map, maps, inputBytes) +
      seconds(sort, reducers, shuffleBytes) +
      seconds(reduce, reducers, shuffleBytes)
    );
  });
}
