// What a job can take under the worst placement and the worst greedy schedule. Leave out each instant at which
// one of its transfers crosses a full NIC or link; in the time that is left, Graham's argument applies.
import { masterHeartbeat } from '../../scenario/runtime.ts';
import type { DrawnJob } from '../../workload/draw.ts';
import { reducerCompute } from '../characterise.ts';
import { atWorstWithout, type Cluster, type Slots } from './cluster.ts';
import type { Pipelines, Source } from './data.ts';
import { computeOf, greedy, type Tasks } from './greedy.ts';
import { fetches, NO_LOAD, reads, writes } from './loads.ts';

export interface SlowestPhase {
  /** Without the migration's interference. */
  seconds: number;
  /** The part of it that is spent at a full NIC or link. */
  networkSeconds: number;
}

/** The maps of one job, from the master's first request to the end of the last. */
export class SlowestMaps {
  /** The most reducers that run beside the maps. */
  private readonly early: number;
  private readonly compute: Omit<Tasks, 'fixed' | 'slowest'>;

  constructor(
    private readonly cluster: Cluster,
    private readonly job: DrawnJob,
    private readonly pipelines: Pipelines,
  ) {
    this.early = startsEarly(cluster, job) ? Math.min(job.reducers, cluster.all.reduce.count) : 0;
    this.compute = computeOf(job.mapSeconds);
  }

  /** Whether early reducers can fill the on-premise slots, be preempted, and fetch their input again. */
  get mayPreempt(): boolean {
    return (
      this.heldOnPremise > 0 &&
      this.heldOnPremise + this.cluster.masterSlots >= this.cluster.onPremise.map.count
    );
  }

  /** The longest that maps can wait while none runs: declined offers, reducers' grants and a preemption. */
  get longestPause(): number {
    const { vms, slotsPerVm, scenario } = this.cluster;
    return (vms + Math.min(slotsPerVm, this.early) + 3) * scenario.runtime.heartbeat;
  }

  /** `shuffleDelay` is what early reducers' fetches can add, out of the time that is charged to the shuffle. */
  phase(source: Source, mayRunOffPremise: boolean): SlowestPhase & { shuffleDelay: number } {
    const { cluster, job, early } = this;
    const { taskStartup, parallelCopies } = cluster.scenario.runtime;
    const { withinSite, across } = reads(cluster, job, source, mayRunOffPremise);
    const write = job.reducers === 0 ? writes(cluster, job, this.pipelines, cluster.all.map) : NO_LOAD;
    const fixed = longestTurnover(cluster) + taskStartup + across.own + write.own;
    const { slowest } = mayRunOffPremise ? cluster.all.map : cluster.onPremise.map;
    const tasks = { ...this.compute, fixed, slowest };
    const networkSeconds = withinSite + across.shared + write.shared;
    // A read gets at least an equal share beside each fetch. A reducer has one fetch at a time from each VM.
    const rivalsOnNic = Math.max(early, Math.min(early, cluster.slotsPerVm) * parallelCopies);
    const shuffleDelay = withinSite * rivalsOnNic + across.shared * early * parallelCopies;

    const inParallel = this.inParallel(tasks, source);
    const oneByOne = tasks.count * (this.longestPause + fixed) + tasks.total / slowest + shuffleDelay;
    if (inParallel <= oneByOne) return { seconds: inParallel + networkSeconds, networkSeconds, shuffleDelay };
    return {
      seconds: oneByOne + networkSeconds,
      networkSeconds: networkSeconds + shuffleDelay,
      shuffleDelay: 0,
    };
  }

  private get heldOnPremise(): number {
    return typeof this.cluster.scenario.onPremise.slots === 'number' ? this.early : 0;
  }

