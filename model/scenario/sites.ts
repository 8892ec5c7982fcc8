import * as z from 'zod';
import { count, duration, positiveDuration, rate, sigma } from './fields.ts';
import { LIMITS } from './limits.ts';

const slots = z.union([
  count(1, LIMITS.slotsPerVm),
  z.strictObject({ map: count(0, LIMITS.slotsPerVm), reduce: count(0, LIMITS.slotsPerVm) }),
]);

const machine = {
  slots: slots.default(4).describe('Containers per VM: one shared pool, or { map, reduce }.'),
  nic: rate.prefault('1 Gbps').describe('Bandwidth of each VM, per direction.'),
  speed: z.number().min(1e-3).max(1e3).default(1).describe('Compute times are divided by this.'),
  speedSpread: sigma.default(0).describe('Lognormal sigma of the speed from one VM to the next.'),
};

export const onPremise = z.strictObject({
  vms: count(1, LIMITS.vmsPerSite).describe('Worker VMs that you own.'),
  ...machine,
});

export const offPremise = z.strictObject({
  vms: count(0, LIMITS.vmsPerSite).describe(
    'Worker VMs rented at the start; with autoscale, the most to rent.',
  ),
  ...machine,
  bootTime: duration.prefault('0 s').describe('From renting a VM until it joins the cluster.'),
  schedule: z
    .array(z.strictObject({ at: duration, vms: count(0, LIMITS.vmsPerSite) }))
    .default([])
    .describe('How many VMs to hold from each time on.'),
  autoscale: z
    .strictObject({ deadline: positiveDuration, every: positiveDuration.prefault('1 min') })
    .optional()
    .describe('Rent only as many VMs as the deadline needs, judged at each interval.'),
  market: z.enum(['on-demand', 'spot']).default('on-demand').describe('Spot VMs are lost at random.'),
  spot: z
    .strictObject({
      meanLifetime: positiveDuration.describe('Mean of the exponential time until a VM is taken back.'),
      replace: z.boolean().default(true).describe('Rent a new VM for each one lost.'),
    })
    .optional()
    .describe('What it means to be on the spot market.'),
});

export type SiteSpec = z.output<typeof onPremise>;
export type OffPremiseSpec = z.output<typeof offPremise>;
export type TaskKind = 'map' | 'reduce';

/** How many tasks of a kind one VM of the site can run at once. */
export function slotsPerVm(site: SiteSpec, kind: TaskKind): number {
  return typeof site.slots === 'number' ? site.slots : site.slots[kind];
}

/** The master takes containers from a shared pool only: none at all if on-premise has two pools. */
export function masterSlotsAt(site: SiteSpec, masterSlots: number): number {
  return typeof site.slots === 'number' ? masterSlots : 0;
}

/** The most off-premise VMs that are ever held at once. */
export function fleetSize(site: OffPremiseSpec): number {
  return site.schedule.reduce((most, step) => Math.max(most, step.vms), site.vms);
}
