import { sampler, type Sampler } from '../../model/distribution.ts';
import { randomStream } from '../../model/random.ts';
import type { Scenario } from '../../model/scenario/schema.ts';
import { fleetSize } from '../../model/scenario/sites.ts';
import type { Kernel } from '../kernel.ts';
import type { Lease } from '../result.ts';
import type { Cluster } from './cluster.ts';
import { OFF_PREMISE, type Vm } from './vm.ts';

/** The off-premise VMs: rents them, gives them back, and keeps the leases that are billed. */
export class Fleet {
  private readonly held: (Vm | undefined)[];
  private readonly leases = new Map<Vm, Lease>();
  private readonly lifetime: Sampler | undefined;

  constructor(
    private readonly scenario: Scenario,
    private readonly kernel: Kernel,
    private readonly cluster: Cluster,
    private readonly evacuate: (vm: Vm, done: () => void) => void,
  ) {
    const { offPremise, seed } = scenario;
    this.held = Array.from({ length: fleetSize(offPremise) });
    if (offPremise.market === 'spot') {
      const mean = offPremise.spot!.meanLifetime;
      this.lifetime = sampler({ distribution: 'exponential', mean }, randomStream(seed, 'lifetimes'));
    }
  }

  get isEmpty(): boolean {
    return !this.held.some(isWanted);
  }

  resize(target: number): void {
    const wanted = this.held.filter(isWanted);
    for (const vm of wanted.slice(target)) this.giveBack(vm);
    let missing = target - wanted.length;
    for (const vm of this.held) {
      if (vm?.state !== 'draining' || missing <= 0) continue;
      vm.onIdle = undefined;
      this.cluster.open(vm);
      missing--;
    }
    for (let place = 0; missing > 0; place++) {
      if (this.held[place] !== undefined) continue;
      this.rent(place);
      missing--;
    }
  }

  end(vm: Vm, change: 'released' | 'lost'): void {
    this.held[this.placeOf(vm)] = undefined;
    this.leases.get(vm)!.endSeconds = this.kernel.now;
    this.cluster.remove(vm, change);
  }

  leasesUntilNow(): Lease[] {
    const { now } = this.kernel;
    return [...this.leases.values()].map((lease) => ({
      ...lease,
      endSeconds: Math.min(lease.endSeconds, now),
    }));
  }

  private rent(place: number): void {
    const { onPremise, offPremise } = this.scenario;
    const vm = this.cluster.create(onPremise.vms + place, OFF_PREMISE);
    this.held[place] = vm;
    this.leases.set(vm, { vm: vm.id, startSeconds: this.kernel.now, endSeconds: Infinity });
    this.cluster.report(vm, 'rented');
    const join = (): void => {
      if (vm.state !== 'booting') return;
      this.cluster.open(vm);
      if (this.lifetime) this.kernel.ambient(this.lifetime(), () => this.reclaim(vm));
    };
    if (offPremise.bootTime === 0) join();
    else this.kernel.after(offPremise.bootTime, join);
  }

  private reclaim(vm: Vm): void {
    if (vm.state === 'gone') return;
    const replace = vm.state === 'up' && this.scenario.offPremise.spot!.replace;
    this.end(vm, 'lost');
    if (replace) this.rent(this.placeOf(vm));
  }

  /** A VM leaves once it is idle and no block depends on it alone. */
  private giveBack(vm: Vm): void {
    if (vm.state === 'booting') return this.end(vm, 'released');
    const mayLeave = (): boolean => vm.state === 'draining' && vm.idle;
    vm.onIdle = () =>
      this.kernel.after(0, () => {
        if (mayLeave()) this.evacuate(vm, () => mayLeave() && this.end(vm, 'released'));
      });
    this.cluster.drain(vm);
    if (vm.idle) vm.onIdle();
  }

  private placeOf(vm: Vm): number {
    return vm.id - this.scenario.onPremise.vms;
  }
}

function isWanted(vm: Vm | undefined): vm is Vm {
  return vm?.state === 'booting' || vm?.state === 'up';
}
