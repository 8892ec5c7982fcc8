import type { ContinuousModel } from '../kernel.ts';

/** Capacities are in bytes per second, and `up` runs from site 0 to site 1. */
export interface Topology {
  nodes: { site: 0 | 1; nic: number }[];
  link: { up: number; down: number; latency: number; flowLimit: number };
}

export interface Throttle {
  capacity: number;
}

export interface Flow {
  readonly route: Throttle[];
  readonly start: number;
  readonly payload: unknown;
  bytes: number;
  rate: number;
  finish: number;
}

/** Max-min fair sharing by progressive filling, from scratch at every instant. */
export class Network<Payload> implements ContinuousModel {
  private now = 0;
  private readonly flows = new Set<Flow>();
  private readonly sending: Throttle[];
  private readonly receiving: Throttle[];
  private readonly leaving: Throttle[];

  constructor(
    private readonly topology: Topology,
    private readonly onFinish: (payload: Payload) => void,
  ) {
    this.sending = topology.nodes.map(({ nic }) => ({ capacity: nic }));
    this.receiving = topology.nodes.map(({ nic }) => ({ capacity: nic }));
    this.leaving = [{ capacity: topology.link.up }, { capacity: topology.link.down }];
  }

  send(from: number, to: number, bytes: number, payload: Payload, throttle?: Throttle): Flow {
    const flow = this.relay([from, to], bytes, payload);
    if (throttle) flow.route.push(throttle);
    return flow;
  }

  relay(path: readonly number[], bytes: number, payload: Payload): Flow {
    const { nodes, link } = this.topology;
    const route = new Set<Throttle>();
    let crosses = false;
    for (let hop = 1; hop < path.length; hop++) {
      const [from, to] = [path[hop - 1], path[hop]];
      route.add(this.sending[from]).add(this.receiving[to]);
      if (nodes[from].site === nodes[to].site) continue;
      route.add(this.leaving[nodes[from].site]);
      crosses = true;
    }
    if (crosses && link.flowLimit < Infinity) route.add({ capacity: link.flowLimit });
    const start = this.now + (crosses ? link.latency : 0);
    const flow = { route: [...route], start, payload, bytes, rate: 0, finish: Infinity };
    this.flows.add(flow);
    return flow;
  }

  addThrottle(capacity: number): Throttle {
    return { capacity };
  }

  remaining(flow: Flow): number {
    return flow.bytes;
  }

  cancel(flow: Flow): number {
    this.flows.delete(flow);
    return flow.bytes;
  }

  setLinkCapacity(direction: 'up' | 'down', capacity: number): void {
    this.leaving[direction === 'up' ? 0 : 1].capacity = capacity;
  }

  setNicCapacity(node: number, capacity: number): void {
    this.sending[node].capacity = this.receiving[node].capacity = capacity;
  }

  advanceTo(now: number): void {
    const due: Flow[] = [];
    for (const flow of this.flows) {
      flow.bytes = flow.finish <= now ? 0 : Math.max(0, flow.bytes - flow.rate * (now - this.now));
      if (flow.bytes === 0) due.push(flow);
    }
    this.now = now;
    for (const flow of due) if (this.flows.delete(flow)) this.onFinish(flow.payload as Payload);
  }

  nextFinish(): number {
    this.fill([...this.flows].filter((flow) => flow.start <= this.now));
    let next = Infinity;
    for (const flow of this.flows) {
      flow.finish = this.now + flow.bytes / flow.rate;
      next = Math.min(next, flow.start > this.now ? flow.start : flow.finish);
    }
    return next;
  }

  private fill(flows: Flow[]): void {
    const shares = new Map<Throttle, { left: number; rising: Set<Flow> }>();
    for (const flow of flows) {
      for (const constraint of flow.route) {
        if (!shares.has(constraint)) shares.set(constraint, { left: constraint.capacity, rising: new Set() });
        shares.get(constraint)!.rising.add(flow);
      }
    }
    for (;;) {
      let level = Infinity;
      let frozen: Set<Flow> | undefined;
      for (const { left, rising } of shares.values()) {
        if (rising.size > 0 && left / rising.size < level) [level, frozen] = [left / rising.size, rising];
      }
      if (frozen === undefined) return;
      for (const flow of frozen) {
        flow.rate = level;
        for (const constraint of flow.route) {
          const share = shares.get(constraint)!;
          share.left -= level;
          share.rising.delete(flow);
        }
      }
    }
  }
}
