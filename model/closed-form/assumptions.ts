import type { PerDirection } from '../scenario/fields.ts';
import type { LinkSpec } from '../scenario/link.ts';
import type { Scenario } from '../scenario/schema.ts';
import { fleetSize } from '../scenario/sites.ts';

/** Why the cluster is not the fixed and healthy one that every closed form assumes; undefined if it is. */
export function brokenAssumption({ faults, offPremise, link }: Scenario): string | undefined {
  if (faults.taskFailures > 0) return 'task attempts fail (faults.taskFailures)';
  if (faults.vmLosses.length > 0) return 'VMs are lost (faults.vmLosses)';
  const { probability = 0, slowdown = 1 } = faults.stragglers ?? {};
  if (probability > 0 && slowdown > 1) return 'some attempts straggle (faults.stragglers)';
  if (fleetSize(offPremise) === 0) return undefined;
  if (offPremise.market === 'spot') return 'spot VMs are lost at random (offPremise.market)';
  if (offPremise.autoscale) return 'the number of VMs changes (offPremise.autoscale)';
  if (offPremise.schedule.length > 0) return 'the number of VMs changes (offPremise.schedule)';
  if (link!.schedule.length > 0) return 'the bandwidth changes (link.schedule)';
  if (link!.outages.length > 0) return 'the link goes down (link.outages)';
  if (link!.noise?.sigma) return 'the bandwidth varies at random (link.noise)';
  return undefined;
}

/** What a steady link leaves for Hadoop. */
export function linkRates({ bandwidth, background }: LinkSpec): PerDirection {
  return { up: bandwidth.up - background.up, down: bandwidth.down - background.down };
}
