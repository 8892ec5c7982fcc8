import { cross } from 'd3-array';
import { LEAN_FLAGS, STOCK_FLAGS } from '../cluster/java.ts';
import { plainQueue, smallPacketsFirst } from '../cluster/queues.ts';
import type { ClusterSpec, Properties } from '../cluster/settings.ts';
import type { Trial } from './measure.ts';
import {
  calibrationName,
  CLUSTER,
  EVENTS,
  inHalf,
  LINK_MBPS,
  LOSS_TIMEOUT_SECONDS,
  nameOf,
  OFF_PREMISE_VMS,
  PLAIN_LINK,
  profileName,
  type Configuration,
} from './plan.ts';
import {
  BLOCK_BYTES,
  boundaryReads,
  calibrationSeries,
  emptyJob,
  WORKLOADS,
  type Workload,
  type WorkloadName,
} from './workloads.ts';

export const ON_PREMISE: ClusterSpec = {
  ...CLUSTER,
  offPremiseVms: 0,
  linkMbps: CLUSTER.nicMbps,
  linkQueueing: smallPacketsFirst,
  blockBytes: BLOCK_BYTES,
  javaFlags: LEAN_FLAGS,
};

/** Two iterations are the fewest that show the gap between jobs. */
const PROFILED_ITERATIONS = 2;

const STOCK_SETTINGS: Properties = {
  'yarn.resourcemanager.scheduler.class':
    'org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.CapacityScheduler',
  'yarn.scheduler.capacity.root.queues': 'jobs',
  'yarn.scheduler.capacity.root.jobs.capacity': 100,
  // The default tenth of so small a cluster would hold each master back until the last has gone.
  'yarn.scheduler.capacity.maximum-am-resource-percent': 0.5,
  'mapreduce.job.am.strict-locality': '',
  'mapreduce.jobhistory.jhist.format': 'json',
};

/** A block with one replica stays where it is when a rack joins. */
const UNMIGRATED = { offPremiseVms: 1, linkMbps: 200, overrides: { 'dfs.replication': 1 } };

const QUICK_DETECTION: Properties = {
  'yarn.nm.liveness-monitor.expiry-interval-ms': LOSS_TIMEOUT_SECONDS.nodeManager * 1000,
  // The NameNode waits for twice this interval, plus ten heartbeats of 3 s.
  'dfs.namenode.heartbeat.recheck-interval': ((LOSS_TIMEOUT_SECONDS.dataNode - 30) / 2) * 1000,
};

function trial(workload: Workload, cluster: Partial<ClusterSpec>, iterations = workload.iterations): Trial {
  return {
    cluster: { ...ON_PREMISE, ...cluster },
    load: workload.load,
    work: (hadoop) => workload.run(hadoop, iterations),
  };
}

function hybrid(configuration: Configuration): [string, Trial] {
  const { workload, offPremiseVms, linkMbps, event, plainLink } = configuration;
  const linkQueueing = plainLink ? plainQueue : smallPacketsFirst;
  const overrides = event?.kind === 'vm-loss' ? QUICK_DETECTION : {};
  const quiet = trial(WORKLOADS[workload], { offPremiseVms, linkMbps, linkQueueing, overrides });
  const befalls: Trial['event'] = event && {
    afterSeconds: event.atSeconds,
    strike: (testbed) =>
      event.kind === 'vm-loss'
        ? testbed.lose(`off${offPremiseVms}`)
        : testbed.network.shapeLink(event.linkMbps),
  };
  return [nameOf(configuration), { ...quiet, event: befalls }];
}

/** Every trial by name, in the groups that are run together. */
export const GROUPS: Record<string, [string, Trial][]> = {
  profiles: Object.entries(WORKLOADS).map(([name, workload]) => [
    profileName(name as WorkloadName),
    trial(workload, {}, PROFILED_ITERATIONS),
  ]),
  preset: [
    ['overheads', trial(emptyJob, { javaFlags: STOCK_FLAGS, overrides: STOCK_SETTINGS }, 5)],
    ['boundary-reads', { ...trial(boundaryReads, UNMIGRATED), jobless: true }],
  ],
  development: inHalf('development').map(hybrid),
  events: EVENTS.map(hybrid),
  'plain-link': PLAIN_LINK.map(hybrid),
  calibration: cross(OFF_PREMISE_VMS, LINK_MBPS).map(([offPremiseVms, linkMbps]) => [
    calibrationName(offPremiseVms, linkMbps),
    trial(calibrationSeries, { offPremiseVms, linkMbps }),
  ]),
  frozen: inHalf('frozen').map(hybrid),
};

export const TRIALS = new Map(Object.values(GROUPS).flat());