  /** While the map that ends last is waiting, each of these sets of slots is at work. The best one counts. */
  private inParallel(tasks: Tasks, source: Source): number {
    const { cluster, job, early, heldOnPremise } = this;
    const { scenario, masterSlots, vms, hybrid } = cluster;
    const { onPremise, offPremise, scheduler, runtime } = scenario;
    const hasInput = job.inputBytes > 0;
    const patience = (atSite: boolean): number => (atSite ? Math.min(vms, runtime.localityDelay) : vms);
    const on = (slots: Slots, held: number, declines: number): number =>
      this.greedyMaps(tasks, atWorstWithout(slots, masterSlots + held), declines);

    const home = cluster.onPremise.map;
    const count = (home.count / onPremise.vms) * source.copies;
    const holders = source.copies === onPremise.vms ? home : { ...home, count, power: count * home.slowest };
    const times = [
      on(holders, heldOnPremise, 0),
      on(home, heldOnPremise, hasInput ? patience(source.copies > 0) : 0),
    ];
    const atBothSites = !hybrid || (source.offPremise === 'all' && source.copies > 0);
    if (hasInput && !atBothSites && scheduler.locality === 'enforced') return Math.min(...times);

    const allLocal = !hasInput || (!hybrid && source.copies === vms);
    const declines = allLocal ? 0 : patience(atBothSites);
    const shared = (hybrid ? [onPremise, offPremise] : [onPremise]).map(
      (site) => typeof site.slots === 'number',
    );
    times.push(on(cluster.all.map, shared.includes(true) ? early : 0, declines));
    if (early > 0 && !shared.includes(false)) {
      // Reducers pass the ramp-up limit only once there is a slot for each map, which then waits for offers alone.
      const slots = cluster.all.map.count - masterSlots;
      const lastOffers =
        cluster.slotsPerVm + (declines > 0 ? Math.min(tasks.count, slots) * (declines + 1) : 0);
      const held = Math.floor(runtime.reduceRampUp * slots);
      times.push(on(cluster.all.map, held, declines) + lastOffers * runtime.heartbeat);
    }
    return Math.min(...times);
  }

  /** `declines` is the most offers that delay scheduling turns down before each grant. */
  private greedyMaps(tasks: Tasks, slots: Slots, declines: number): number {
    const { slotsPerVm, scenario } = this.cluster;
    const { heartbeat } = scenario.runtime;
    if (declines === 0 || heartbeat === 0) {
      return Math.min(slotsPerVm, tasks.count + this.early) * heartbeat + greedy(tasks, slots);
    }
    // A free slot waits a heartbeat at most for its VM's next offer.
    const offers = tasks.count * (declines + 1) + this.early;
    return heartbeat + greedy(tasks, slots, offers * slotsPerVm * heartbeat);
  }
}

/** From the end of the last map to the end of the last reducer. */
export function slowestReducers(
  cluster: Cluster,
  job: DrawnJob,
  pipelines: Pipelines,
  mapsMayRunOffPremise: boolean,
): SlowestPhase & { shuffleSeconds: number } {
  if (job.reducers === 0) return { seconds: 0, networkSeconds: 0, shuffleSeconds: 0 };
  const { heartbeat, taskStartup, completionPoll } = cluster.scenario.runtime;
  const slots = atWorstWithout(cluster.all.reduce, cluster.masterSlots);
  const shuffle = fetches(cluster, job, mapsMayRunOffPremise);
  const write = writes(cluster, job, pipelines, slots);
  const tasks = {
    ...computeOf(reducerCompute(job)),
    fixed: longestTurnover(cluster) + taskStartup + shuffle.own + write.own,
    slowest: slots.slowest,
  };
  // The master decides at its next heartbeat and asks at the one after; a VM takes one reducer at each of its own.
  const filling = completionPoll + (2 + Math.min(cluster.slotsPerVm, job.reducers)) * heartbeat;
  const networkSeconds = shuffle.shared + write.shared;
  return {
    seconds: filling + greedy(tasks, slots) + networkSeconds,
    networkSeconds,
    shuffleSeconds: shuffle.shared,
  };
}

/** The longest from a container's stop to the launch of the next task in its slot. */
function longestTurnover({ scenario: { runtime }, slotsPerVm }: Cluster): number {
  const { heartbeatOnStop, heartbeat, containersPerHeartbeat, remotePerHeartbeat } = runtime;
  // Without a call at each stop, the slot waits its turn behind the VM's other free slots.
  const beats = heartbeatOnStop
    ? 0
    : Math.ceil(slotsPerVm / Math.min(containersPerHeartbeat, remotePerHeartbeat));
  return beats * heartbeat + masterHeartbeat(runtime);
}

/** Whether reducers may start before the last map has ended. */
export function startsEarly({ scenario }: Cluster, { maps }: DrawnJob): boolean {
  return scenario.runtime.slowstart * maps <= (maps - 1) * (1 + 1e-9);
}
