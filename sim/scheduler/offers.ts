import { min, range, shuffler } from 'd3-array';
import type { Random } from '../../model/random.ts';
import type { Vm } from '../cluster/vm.ts';
import type { Runtime } from '../../model/scenario/runtime.ts';
import type { Kernel, Timer } from '../kernel.ts';
import { Pulse } from '../pulse.ts';
import type { Answer } from './application.ts';
import { type Distance, DISTANCES } from './locality.ts';
import { Vacancies } from './vacancies.ts';

/** The scheduler, as seen by whatever times its offers. */
export interface Market {
  /** The free slots that some job wants. */
  inDemand(): Vacancies[];
  vmAt(position: number): Vm;
  offer(vm: Vm, reach?: Distance): Answer;
}

/** When free slots are offered, and in which order. */
export interface OfferTiming {
  positionOf(vm: Vm): number;
  /** Supply or demand has changed. */
  review(): void;
  containerStopped(vm: Vm): void;
}

/**
 * Each VM offers its slots at its heartbeat, and once more when a container stops. The heartbeats are spread
 * evenly over the interval, in random order. Only the next one that could grant anything is an event.
 */
export class HeartbeatOffers implements OfferTiming {
  private readonly positions: number[];
  private readonly offset: number;
  /** Beats are numbered across all VMs: beat `n` belongs to position `n % vms`. */
  private lastBeat = -1;
  private nextBeat = Infinity;
  private timer: Timer | undefined = undefined;

  constructor(
    private readonly market: Market,
    private readonly kernel: Kernel,
    private readonly vms: number,
    private readonly runtime: Runtime,
    random: Random,
  ) {
    this.offset = random();
    this.positions = shuffler(random)(range(vms));
  }

  positionOf(vm: Vm): number {
    return this.positions[vm.id];
  }

  review(): void {
    const { kernel, vms, offset } = this;
    const spacing = this.runtime.heartbeat / vms;
    const earliest = Math.max(this.lastBeat + 1, Math.ceil(kernel.now / spacing - offset));
    const from = earliest % vms;
    const inDemand = this.market.inDemand();
    if (inDemand.length === 0) return;
    const ahead = Vacancies.first(inDemand, from);
    const beat = earliest - from + (ahead >= 0 ? ahead : vms + Vacancies.first(inDemand, 0));
    if (beat >= this.nextBeat) return;
    this.timer?.cancel();
    this.nextBeat = beat;
    this.timer = kernel.at(Math.max(kernel.now, (beat + offset) * spacing), this.beat);
  }

  containerStopped(vm: Vm): void {
    if (this.runtime.heartbeatOnStop) this.kernel.after(0, () => this.serve(vm));
    else this.review();
  }

  private readonly beat = (): void => {
    this.lastBeat = this.nextBeat;
    this.nextBeat = Infinity;
    this.serve(this.market.vmAt(this.lastBeat % this.vms));
  };

  private serve(vm: Vm): void {
    const { containersPerHeartbeat, remotePerHeartbeat } = this.runtime;
    for (
      let grants = 0, remote = 0;
      grants < containersPerHeartbeat && remote < remotePerHeartbeat;
      grants++
    ) {
      const answer = this.market.offer(vm);
      if (!isGrant(answer)) break;
      if (answer === 'non-local') remote++;
    }
    this.review();
  }
}

/**
 * Without heartbeats, slots go out in the instant that they are wanted: to node-local maps first, then
 * site-local, then remote; and each time to the VM with the fewest containers, the lowest-numbered of equals.
 */
export class InstantOffers implements OfferTiming {
  private readonly pulse: Pulse;

  constructor(
    private readonly market: Market,
    kernel: Kernel,
  ) {
    this.pulse = new Pulse(kernel, 0, 0, () => this.handOut());
  }

  positionOf(vm: Vm): number {
    return vm.id;
  }

  review(): void {
    this.pulse.request();
  }

  containerStopped(): void {
    this.review();
  }

  private handOut(): void {
    for (const reach of DISTANCES) {
      let vms = this.candidates();
      if (vms.length === 0) return;
      for (let load = min(vms, (vm) => vm.containers.size)!; vms.length > 0; load++) {
        vms = vms.filter((vm) => vm.containers.size > load || isGrant(this.market.offer(vm, reach)));
      }
    }
  }

  private candidates(): Vm[] {
    const inDemand = this.market.inDemand();
    const vms = [];
    for (let at = Vacancies.first(inDemand, 0); at >= 0; at = Vacancies.first(inDemand, at + 1)) {
      vms.push(this.market.vmAt(at));
    }
    return vms;
  }
}

function isGrant(answer: Answer): boolean {
  return answer === 'local' || answer === 'non-local';
}
