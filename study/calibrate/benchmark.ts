// The synthetic benchmark of section 4.2, run in the simulator.
import { greatest, mean, sum } from 'd3-array';
import { linkRates } from '../../model/closed-form/assumptions.ts';
import { meanOf } from '../../model/distribution.ts';
import type { Point } from '../../model/regression.ts';
import type { Scenario } from '../../model/scenario/schema.ts';
import { fleetSize, type SiteSpec, slotsPerVm } from '../../model/scenario/sites.ts';
import type { JobSpec } from '../../model/scenario/workload.ts';
import { taskSlots } from '../../model/task-slots.ts';
import { type PlannedJob, planJobs } from '../../model/workload/plan.ts';
import type { Observer } from '../../sim/events.ts';
import type { RunResult } from '../../sim/result.ts';
import { simulate } from '../../sim/simulate.ts';

export type Transfer = 'shuffle' | 'write';

/** One point for each reducer, in one list for each job of the benchmark. */
export type Measurements = Point[][];

/** As shares of the workload's largest size per reducer, so that no estimate is an extrapolation. */
const SIZES = { linear: [0, 1 / 2, 1], piecewise: [0, 1 / 64, 1 / 16, 1 / 4, 1 / 2, 1, 2] };
/** For a workload that has no bytes of a kind. */
const DEFAULT_BYTES = 64e6;
/** The paper's 10 GB, in blocks of the usual size. */
const MIGRATED_BLOCKS = 80;
/** A cluster on which reducers × VMs is above this is measured on a scale model. */
const MOST_FETCHES = 600;

/** Runs one wave of reducers at each size, and times the given transfer in each reducer. */
export function measureTransfer(scenario: Scenario, transfer: Transfer): Measurements {
  const cluster = steadyCluster(scenario);
  const totalOf = (job: PlannedJob): number => (transfer === 'shuffle' ? job.shuffleBytes : job.outputBytes);
  const tasksOf = (job: PlannedJob): number => job.spec.reduce?.tasks ?? job.maps;
  const jobs = [...planJobs(scenario)];
  const heaviest = greatest(jobs, totalOf)!;
  const largest = Math.max(...new Set(jobs.map((job) => totalOf(job) / tasksOf(job)))) || DEFAULT_BYTES;
  const hasReducers = heaviest.spec.reduce && sum(taskSlots(cluster, 'reduce')) > 0;
  const host = hasReducers ? cluster : withMapSlotsForReducers(cluster);
  const wave = Math.min(tasksOf(heaviest), sum(taskSlots(host, 'reduce')));
  const { model, share } = scaleModel(host, wave, transfer);
  const reducers = Math.max(1, Math.round(wave * share));
  const maps = Math.min(Math.ceil(heaviest.maps * share), sum(taskSlots(model, 'map')));
  const sizes = SIZES[scenario.calibration.regression].map((part) => part * largest);
  const benchmark = sizes.map((size): JobSpec => ({
    ...mapOnly(transfer === 'shuffle' ? maps : 1, 0),
    reduce: { tasks: reducers, time: 0, skew: 0 },
    [transfer === 'shuffle' ? 'shuffle' : 'output']: size * reducers,
    outputReplication: heaviest.spec.outputReplication,
  }));

  const measurements: Measurements = sizes.map(() => []);
  run(model, 0, benchmark, (event) => {
    if (event.type !== 'task' || event.kind !== 'reduce' || event.outcome !== 'succeeded') return;
    const time =
      transfer === 'shuffle'
        ? event.sortStartSeconds! - event.readStartSeconds!
        : event.endSeconds - event.writeStartSeconds!;
    measurements[event.job].push({ size: sizes[event.job], time });
  });
  return measurements;
}

/**
 * Migrates an input, and runs the workload's mean map on each block when about half of them have moved.
 * Alpha is what the reads that finish a record across the link add to those maps.
 */
export function measureMigration(scenario: Scenario): { stretch: number; rebalanceBandwidth: number } {
  const cluster = steadyCluster(scenario);
  const { onPremise, offPremise, hdfs, runtime, workload, link } = cluster;
  if (offPremise.vms === 0) return { stretch: 1, rebalanceBandwidth: onPremise.nic };
  // Several rounds for every stream, or the wait for the first round would be all that is measured.
  const rounds = Math.min(4 * runtime.replicationStreams * onPremise.vms, workload.input / hdfs.blockSize);
  const blocks = Math.max(MIGRATED_BLOCKS, Math.ceil(rounds));
  const input = blocks * hdfs.blockSize;
  const shortest = input / Math.min(linkRates(link!).up, hdfs.migrationBandwidth ?? Infinity);
  const mapSeconds = mean(
    workload.jobs,
    ({ map }) => meanOf(map.time) + hdfs.blockSize / (map.rate ?? Infinity),
  )!;
  const stretched = { ...mapOnly(MIGRATED_BLOCKS, mapSeconds), portion: MIGRATED_BLOCKS / blocks };
  const untilMigrated = mapOnly(
    1,
    1e3 * (shortest + input / Math.min(onPremise.nic, offPremise.nic) + blocks),
  );

  let [busy, acrossLink] = [0, 0];
  const { migration, makespanSeconds } = run(
    cluster,
    input,
    [mapOnly(1, shortest / 2), ...(runtime.boundaryRead > 0 ? [stretched] : []), untilMigrated],
    (event) => {
      if (event.type === 'task' && event.inputBytes > 0) busy += event.endSeconds - event.grantSeconds;
      if (event.type !== 'transfer' || !event.boundary) return;
      const crosses = event.path[0] < onPremise.vms !== event.path[1] < onPremise.vms;
      if (crosses) acrossLink += event.endSeconds - event.startSeconds;
    },
  );
  return {
    stretch: busy > acrossLink ? busy / (busy - acrossLink) : 1,
    rebalanceBandwidth: (migration.migratedBlocks * hdfs.blockSize) / (migration.seconds ?? makespanSeconds),
  };
}

