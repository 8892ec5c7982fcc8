import { sum } from 'd3-array';
import { LIMITS } from '../model/scenario/limits.ts';
import { flowLimit } from '../model/scenario/link.ts';
import type { Scenario } from '../model/scenario/schema.ts';
import { fleetSize } from '../model/scenario/sites.ts';
import { autoscale } from './cluster/autoscale.ts';
import { Cluster } from './cluster/cluster.ts';
import { Fleet } from './cluster/fleet.ts';
import { OFF_PREMISE, ON_PREMISE, type Site, type Vm } from './cluster/vm.ts';
import type { Observer } from './events.ts';
import type { Dataset } from './hdfs/dataset.ts';
import { NameNode } from './hdfs/name-node.ts';
import type { Job } from './job/job.ts';
import type { Master } from './job/master.ts';
import { Kernel, Stall } from './kernel.ts';
import { LinkMeter } from './link-meter.ts';
import { Network, type Topology } from './network/network.ts';
import { type Cause, type ClusterResult, noAttempts, type RunFailure } from './result.ts';
import { Scheduler } from './scheduler/scheduler.ts';
import { Traffic, type Transfer } from './traffic.ts';
import { WeakLink } from './weak-link.ts';

/** What HDFS and the scheduler are built on. */
export type Substrate = Pick<World, 'scenario' | 'kernel' | 'cluster' | 'traffic' | 'observe' | 'fail'>;

/** The hybrid cluster of one run, wired together and ready for jobs. */
export class World {
  readonly kernel: Kernel;
  readonly traffic: Traffic;
  readonly cluster: Cluster;
  readonly fleet: Fleet;
  readonly nameNode: NameNode;
  readonly scheduler: Scheduler;
  readonly jobs = new Set<Job>();
  readonly onPremiseMasters = new Set<Master>();
  readonly tally = {
    attempts: noAttempts(),
    /** The compute of the attempts that succeeded, at speed 1. */
    computedSeconds: 0,
  };
  private readonly link: WeakLink | undefined;
  private readonly meter: LinkMeter | undefined;
  private drought = { succeeded: 0, losses: 0 };
  private failure: RunFailure | null = null;

  constructor(
    readonly scenario: Scenario,
    readonly observe: Observer | undefined,
  ) {
    const network = new Network<Transfer>(topologyOf(scenario), (transfer) => this.traffic.finish(transfer));
    this.meter = observe && new LinkMeter(network, () => this.traffic.crossedSoFar(), observe);
    this.kernel = new Kernel(this.meter ?? network);
    this.traffic = new Traffic(this.kernel, network, observe);
    this.link = scenario.link && new WeakLink(scenario.link, scenario.seed, this.kernel, network, observe);
    this.cluster = new Cluster(scenario, this.kernel, observe);
    this.nameNode = new NameNode(this);
    this.scheduler = new Scheduler(this);
    this.fleet = new Fleet(scenario, this.kernel, this.cluster, (vm, done) =>
      this.nameNode.evacuate(vm, done),
    );
    this.cluster.listeners.push({
      opened: (vm) => {
        this.scheduler.hostChanged(vm);
        this.nameNode.hostOpened();
      },
      closed: (vm) => this.scheduler.hostChanged(vm),
      departed: (vm, crashed) => this.cutOff(vm, crashed),
    });
    this.startVms();
    for (const { at, site, vms } of scenario.faults.vmLosses) {
      this.kernel.at(at, () => this.loseVms(site === 'onPremise' ? ON_PREMISE : OFF_PREMISE, vms));
    }
  }

  fail(reason: RunFailure['reason'], message: string): void {
    this.failure ??= { reason, message };
    this.kernel.stop();
  }

  /** Calls `action` when jobs may read the input: at once, unless it is to migrate upfront. */
  whenReady(input: Dataset, action: () => void): void {
    const upfront = this.scenario.hdfs.migration === 'upfront';
    this.nameNode.when(() => !upfront || input.migrated || this.fleet.isEmpty, action);
  }

