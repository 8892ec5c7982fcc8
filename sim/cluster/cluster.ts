import type { Sampler } from '../../model/distribution.ts';
import type { Scenario } from '../../model/scenario/schema.ts';
import { vmSpeeds } from '../../model/speeds.ts';
import type { Observer, VmEvent } from '../events.ts';
import { Gauge } from '../gauge.ts';
import type { Kernel } from '../kernel.ts';
import { OFF_PREMISE, ON_PREMISE, type Site, SITE_KEYS, SITES, Vm } from './vm.ts';

export interface MembershipListener {
  /** The VM takes containers and replicas from now on. */
  opened(vm: Vm): void;
  /** It takes no more, because it drains or is gone. */
  closed(vm: Vm): void;
  /** It has died, or was released. Only a crash takes time to notice. */
  departed(vm: Vm, crashed: boolean): void;
}

/** Which VMs belong to the cluster. */
export class Cluster {
  /** The VMs that are up, by site. */
  readonly hosts: [Vm[], Vm[]] = [[], []];
  readonly slots: Gauge[];
  readonly listeners: MembershipListener[] = [];
  hasShrunk = false;
  private readonly speeds: Sampler[];

  constructor(
    private readonly scenario: Scenario,
    private readonly kernel: Kernel,
    private readonly observe: Observer | undefined,
  ) {
    this.slots = SITES.map(() => new Gauge(kernel));
    this.speeds = SITE_KEYS.map((site) => vmSpeeds(scenario, site));
  }

  get size(): number {
    return this.hosts[ON_PREMISE].length + this.hosts[OFF_PREMISE].length;
  }

  create(id: number, site: Site): Vm {
    return new Vm(id, site, this.speeds[site](), this.scenario[SITE_KEYS[site]].slots);
  }

  /** Lets a VM join, or calls off its draining. */
  open(vm: Vm): void {
    if (vm.state === 'booting') {
      this.slots[vm.site].add(vm.slots);
      this.report(vm, 'joined');
    }
    vm.state = 'up';
    this.hosts[vm.site].push(vm);
    for (const listener of this.listeners) listener.opened(vm);
  }

  drain(vm: Vm): void {
    const hosts = this.hosts[vm.site];
    hosts.splice(hosts.lastIndexOf(vm), 1);
    vm.state = 'draining';
    this.hasShrunk = true;
    for (const listener of this.listeners) listener.closed(vm);
  }

  remove(vm: Vm, change: 'released' | 'lost'): void {
    if (vm.state === 'up') this.drain(vm);
    if (vm.state === 'draining') this.slots[vm.site].add(-vm.slots);
    vm.state = 'gone';
    this.hasShrunk = true;
    vm.onIdle = undefined;
    this.report(vm, change);
    for (const listener of this.listeners) listener.departed(vm, change === 'lost');
  }

  report(vm: Vm, change: VmEvent['change']): void {
    this.observe?.({ type: 'vm', vm: vm.id, change, timeSeconds: this.kernel.now });
  }
}
