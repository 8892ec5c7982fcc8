/** The network's model, written for plainness: progressive filling from scratch at every instant. */
export class ReferenceNetwork {
  now = 0;
  flows = new Set();

  constructor(topology, onFinish) {
    this.topology = topology;
    this.onFinish = onFinish;
    this.sending = topology.nodes.map(({ nic }) => ({ capacity: nic }));
    this.receiving = topology.nodes.map(({ nic }) => ({ capacity: nic }));
    this.leaving = [{ capacity: topology.link.up }, { capacity: topology.link.down }];
    if (topology.halfDuplex) this.leaving[1] = this.leaving[0];
  }

  send(from, to, bytes, payload, throttle) {
    const flow = this.relay([from, to], bytes, payload);
    if (throttle) flow.route.add(throttle);
    return flow;
  }

  relay(path, bytes, payload) {
    const { nodes, link } = this.topology;
    const flow = { route: new Set(), start: this.now, payload, bytes, rate: 0, finish: Infinity };
    const ownLimit = { capacity: link.flowLimit };
    path.slice(1).forEach((to, hop) => {
      const from = path[hop];
      flow.route.add(this.sending[from]).add(this.receiving[to]);
      if (nodes[from].site === nodes[to].site) return;
      flow.route.add(this.leaving[nodes[from].site]).add(ownLimit);
      flow.start = this.now + link.latency;
    });
    this.flows.add(flow);
    return flow;
  }

  addThrottle(capacity) {
    return { capacity };
  }

  remaining(flow) {
    return flow.bytes;
  }

  cancel(flow) {
    this.flows.delete(flow);
    return flow.bytes;
  }

  setLinkCapacity(direction, capacity) {
    this.leaving[direction === 'up' ? 0 : 1].capacity = capacity;
  }

  setNicCapacity(node, capacity) {
    this.sending[node].capacity = this.receiving[node].capacity = capacity;
  }

  advanceTo(now) {
    for (const flow of this.flows) {
      flow.bytes = flow.finish <= now ? 0 : Math.max(0, flow.bytes - flow.rate * (now - this.now));
    }
    this.now = now;
    for (const flow of this.flows) {
      if (flow.bytes === 0 && this.flows.delete(flow)) this.onFinish(flow.payload);
    }
  }

  nextFinish() {
    fill([...this.flows].filter((flow) => flow.start <= this.now));
    let next = Infinity;
    for (const flow of this.flows) {
      flow.finish = this.now + flow.bytes / flow.rate;
      next = Math.min(next, flow.start > this.now ? flow.start : flow.finish);
    }
    return next;
  }
}

/** Raises all rates together, and freezes the flows of each constraint as it fills. */
function fill(flows) {
  const shares = new Map();
  for (const flow of flows) {
    for (const constraint of flow.route) {
      if (!shares.has(constraint)) shares.set(constraint, { left: constraint.capacity, rising: new Set() });
      shares.get(constraint).rising.add(flow);
    }
  }
  for (;;) {
    let level = Infinity;
    let frozen;
    for (const { left, rising } of shares.values()) {
      if (rising.size > 0 && left / rising.size < level) [level, frozen] = [left / rising.size, rising];
    }
    if (frozen === undefined) return;
    for (const flow of frozen) {
      flow.rate = level;
      for (const constraint of flow.route) {
        shares.get(constraint).left -= level;
        shares.get(constraint).rising.delete(flow);
      }
    }
  }
}