/** Maps that read nothing and take a fixed time. */
function mapOnly(tasks: number, time: number): JobSpec {
  return {
    name: 'calibration',
    reads: 'input',
    portion: 0,
    map: { tasks, time, skew: 0 },
    shuffle: 0,
    output: 0,
  };
}

function run(cluster: Scenario, input: number, jobs: JobSpec[], observer: Observer): RunResult {
  return simulate({ ...cluster, workload: { input, iterations: 1, before: [], jobs, after: [] } }, observer);
}

/**
 * The scenario's cluster as the paper assumes it, with all its VMs, at full health, with one seed. Reducers
 * start after the last map, so that the maps hide none of the shuffle.
 */
function steadyCluster(scenario: Scenario): Scenario {
  const { onPremise, offPremise, link, hdfs, runtime } = scenario;
  const even = { speed: 1, speedSpread: 0 };
  const fleet = { vms: fleetSize(offPremise), bootTime: 0, schedule: [], autoscale: undefined };
  const steadyLink = link && { ...link, schedule: [], outages: [], noise: undefined };
  return {
    ...scenario,
    onPremise: { ...onPremise, ...even },
    offPremise: { ...offPremise, ...even, ...fleet, market: 'on-demand' },
    link: steadyLink,
    hdfs: { ...hdfs, migration: 'async' },
    scheduler: { ...scenario.scheduler, locality: 'enforced' },
    runtime: { ...runtime, slowstart: 1, speculation: false, jobFiles: 0 },
    faults: { taskFailures: 0, vmLosses: [] },
    seed: 1,
  };
}

/** A map-only job writes from its map slots, and the on-premise site alone may have no others. */
function withMapSlotsForReducers(cluster: Scenario): Scenario {
  const adapt = <Site extends SiteSpec>(site: Site): Site =>
    typeof site.slots === 'number'
      ? site
      : { ...site, slots: { map: site.slots.map, reduce: site.slots.map } };
  return { ...cluster, onPremise: adapt(cluster.onPremise), offPremise: adapt(cluster.offPremise) };
}

/**
 * A cluster with `share` of the reduce slots, whose link has shrunk with the traffic that crosses it. Each
 * reducer then gets the bandwidth that it would on the whole cluster, for a small part of the events.
 */
function scaleModel(cluster: Scenario, wave: number, transfer: Transfer): { model: Scenario; share: number } {
  const { onPremise, offPremise, link, hdfs } = cluster;
  const fewest = hdfs.replication + 1;
  const needed = Math.min(Math.sqrt((wave * (onPremise.vms + offPremise.vms)) / MOST_FETCHES), wave / 4);
  // Where replicas go depends on the ratio of the sites, so for writes neither may reach its floor.
  const evenly = Math.min(onPremise.vms, offPremise.vms || Infinity) / fewest;
  const factor = transfer === 'write' ? Math.min(needed, evenly) : needed;
  if (factor <= 1) return { model: cluster, share: 1 };
  const shrink = <Site extends SiteSpec>(site: Site): Site => ({
    ...site,
    vms: Math.min(site.vms, Math.max(fewest, Math.round(site.vms / factor))),
  });
  const small = { ...cluster, onPremise: shrink(onPremise), offPremise: shrink(offPremise) };
  const share = sum(taskSlots(small, 'reduce')) / sum(taskSlots(cluster, 'reduce'));
  if (offPremise.vms === 0) return { model: small, share };

  const linkShare = transfer === 'write' ? share : (share * crossingShare(small)) / crossingShare(cluster);
  const { up, down } = linkRates(link!);
  const bandwidth = { up: up * linkShare, down: down * linkShare };
  return { model: { ...small, link: { ...link!, bandwidth, background: { up: 0, down: 0 } } }, share };
}

/** Of a shuffle among all slots, the part that crosses the link in its busier direction. */
function crossingShare({ onPremise, offPremise }: Scenario): number {
  const [maps, reducers] = (['map', 'reduce'] as const).map((kind) => {
    const [on, off] = [onPremise, offPremise].map((site) => site.vms * slotsPerVm(site, kind));
    return on / (on + off);
  });
  return Math.max(maps * (1 - reducers), reducers * (1 - maps)) || 1;
}
