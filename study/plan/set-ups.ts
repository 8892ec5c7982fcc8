import { max, range, sort } from 'd3-array';
import { InputError } from '../../model/errors.ts';
import { formatCount, formatRate } from '../../model/format.ts';
import type { Scenario, ScenarioDocument } from '../../model/scenario/schema.ts';
import { LIMITS } from '../../model/scenario/limits.ts';
import { fleetSize, slotsPerVm } from '../../model/scenario/sites.ts';
import { parseQuantity, writeQuantity } from '../../model/units.ts';
import { planJobs } from '../../model/workload/plan.ts';
import { Grid, type Vary } from '../sweep/grid.ts';
import type { Coordinates } from '../sweep/result.ts';
import { Candidate, type Goal } from './candidate.ts';

const MOST_SET_UPS = 10_000;
/** As shares of the largest fleet that is worth trying. */
const FLEET_SHARES = [1 / 16, 1 / 8, 1 / 4, 3 / 8, 1 / 2, 3 / 4, 1];
const MOST_PER_OWN_VM = 16;
/** Without migration, enforced locality would leave the rented VMs no map to run. */
const STRATEGIES = ['async enforced', 'upfront enforced', 'none preferred'];

/** Every set-up to weigh, with "do not burst" first, so that it wins any tie. */
export function listSetUps(
  document: ScenarioDocument,
  scenario: Scenario,
  vary: Vary,
  goal: Goal,
): { grid: Grid; candidates: Candidate[] } {
  const given = new Grid(document, vary);
  const byDefault = given.axes.length === 0;
  const grid = byDefault ? new Grid(document, { ...defaultAxes(scenario), ...vary }) : given;
  if (grid.size > MOST_SET_UPS) {
    const [asked, limit] = [grid.size, MOST_SET_UPS].map(formatCount);
    throw new InputError(`vary: makes ${asked} set-ups, and the limit is ${limit}`);
  }
  const onPremise = new Map<string, Candidate>();
  const bursting: Candidate[] = [];
  for (const point of range(grid.size)) {
    const { offPremise, prices } = grid.scenario(point);
    if (prices === undefined) throw noPrices();
    const [coordinates, atHome] = [grid.coordinates(point), grid.onPremiseCoordinates(point)];
    const key = JSON.stringify(atHome.labels);
    if (!onPremise.has(key)) onPremise.set(key, new Candidate(atHome, grid.variant(point, true), goal));
    const bursts = fleetSize(offPremise) > 0 || grid.draws.some(({ path }) => path === 'offPremise.vms');
    if (bursts && (!byDefault || isUsualStrategy(coordinates, scenario))) {
      bursting.push(new Candidate(coordinates, grid.variant(point), goal));
    }
  }
  return { grid, candidates: [...onPremise.values(), ...bursting] };
}

function defaultAxes(scenario: Scenario): Vary {
  const { prices, offPremise, link } = scenario;
  if (prices === undefined) throw noPrices();
  if (link === undefined && prices.links.length === 0) {
    throw new InputError(
      'link: is needed to weigh bursting: add link: { bandwidth: 100 Mbps }, or prices.links',
    );
  }
  const tiers = usefulTiers(scenario);
  const offersSpot = offPremise.spot !== undefined && prices.spotVmPerHour !== undefined;
  return {
    'offPremise.vms': fleetSizes(scenario),
    ...(tiers.length > 0 && { 'link.bandwidth': tiers.map(writeRate) }),
    'hdfs.migration': ['async', 'upfront', 'none'],
    'scheduler.locality': ['enforced', 'preferred'],
    ...(offersSpot && { 'offPremise.market': ['on-demand', 'spot'] }),
  };
}

/** Up to the fleet that runs the widest job in one wave, and with the scenario's own among them. */
function fleetSizes(scenario: Scenario): number[] {
  const { onPremise, offPremise } = scenario;
  const vmsFor = (tasks: number, kind: 'map' | 'reduce'): number =>
    tasks / (slotsPerVm(offPremise, kind) || Infinity);
  const oneWave = max(planJobs(scenario), ({ maps, spec }) =>
    Math.max(vmsFor(maps, 'map'), vmsFor(spec.reduce?.tasks ?? 0, 'reduce')),
  )!;
  const most = Math.max(
    Math.min(oneWave, MOST_PER_OWN_VM * onPremise.vms, LIMITS.vmsPerSite),
    offPremise.vms,
    1,
  );
  const sizes = [...FLEET_SHARES.map((share) => Math.ceil(share * most)), offPremise.vms];
  return sort(sizes.filter((vms) => vms > 0));
}

/** Tiers beyond the first that outruns all on-premise NICs together could carry no more than it does. */
function usefulTiers({ prices, onPremise, link }: Scenario): number[] {
  const tiers = sort(prices!.links.map(({ bandwidth }) => bandwidth));
  const shared = Math.max(link?.background.up ?? 0, link?.background.down ?? 0);
  const enough = tiers.find((tier) => tier - shared >= onPremise.vms * onPremise.nic) ?? Infinity;
  return tiers.filter((tier) => tier > shared && tier <= enough);
}

/** In bits, as links are sold, unless that would round it. */
function writeRate(rate: number): string {
  const short = formatRate(rate);
  return (parseQuantity(short, 'rate') === rate ? short : writeQuantity(rate, 'rate')).replace(' ', '');
}

function isUsualStrategy({ labels }: Coordinates, { hdfs, scheduler }: Scenario): boolean {
  const strategy = `${labels['hdfs.migration']} ${labels['scheduler.locality']}`;
  return STRATEGIES.includes(strategy) || strategy === `${hdfs.migration} ${scheduler.locality}`;
}

function noPrices(): InputError {
  return new InputError(
    "prices: are needed to plan, and no price list is built in. Add your provider's to the scenario:\n" +
      '  prices: { vmPerHour: 0.2, egressPerGB: { down: 0.09 } }\n' +
      'or try one with --set prices.vmPerHour=0.2',
  );
}