  /** Runs until the kernel is stopped, and closes the accounts. */
  run(): ClusterResult {
    try {
      this.kernel.run(
        () => [...this.jobs].map((job) => job.whatWaits()).join('; ') || 'no job was submitted',
      );
    } catch (error) {
      // With all its VMs a cluster always gets on, so only a shrunken one has an excuse.
      if (!(error instanceof Stall && this.cluster.hasShrunk)) throw error;
      this.fail('cluster-lost', `The VMs that are left cannot finish the work. ${error.message}`);
    }
    for (const job of this.jobs) job.stop('lost');
    this.traffic.cancelAll();
    this.meter?.read();
    return this.result();
  }

  private startVms(): void {
    const { onPremise, offPremise } = this.scenario;
    for (let id = 0; id < onPremise.vms; id++) this.cluster.open(this.cluster.create(id, ON_PREMISE));
    if (offPremise.autoscale) autoscale(this, offPremise.autoscale.deadline, offPremise.autoscale.every);
    else this.fleet.resize(offPremise.vms);
    for (const { at, vms } of offPremise.schedule) this.kernel.at(at, () => this.fleet.resize(vms));
  }

  private loseVms(site: Site, count: number): void {
    for (const vm of this.cluster.hosts[site].toSorted((a, b) => b.id - a.id).slice(0, count)) {
      if (site === ON_PREMISE) this.cluster.remove(vm, 'lost');
      else this.fleet.end(vm, 'lost');
    }
  }

  /** The VM's own tasks stop, and its replicas go, before other tasks look for a way round it. */
  private cutOff(vm: Vm, crashed: boolean): void {
    if (crashed) this.countLoss();
    if (crashed) this.scheduler.hostCrashed(vm);
    this.nameNode.hostDeparted(vm, crashed);
    if (this.failure === null) this.traffic.breakAt(vm);
  }

  /** Spot VMs are replaced for ever, so work that none of them lives to finish would never end. */
  private countLoss(): void {
    const { succeeded } = this.tally.attempts;
    if (succeeded > this.drought.succeeded) this.drought = { succeeded, losses: 0 };
    if (++this.drought.losses < LIMITS.lossesWithoutProgress + fleetSize(this.scenario.offPremise)) return;
    this.fail('cluster-lost', `${this.drought.losses} VMs were lost, and no task finished meanwhile`);
  }

  private result(): ClusterResult {
    const { traffic, link, nameNode } = this;
    const crossed = traffic.crossedSoFar();
    const [up, down] = crossed.map((bytes) => sum(Object.values(bytes)));
    const causedBy = (cause: Cause): number => Math.round(sum(crossed, (bytes) => bytes[cause]));
    const slotUse = (site: Site): number =>
      this.cluster.slots[site].shareOf(this.scheduler.busySlots[site].integral());
    return {
      failure: this.failure,
      makespanSeconds: this.kernel.now,
      linkBytes: {
        migration: causedBy('migration'),
        input: causedBy('input'),
        shuffle: causedBy('shuffle'),
        output: causedBy('output'),
        repair: causedBy('repair'),
        staging: causedBy('staging'),
      },
      linkBytesByDirection: { up: Math.round(up), down: Math.round(down) },
      linkUtilisation: {
        up: link?.capacity.up.shareOf(up) ?? 0,
        down: link?.capacity.down.shareOf(down) ?? 0,
      },
      slotUtilisation: { onPremise: slotUse(ON_PREMISE), offPremise: slotUse(OFF_PREMISE) },
      attempts: this.tally.attempts,
      flows: traffic.flows,
      leases: this.fleet.leasesUntilNow(),
      offPremiseByteSeconds: Math.max(0, nameNode.offPremiseBytes.integral()),
    };
  }
}

function topologyOf({ onPremise, offPremise, link }: Scenario): Topology {
  const nodes = (length: number, site: Site, nic: number): Topology['nodes'] =>
    Array.from({ length }, () => ({ site, nic }));
  return {
    nodes: nodes(onPremise.vms, ON_PREMISE, onPremise.nic).concat(
      nodes(fleetSize(offPremise), OFF_PREMISE, offPremise.nic),
    ),
    link: link
      ? { ...link.bandwidth, latency: link.latency, flowLimit: flowLimit(link) }
      : { up: 0, down: 0, latency: 0, flowLimit: Infinity },
    halfDuplex: link?.duplex === 'half',
  };
}
