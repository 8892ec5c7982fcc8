import type { Scenario } from '../../../model/scenario/schema.ts';
import { fleetSize, type SiteSpec, slotsPerVm } from '../../../model/scenario/sites.ts';
import type { JobEvent, TaskEvent } from '../../../sim/events.ts';
import type { Attempt } from './attempt.ts';
import type { VmGroup } from './vm-group.ts';

export function sitesOf({ onPremise, offPremise }: Scenario): VmGroup[] {
  const slotsOf = ({ slots }: SiteSpec): number =>
    typeof slots === 'number' ? slots : slots.map + slots.reduce;
  const sites: VmGroup[] = [
    { site: 'On-premise', first: 0, vms: onPremise.vms, slotsPerVm: slotsOf(onPremise) },
    {
      site: 'Off-premise',
      first: onPremise.vms,
      vms: fleetSize(offPremise),
      slotsPerVm: slotsOf(offPremise),
    },
  ];
  return sites.filter(({ vms }) => vms > 0);
}

/** The simulator counts a VM's slots but does not tell them apart. This gives each attempt one to be drawn in. */
export class Slots {
  /** By VM and slot. */
  private readonly freeFrom: number[][] = [];

  constructor(private readonly scenario: Scenario) {}

  /** A task's attempt, or a job's master once for each slot that it took. */
  place(event: TaskEvent | JobEvent): Attempt[] {
    if (event.type === 'task') return [this.placeTask(event)];
    const { job, masterVm: vm, masterSlots: length, launchSeconds, finishSeconds } = event;
    if (vm === null) return [];
    return Array.from({ length }, () => ({
      job,
      kind: 'master',
      vm,
      slot: this.take(vm, 'master', launchSeconds, finishSeconds),
      times: [launchSeconds, finishSeconds],
    }));
  }

  private placeTask(event: TaskEvent): Attempt {
    const { job, kind, task, vm, grantSeconds, endSeconds, outcome } = event;
    const steps = [
      event.readStartSeconds,
      event.sortStartSeconds ?? event.computeStartSeconds,
      // Only what compute does not hide counts as writing.
      event.writeStartSeconds === null ? null : event.computeEndSeconds,
    ];
    return {
      job,
      kind,
      task,
      vm,
      slot: this.take(vm, kind, grantSeconds, endSeconds),
      times: [grantSeconds, ...steps.map((start) => start ?? endSeconds), endSeconds],
      locality: event.locality ?? undefined,
      speculative: event.speculative || undefined,
      setback: outcome === 'succeeded' ? undefined : outcome,
      inputBytes: Math.round(event.inputBytes) || undefined,
      outputBytes: Math.round(event.outputBytes) || undefined,
    };
  }

  /** Attempts come in order of their ends, so taking the slot that came free last never needs one too many. */
  private take(vm: number, kind: Attempt['kind'], start: number, end: number): number {
    const { onPremise, offPremise } = this.scenario;
    const site = vm < onPremise.vms ? onPremise : offPremise;
    const first = kind === 'reduce' && typeof site.slots !== 'number' ? site.slots.map : 0;
    const last = first + slotsPerVm(site, kind === 'reduce' ? 'reduce' : 'map') - 1;
    const freeFrom = (this.freeFrom[vm] ??= []);
    let [best, bestSince] = [-1, -Infinity];
    // A master is reported late and only where it last ran, so on rare occasions the search runs past `last`.
    for (let slot = first; slot <= last || best < 0; slot++) {
      const since = freeFrom[slot] ?? -1;
      if (since <= start && since > bestSince) [best, bestSince] = [slot, since];
    }
    freeFrom[best] = end;
    return best;
  }
}
