import { extent, range, sum } from 'd3-array';
import type { PerDirection } from '../../scenario/fields.ts';
import { flowLimit } from '../../scenario/link.ts';
import type { Scenario } from '../../scenario/schema.ts';
import { masterSlotsAt, slotsPerVm, type TaskKind } from '../../scenario/sites.ts';
import { vmSpeeds } from '../../speeds.ts';
import { linkRates } from '../assumptions.ts';

/** A set of slots. Its `power` is the sum of their speeds. */
export interface Slots {
  count: number;
  power: number;
  slowest: number;
  fastest: number;
}

/** What the argument knows of the cluster, with the VM speeds that the seed draws. */
export interface Cluster extends PerDirection {
  scenario: Scenario;
  vms: number;
  hybrid: boolean;
  onPremise: Record<TaskKind, Slots>;
  all: Record<TaskKind, Slots>;
  /** The most slots of one kind on one VM. */
  slotsPerVm: number;
  masterSlots: number;
  /** The narrowest and the widest NIC. */
  nic: { least: number; most: number };
  latency: number;
  flowLimit: number;
}

export function clusterOf(scenario: Scenario): Cluster {
  const { onPremise, offPremise, runtime } = scenario;
  const hybrid = offPremise.vms > 0;
  const link = hybrid ? scenario.link : undefined;
  const sites = hybrid ? [onPremise, offPremise] : [onPremise];
  const [on, off] = (['onPremise', 'offPremise'] as const).map((site) => {
    const speeds = range(scenario[site].vms).map(vmSpeeds(scenario, site));
    const of = (kind: TaskKind): Slots => slotsOn(speeds, slotsPerVm(scenario[site], kind));
    return { map: of('map'), reduce: of('reduce') };
  });
  const nics = sites.map((site) => site.nic);
  return {
    scenario,
    vms: onPremise.vms + offPremise.vms,
    hybrid,
    onPremise: on,
    all: { map: join(on.map, off.map), reduce: join(on.reduce, off.reduce) },
    slotsPerVm: Math.max(...sites.flatMap((site) => [slotsPerVm(site, 'map'), slotsPerVm(site, 'reduce')])),
    masterSlots: masterSlotsAt(onPremise, runtime.masterSlots),
    nic: { least: Math.min(...nics), most: Math.max(...nics) },
    ...(link ? linkRates(link) : { up: Infinity, down: Infinity }),
    latency: link?.latency ?? 0,
    flowLimit: link ? flowLimit(link) : Infinity,
  };
}

function slotsOn(speeds: number[], perVm: number): Slots {
  const [slowest = Infinity, fastest = 0] = perVm > 0 ? extent(speeds) : [];
  return { count: speeds.length * perVm, power: sum(speeds) * perVm, slowest, fastest };
}

function join(a: Slots, b: Slots): Slots {
  const [slowest, fastest] = [Math.min(a.slowest, b.slowest), Math.max(a.fastest, b.fastest)];
  return { count: a.count + b.count, power: a.power + b.power, slowest, fastest };
}

/** The weakest that the slots can be once some are taken. */
export function atWorstWithout(slots: Slots, taken: number): Slots {
  const count = slots.count - taken;
  return { ...slots, count, power: Math.max(slots.power - taken * slots.fastest, count * slots.slowest) };
}

/** The strongest that they can be. */
export function atBestWithout(slots: Slots, taken: number): Slots {
  const count = slots.count - taken;
  return { ...slots, count, power: Math.min(slots.power - taken * slots.slowest, count * slots.fastest) };
}
