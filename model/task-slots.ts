import type { Scenario } from './scenario/schema.ts';
import { fleetSize, masterSlotsAt, slotsPerVm, type TaskKind } from './scenario/sites.ts';

/** The slots that tasks of a kind can use at each site, with all VMs rented and the master on-premise. */
export function taskSlots(
  { onPremise, offPremise, runtime }: Scenario,
  kind: TaskKind,
): [onPremise: number, offPremise: number] {
  return [
    onPremise.vms * slotsPerVm(onPremise, kind) - masterSlotsAt(onPremise, runtime.masterSlots),
    fleetSize(offPremise) * slotsPerVm(offPremise, kind),
  ];
}
