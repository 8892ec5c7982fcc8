import type { ContinuousModel } from '../kernel.ts';
import { Constraint } from './constraint.ts';
import { Flow } from './flow.ts';
import { Heap } from './heap.ts';
import { Solver } from './solver.ts';

/** Capacities are in bytes per second, and latency in seconds. */
export interface Topology {
  nodes: { site: 0 | 1; nic: number }[];
  /** `up` runs from site 0 to site 1. `flowLimit` caps each flow that crosses, and may be Infinity. */
  link: { up: number; down: number; latency: number; flowLimit: number };
  /** Both directions then draw on one capacity, that of `up`. */
  halfDuplex?: boolean;
}

export type { Flow };
export type Throttle = Constraint;

/**
 * Two sites joined by a link. Each direction of each NIC and of the link is shared max-min fairly.
 * Changes take effect at the time of the last `advanceTo`, which must not pass the last `nextFinish`.
 * A `Flow` is valid until it finishes or is cancelled. `onFinish` may start and cancel flows.
 */
export class Network<Payload> implements ContinuousModel {
  private readonly solver: Solver;
  private readonly sites: Uint8Array;
  private readonly sending: Constraint[];
  private readonly receiving: Constraint[];
  /** The direction of the link that leaves each site. */
  private readonly leaving: Constraint[];
  private readonly latency: number;
  /** Flows that are waiting out the latency, by the time at which they start. */
  private readonly delayed = new Heap<Flow>();
  private readonly spareFlows: Flow[] = [];

  constructor({ nodes, link, halfDuplex }: Topology, onFinish: (payload: Payload) => void) {
    this.solver = new Solver((flow) => onFinish(this.release(flow)));
    this.sites = Uint8Array.from(nodes, ({ site }) => site);
    this.sending = nodes.map(({ nic }) => new Constraint(nic));
    this.receiving = nodes.map(({ nic }) => new Constraint(nic));
    this.leaving = [link.up, link.down].map((capacity) => new Constraint(capacity, link.flowLimit));
    if (halfDuplex) this.leaving[1] = this.leaving[0];
    this.latency = link.latency;
  }

  send(from: number, to: number, bytes: number, payload: Payload, throttle?: Throttle): Flow {
    const flow = this.create(bytes, payload);
    flow.passThrough(this.sending[from]);
    flow.passThrough(this.receiving[to]);
    const crosses = this.sites[from] !== this.sites[to];
    if (crosses) flow.passThrough(this.leaving[this.sites[from]]);
    if (throttle !== undefined) flow.passThrough(throttle);
    return this.start(flow, crosses);
  }

  /** A pipeline through distinct nodes: one flow, at one rate over every hop. */
  relay(path: readonly number[], bytes: number, payload: Payload): Flow {
    const flow = this.create(bytes, payload);
    const directions = this.leaving[0] === this.leaving[1] ? 1 : 2;
    let crossings = 0;
    for (let hop = 1; hop < path.length; hop++) {
      flow.passThrough(this.sending[path[hop - 1]]);
      flow.passThrough(this.receiving[path[hop]]);
      const site = this.sites[path[hop - 1]];
      // Crossings alternate in direction, so the later ones are repeats.
      if (site !== this.sites[path[hop]] && crossings++ < directions) flow.passThrough(this.leaving[site]);
    }
    return this.start(flow, crossings > 0);
  }

  /** A further capacity, shared by the flows that name it. */
  addThrottle(capacity: number): Throttle {
    return new Constraint(capacity);
  }

  /** Bytes yet to send. Asking changes nothing, not even rounding. */
  remaining(flow: Flow): number {
    return flow.owner === undefined ? flow.bytes : this.solver.remaining(flow);
  }

  /** Returns the bytes not sent. */
  cancel(flow: Flow): number {
    const unsent = this.remaining(flow);
    if (flow.owner === undefined) this.delayed.remove(flow.ticket);
    else this.solver.remove(flow);
    this.release(flow);
    return unsent;
  }

  setLinkCapacity(direction: 'up' | 'down', capacity: number): void {
    this.solver.setCapacity(this.leaving[direction === 'up' ? 0 : 1], capacity);
  }

  setNicCapacity(node: number, capacity: number): void {
    this.solver.setCapacity(this.sending[node], capacity);
    this.solver.setCapacity(this.receiving[node], capacity);
  }

  advanceTo(now: number): void {
    this.solver.schedule.advanceTo(now);
    while (this.delayed.minKey <= now) {
      const flow = this.delayed.min();
      this.delayed.remove(flow.ticket);
      this.solver.add(flow);
    }
  }

  nextFinish(): number {
    return Math.min(this.solver.solve(), this.delayed.minKey);
  }

  private create(bytes: number, payload: Payload): Flow {
    if (!(bytes >= 0)) throw new RangeError(`A flow cannot carry ${bytes} bytes`);
    const flow = this.spareFlows.pop() ?? new Flow();
    flow.clearRoute();
    flow.bytes = bytes;
    flow.payload = payload;
    return flow;
  }

  private start(flow: Flow, crosses: boolean): Flow {
    if (crosses && this.latency > 0) this.delayed.set(flow.ticket, this.solver.schedule.now + this.latency);
    else this.solver.add(flow);
    return flow;
  }

  private release(flow: Flow): Payload {
    const payload = flow.payload as Payload;
    flow.payload = undefined;
    this.spareFlows.push(flow);
    return payload;
  }
}
