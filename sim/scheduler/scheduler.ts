import { randomStream } from '../../model/random.ts';
import { fleetSize, type TaskKind } from '../../model/scenario/sites.ts';
import { type Container, type Site, SITES, type Tenant, type Vm } from '../cluster/vm.ts';
import { Gauge } from '../gauge.ts';
import type { Substrate } from '../world.ts';
import type { Answer, Application } from './application.ts';
import { JOB_ORDERS, type JobOrder } from './job-order.ts';
import { type Distance, REMOTE } from './locality.ts';
import { HeartbeatOffers, InstantOffers, type Market, type OfferTiming } from './offers.ts';
import { Vacancies } from './vacancies.ts';

/** YARN's resource manager: it keeps the slots, and offers the free ones to the jobs. */
export class Scheduler implements Market {
  readonly busySlots: Gauge[];
  private readonly applications: Application[] = [];
  private readonly vacancies: Record<TaskKind, Vacancies[]>;
  private readonly allVacancies: Vacancies[];
  private readonly vms: Vm[] = [];
  private readonly timing: OfferTiming;
  private readonly order: JobOrder;

  constructor(private readonly world: Substrate) {
    const { kernel, scenario } = world;
    this.order = JOB_ORDERS[scenario.scheduler.jobs](scenario.scheduler.queues);
    const vms = scenario.onPremise.vms + fleetSize(scenario.offPremise);
    const bySite = (kind: TaskKind): Vacancies[] => SITES.map((site) => new Vacancies(kind, site, vms));
    this.vacancies = { map: bySite('map'), reduce: bySite('reduce') };
    this.allVacancies = Object.values(this.vacancies).flat();
    this.busySlots = SITES.map(() => new Gauge(kernel));
    const random = randomStream(scenario.seed, 'heartbeats');
    this.timing =
      scenario.runtime.heartbeat === 0
        ? new InstantOffers(this, kernel)
        : new HeartbeatOffers(this, kernel, vms, scenario.runtime, random);
  }

  submit(application: Application): void {
    this.applications.push(application);
    this.demandChanged();
  }

  withdraw(application: Application): void {
    this.applications.splice(this.applications.indexOf(application), 1);
  }

  demandChanged(): void {
    this.timing.review();
  }

  freeSlots(kind: TaskKind, site: Site): number {
    return this.vacancies[kind][site].slots;
  }

  allocate(vm: Vm, kind: TaskKind, slots: number, tenant: Tenant): Container {
    const container = { vm, kind, slots, tenant };
    vm.containers.add(container);
    vm.addDuty();
    vm.pool(kind).free -= slots;
    this.busySlots[vm.site].add(slots);
    this.advertise(vm);
    return container;
  }

  release(container: Container): void {
    const { vm, kind, slots } = container;
    vm.containers.delete(container);
    if (vm.state === 'gone') return;
    vm.pool(kind).free += slots;
    this.busySlots[vm.site].add(-slots);
    this.advertise(vm);
    this.timing.containerStopped(vm);
    vm.dropDuty();
  }

  /** Takes note of a VM that has opened or closed. */
  hostChanged(vm: Vm): void {
    this.vms[this.timing.positionOf(vm)] = vm;
    this.advertise(vm);
    this.timing.review();
  }

  /** The VM's tenants stop now, but their jobs learn of it only after the timeout. */
  hostCrashed(vm: Vm): void {
    for (const { slots } of vm.containers) this.busySlots[vm.site].add(-slots);
    for (const { tenant } of vm.containers) tenant.freeze();
    this.world.kernel.after(this.world.scenario.runtime.nodeTimeout, () => {
      for (const { tenant } of vm.containers) tenant.expire();
      for (const application of this.applications) application.vmExpired(vm);
    });
  }

  inDemand(): Vacancies[] {
    const wanted = [];
    for (const vacancies of this.allVacancies) {
      if (vacancies.slots > 0 && this.isWanted(vacancies)) wanted.push(vacancies);
    }
    return wanted;
  }

  vmAt(position: number): Vm {
    return this.vms[position];
  }

  offer(vm: Vm, reach?: Distance): Answer {
    const forMap = vm.pool('map').free > 0;
    const forReduce = vm.pool('reduce').free > 0;
    if (vm.state !== 'up' || !(forMap || forReduce)) return 'declined';
    const bidders = this.applications.filter(
      (job) => (forMap && job.wants('map', vm.site)) || (forReduce && job.wants('reduce', vm.site)),
    );
    for (const job of bidders.length > 1 ? this.order(bidders, this.applications) : bidders) {
      const answer = job.offer(vm, reach);
      // A job that declines only for want of reach keeps its turn: the same instant brings a wider offer.
      if (answer !== 'declined' || (reach !== undefined && reach < REMOTE)) return answer;
    }
    return 'declined';
  }

  private isWanted({ kind, site }: Vacancies): boolean {
    for (const job of this.applications) if (job.wants(kind, site)) return true;
    return false;
  }

  private advertise(vm: Vm): void {
    const position = this.timing.positionOf(vm);
    const forMaps = this.vacancies.map[vm.site];
    const hadRoom = forMaps.slots > 0;
    const up = vm.state === 'up';
    forMaps.set(position, up ? vm.pool('map').free : 0);
    this.vacancies.reduce[vm.site].set(position, up ? vm.pool('reduce').free : 0);
    if (hadRoom && forMaps.slots === 0) for (const job of this.applications) job.roomRanOut();
  }
}
