import { randomItem, randomStream } from '../../model/random.ts';
import { masterSlotsAt } from '../../model/scenario/sites.ts';
import { type Container, ON_PREMISE, type Site, type Tenant, type Vm } from '../cluster/vm.ts';
import type { Timer } from '../kernel.ts';
import type { Answer } from '../scheduler/application.ts';
import type { World } from '../world.ts';

export interface MasterListener {
  masterStarted(): void;
  masterDied(): void;
}

/** The life of a job's application master: its container, start-up, loss and restart. */
export class Master implements Tenant {
  state: 'queued' | 'starting' | 'running' | 'dead' | 'finished' = 'queued';
  container: Container | undefined = undefined;
  /** 0 if the master needs no container. */
  readonly slots: number;
  private reserved: Vm | undefined = undefined;
  private startup: Timer | undefined = undefined;
  private losses = 0;

  constructor(
    private readonly world: World,
    private readonly jobName: string,
    launched: boolean,
    private readonly listener: MasterListener,
  ) {
    this.slots = masterSlotsAt(world.scenario.onPremise, world.scenario.runtime.masterSlots);
    if (launched && this.slots > 0) {
      const hosts = world.cluster.hosts.flat().filter((vm) => this.wants(vm.site));
      this.occupy(randomItem(randomStream(world.scenario.seed, 'first master'), hosts));
    }
    if (launched || this.slots === 0) this.start(launched ? 0 : world.scenario.runtime.masterStartup);
  }

  wants(site: Site): boolean {
    if (this.state !== 'queued') return false;
    const { scheduler, offPremise } = this.world.scenario;
    if (site === ON_PREMISE) return this.leavesRoomOnPremise();
    return (
      scheduler.master === 'anywhere' &&
      typeof offPremise.slots === 'number' &&
      offPremise.slots >= this.slots
    );
  }

  /** On a busy cluster slots come free one at a time, so the master reserves a VM until it has enough. */
  offer(vm: Vm): Answer {
    if (vm.pool('map').free >= this.slots) {
      this.occupy(vm);
      this.start(this.world.scenario.runtime.masterStartup);
      return 'non-local';
    }
    if (this.reserved?.state !== 'up') this.reserved = vm;
    return this.reserved === vm ? 'reserved' : 'declined';
  }

  finish(): void {
    const { kernel, scheduler, scenario } = this.world;
    const { container } = this;
    this.state = 'finished';
    this.world.onPremiseMasters.delete(this);
    scheduler.demandChanged();
    const { jobCleanup, masterLinger } = scenario.runtime;
    if (container) kernel.after(jobCleanup + masterLinger, () => scheduler.release(container));
  }

  freeze(): void {
    if (this.state === 'finished') return;
    this.state = 'dead';
    this.world.onPremiseMasters.delete(this);
    this.startup?.cancel();
    this.listener.masterDied();
  }

  expire(): void {
    if (this.state === 'finished') return;
    const { scheduler, scenario } = this.world;
    scheduler.release(this.container!);
    if (++this.losses === scenario.runtime.maxMasterAttempts) {
      return this.world.fail('master-lost', `Job ${this.jobName} lost its master ${this.losses} times`);
    }
    this.state = 'queued';
    scheduler.demandChanged();
  }

  /** Some tasks can run nowhere else, so masters that filled the site would wait for them for ever. */
  private leavesRoomOnPremise(): boolean {
    const others = this.world.onPremiseMasters.size;
    return others === 0 || (others + 1) * this.slots < this.world.cluster.slots[ON_PREMISE].level;
  }

  private occupy(vm: Vm): void {
    this.container = this.world.scheduler.allocate(vm, 'map', this.slots, this);
    if (vm.site === ON_PREMISE) this.world.onPremiseMasters.add(this);
  }

  private start(delay: number): void {
    this.state = 'starting';
    this.startup = this.world.kernel.after(delay, () => {
      this.state = 'running';
      this.listener.masterStarted();
    });
  }
}
