import { least, sum } from 'd3-array';
import { InputError } from './errors.ts';
import type { PerDirection } from './scenario/fields.ts';
import type { Prices } from './scenario/prices.ts';
import type { Scenario } from './scenario/schema.ts';
import { fleetSize } from './scenario/sites.ts';
import { writeQuantity } from './units.ts';

const HOUR = 3600;
const MONTH = 730 * HOUR;
const GB = 1e9;

/** What a run used that can be billed. Every run's result is one. */
export interface Usage {
  makespanSeconds: number;
  leases: readonly { startSeconds: number; endSeconds: number }[];
  linkBytesByDirection: PerDirection;
  offPremiseByteSeconds: number;
}

/** The five items add up to `total`. The cluster that you own is free. */
export interface Bill {
  currency: string;
  total: number;
  vms: number;
  link: number;
  egressUp: number;
  egressDown: number;
  storage: number;
  billedVmSeconds: number;
}

/** The prices that apply to one set-up: those of its market and its link tier. */
export interface Tariff extends Omit<Prices, 'spotVmPerHour' | 'links'> {
  link: { perHour: number; fixed: number };
}

const FREE_LINK = { perHour: 0, fixed: 0 };

/** Null for a scenario without prices. A set-up that the prices do not cover is refused. */
export function tariffOf({ prices, offPremise, link }: Scenario): Tariff | null {
  if (prices === undefined) return null;
  const { spotVmPerHour, links, ...common } = prices;
  if (link === undefined || fleetSize(offPremise) === 0) return { ...common, link: FREE_LINK };
  const vmPerHour = offPremise.market === 'spot' ? spotVmPerHour : prices.vmPerHour;
  if (vmPerHour === undefined) {
    throw new InputError('prices.spotVmPerHour: is needed, since offPremise.market is spot');
  }
  return { ...common, vmPerHour, link: tierFor(Math.max(link.bandwidth.up, link.bandwidth.down), links) };
}

function tierFor(bandwidth: number, tiers: Prices['links']): Tariff['link'] {
  if (tiers.length === 0) return FREE_LINK;
  const wideEnough = tiers.filter((tier) => tier.bandwidth >= bandwidth);
  const tier = least(wideEnough, (candidate) => candidate.bandwidth);
  if (tier) return tier;
  throw new InputError(
    `prices.links: no tier carries ${writeQuantity(bandwidth, 'rate')}: add one that does`,
  );
}

/** Never falls when any part of the usage grows, which the planner's pruning relies on. */
export function bill(tariff: Tariff, usage: Usage): Bill {
  const billedVmSeconds = sum(usage.leases, (lease) =>
    billedSeconds(lease.endSeconds - lease.startSeconds, tariff),
  );
  const items = {
    vms: (tariff.vmPerHour * billedVmSeconds) / HOUR,
    link: tariff.link.fixed + (tariff.link.perHour * usage.makespanSeconds) / HOUR,
    egressUp: (tariff.egressPerGB.up * usage.linkBytesByDirection.up) / GB,
    egressDown: (tariff.egressPerGB.down * usage.linkBytesByDirection.down) / GB,
    storage: (tariff.storagePerGBMonth * usage.offPremiseByteSeconds) / GB / MONTH,
  };
  return { currency: tariff.currency, total: sum(Object.values(items)), ...items, billedVmSeconds };
}

function billedSeconds(held: number, { billingStep, billingMinimum }: Tariff): number {
  const due = Math.max(held, billingMinimum);
  // An hour that rounding in the clock made a nanosecond too long is still one hour.
  return billingStep === 0 ? due : Math.ceil((due / billingStep) * (1 - 1e-12)) * billingStep;
}

/** The bill for a run of the scenario, or null if it has no prices. */
export function costOf(scenario: Scenario, usage: Usage): Bill | null {
  const tariff = tariffOf(scenario);
  return tariff && bill(tariff, usage);
}
