import { masterHeartbeat } from '../../model/scenario/runtime.ts';
import { sum } from 'd3-array';
import { Queue } from 'js-sdsl';
import { fleetSize, type TaskKind } from '../../model/scenario/sites.ts';
import { type Site, SITES, type Vm } from '../cluster/vm.ts';
import type { Answer } from '../scheduler/application.ts';
import { DelayScheduling, type Distance, LOCALITY_POLICIES, REMOTE } from '../scheduler/locality.ts';
import type { World } from '../world.ts';
import type { Attempt } from './attempt.ts';
import { rampUp, reducersToPreempt, slowStartPassed, type Standing } from './reducer-share.ts';
import type { Task } from './task.ts';
import { firstWaiting, type WaitingMaps } from './waiting-maps.ts';

/** All the tasks of one kind in a job. */
export interface Phase {
  readonly tasks: Task[];
  readonly running: Set<Attempt>;
  finished: number;
}

/** Which containers a job asks for, and which task gets each: Hadoop's RMContainerAllocator. */
export class Allocator {
  private readonly reducers = new Queue<Task>();
  private waitingReducers = 0;
  private askedReducers = 0;
  /** What the master decided at its last heartbeat. The scheduler hears of it at the next. */
  private plannedReducers = 0;
  private reducersStarted = false;
  /** Set by a preemption, so that reducers do not take back the room that was made for a map. */
  private holdingRoomForMaps = false;
  private readonly limits: Distance[];
  private readonly delay: DelayScheduling;
  private readonly sharesSlots: boolean;

  constructor(
    private readonly world: World,
    private readonly maps: WaitingMaps,
    private readonly phases: Record<TaskKind, Phase>,
    private readonly grant: (task: Task, vm: Vm, distance?: Distance) => void,
  ) {
    const { scheduler, runtime, onPremise, offPremise } = world.scenario;
    this.limits = SITES.map(LOCALITY_POLICIES[scheduler.locality]);
    this.delay = new DelayScheduling(runtime.localityDelay);
    this.sharesSlots =
      typeof onPremise.slots === 'number' ||
      (fleetSize(offPremise) > 0 && typeof offPremise.slots === 'number');
  }

  waiting(kind: TaskKind): number {
    return kind === 'map' ? this.maps.size : this.waitingReducers;
  }

  add(task: Task): void {
    if (task.waiting) return;
    if (task.kind === 'map') return this.maps.add(task);
    task.waiting = true;
    this.waitingReducers++;
    this.reducers.push(task);
  }

  remove(task: Task): void {
    if (!task.waiting) return;
    if (task.kind === 'map') return this.maps.remove(task);
    task.waiting = false;
    this.waitingReducers--;
  }

  wants(kind: TaskKind, site: Site): boolean {
    if (kind === 'map') return this.maps.countFor(site, this.limits[site]) > 0;
    return this.askedReducers > 0 && this.waitingReducers > 0;
  }

  /** In Hadoop's order of priority: maps that have failed, reducers, other maps. */
  offer(vm: Vm, reach?: Distance): Answer {
    const limit = this.limits[vm.site];
    const fitsMap = vm.pool('map').free > 0 && this.wants('map', vm.site);
    const retry = fitsMap ? this.maps.retryFor(vm, limit) : undefined;
    if (retry) return this.grantMap(retry, vm);
    if (vm.pool('reduce').free > 0 && this.wants('reduce', vm.site)) {
      const reducer = firstWaiting(this.reducers)!;
      this.askedReducers--;
      this.plannedReducers--;
      this.remove(reducer);
      this.grant(reducer, vm);
      return 'non-local';
    }
    if (!fitsMap) return 'declined';
    reach ??= this.delay.reach(limit, this.world.cluster.size, this.maps.size, this.maps.places);
    const map = this.maps.nearest(vm, reach < limit ? reach : limit);
    return map ? this.grantMap(map, vm) : 'declined';
  }

  /** Maps wait, and none runs whose slot they could inherit. */
  get starved(): boolean {
    return this.maps.size > 0 && this.phases.map.running.size === 0 && this.phases.reduce.running.size > 0;
  }

  /** Decides, at the master's heartbeat, how many reducers to ask for or to preempt. */
  review(): void {
    if (this.starved) this.preemptIfFull();
    if (this.waitingReducers === 0) return;
    const { runtime } = this.world.scenario;
    const standing = this.standing();
    this.reducersStarted ||= slowStartPassed(standing, runtime);
    this.holdingRoomForMaps &&= this.maps.size > 0;
    const allowed = this.sharesSlots ? rampUp(standing, runtime) : Infinity;
    const plan = this.reducersStarted && !this.holdingRoomForMaps ? allowed : 0;
    this.askedReducers = masterHeartbeat(runtime) === 0 ? plan : Math.min(plan, this.plannedReducers);
    this.plannedReducers = plan;
  }

  /** Whether the next heartbeat has more reducers to ask for. */
  get hasUnsentRequests(): boolean {
    return Math.min(this.plannedReducers, this.waitingReducers) > this.askedReducers;
  }

  private grantMap(task: Task, vm: Vm): Answer {
    const distance = this.maps.distance(task, vm);
    this.holdingRoomForMaps = false;
    this.remove(task);
    this.delay.accepted(distance ?? REMOTE);
    this.grant(task, vm, distance);
    return (distance ?? REMOTE) === REMOTE ? 'non-local' : 'local';
  }

  /** The youngest reducers give way, at the sites where the waiting maps may run. */
  private preemptIfFull(): void {
    const { scheduler, scenario } = this.world;
    const sites = SITES.filter((site) => this.wants('map', site));
    if (sites.some((site) => scheduler.freeSlots('map', site) > 0)) return;
    const victims = [...this.phases.reduce.running]
      .filter(({ vm }) => vm.sharesSlots && vm.state === 'up' && sites.includes(vm.site))
      .slice(-reducersToPreempt(this.standing(), scenario.runtime));
    this.holdingRoomForMaps ||= victims.length > 0;
    for (const victim of victims) victim.end('preempted');
  }

  private standing(): Standing {
    const { map, reduce } = this.phases;
    return {
      maps: map.tasks.length,
      finishedMaps: map.finished,
      waitingMaps: this.maps.size,
      runningMaps: map.running.size,
      runningReducers: reduce.running.size,
      headroom: sum(SITES, (site) => this.world.scheduler.freeSlots('reduce', site)),
    };
  }
}
