import { range } from 'd3-array';
import { describe, expect, it } from 'vitest';
import { Network } from '../../../sim/network/network.ts';
import { drive } from './drive.ts';

/**
 * Nodes 0 to 3 are at site 0, and 4 to 7 at site 1. `script` maps times to actions on the network.
 * Gives each flow's finish by its name.
 */
function finishes({ nic = 100, onFinish, ...link }, script) {
  const clock = { now: 0 };
  const times = {};
  const network = new Network(
    {
      nodes: range(8).map((node) => ({ site: node < 4 ? 0 : 1, nic })),
      link: { up: 10, down: 20, latency: 0, flowLimit: Infinity, ...link },
    },
    (name) => {
      times[name] = clock.now;
      onFinish?.(name, network);
    },
  );
  const steps = Object.entries(script).map(([at, act]) => ({ at: +at, act: () => act(network) }));
  drive(network, steps, clock);
  return times;
}

describe('sharing', () => {
  it('carries 1 GB alone over 100 Mbps in 80 s', () => {
    expect(finishes({ nic: 125e6, up: 12.5e6 }, { 0: (net) => net.send(0, 4, 1e9, 'a') })).toEqual({ a: 80 });
  });

  it('keeps the two directions of the link and of a NIC apart', () => {
    const start = (net) => {
      net.send(0, 4, 100, 'up');
      net.send(4, 0, 100, 'down');
      net.send(1, 2, 100, 'there');
      net.send(2, 1, 100, 'back');
    };
    expect(finishes({}, { 0: start })).toEqual({ up: 10, down: 5, there: 1, back: 1 });
  });

  it('gives a local flow what a crossing flow leaves of the NIC', () => {
    const start = (net) => {
      net.send(0, 4, 100, 'crossing');
      net.send(0, 1, 1000, 'local'); // 90 B/s for 10 s, then 100 B/s
    };
    expect(finishes({}, { 0: start })).toEqual({ crossing: 10, local: 11 });
  });

  it('moves a flow to its next bottleneck when the first one eases', () => {
    const start = (net) => {
      net.send(0, 4, 240, 'long'); // 20 B/s for 2 s on the NIC, then the link's 50 B/s
      for (const name of 'abcd') net.send(0, 1, 40, name);
    };
    expect(finishes({ up: 50 }, { 0: start })).toEqual({ a: 2, b: 2, c: 2, d: 2, long: 6 });
  });

  it('keeps count of a local flow while the link changes its rate again and again', () => {
    // Each finish on the link speeds up the crossing flow, which shares the NIC of the local one.
    const start = (net) => {
      for (const i of range(1, 64)) net.send(1, 5, i, i);
      net.send(0, 4, 16, 'crossing');
      net.send(0, 2, 99_984, 'local');
    };
    // The NIC is always full, and carries 100,000 bytes in all.
    expect(finishes({}, { 0: start }).local).toBeCloseTo(1000, 10);
  });
});

describe('latency, limits and pipelines', () => {
  it('delays crossing flows only, and they take no bandwidth meanwhile', () => {
    const start = (net) => {
      net.send(0, 4, 100, 'crossing');
      net.send(0, 1, 200, 'local');
    };
    expect(finishes({ latency: 2 }, { 0: start })).toEqual({ crossing: 12, local: 2 });
  });

  it('holds each crossing flow to the flow limit, until the link is tighter', () => {
    const start = (net) => {
      net.send(0, 4, 28, 'long'); // 2 B/s for 4 s, then the limit of 4 B/s
      for (const name of 'abcd') net.send(1, 5, 8, name);
      net.send(2, 3, 100, 'local');
    };
    expect(finishes({ flowLimit: 4 }, { 0: start })).toMatchObject({ a: 4, long: 9, local: 1 });
  });

  it('shares a throttle among the flows that name it, and leaves the rest to others', () => {
    const start = (net) => {
      const throttle = net.addThrottle(4);
      net.send(0, 4, 20, 'a', throttle);
      net.send(1, 5, 20, 'b', throttle);
      net.send(2, 6, 30, 'free');
    };
    expect(finishes({}, { 0: start })).toEqual({ a: 10, b: 10, free: 5 });
  });

  it('runs a pipeline at the rate of its tightest hop, on every hop', () => {
    const start = (net) => {
      net.relay([0, 4, 5], 100, 'pipeline');
      net.send(6, 5, 450, 'beside');
    };
    expect(finishes({}, { 0: start })).toEqual({ pipeline: 10, beside: 5 });
  });

  it('charges a pipeline the latency and each direction of the link once', () => {
    const start = (net) => net.relay([0, 4, 1, 5], 100, 'zigzag');
    expect(finishes({ latency: 1 }, { 0: start })).toEqual({ zigzag: 11 });
  });
});

describe('cancelling and changing capacity', () => {
  it('tells what a cancelled flow had left, and gives its share to the others', () => {
    let flow, unsent;
    const times = finishes(
      {},
      {
        0: (net) => ((flow = net.send(0, 4, 100, 'cancelled')), net.send(1, 5, 100, 'kept')),
        4: (net) => (unsent = [net.remaining(flow), net.cancel(flow)]),
      },
    );
    expect({ times, unsent }).toEqual({ times: { kept: 12 }, unsent: [80, 80] });
  });

  it('cancels a flow that is still waiting out the latency', () => {
    let flow, unsent;
    const script = { 0: (net) => (flow = net.send(0, 4, 100, 'a')), 1: (net) => (unsent = net.cancel(flow)) };
    expect({ times: finishes({ latency: 2 }, script), unsent }).toEqual({ times: {}, unsent: 100 });
  });

  it.each([
    ['on the same bottleneck', [0, 1]],
    ['elsewhere', [2, 3]],
  ])('does not report a flow %s that a callback cancels at the instant it is due', (_, route) => {
    const flows = {};
    const start = (net) => {
      flows.a = net.send(0, 1, 100, 'a');
      flows.b = net.send(...route, 100, 'b');
    };
    const onFinish = (name, net) => expect(net.cancel(flows[name === 'a' ? 'b' : 'a'])).toBe(0);
    expect(Object.keys(finishes({ onFinish }, { 0: start }))).toHaveLength(1);
  });

  it('starts a flow from a callback at the time of the finish', () => {
    const onFinish = (count, net) => count < 3 && net.send(0, 4, 10, count + 1);
    expect(finishes({ onFinish }, { 0: (net) => net.send(0, 4, 10, 1) })).toEqual({ 1: 1, 2: 2, 3: 3 });
  });

  it('holds flows through an outage, in which others use their share of the NIC', () => {
    const script = {
      0: (net) => (net.send(0, 4, 100, 'crossing'), net.send(0, 1, 380, 'local')),
      2: (net) => net.setLinkCapacity('up', 0),
      7: (net) => net.setLinkCapacity('up', 40),
    };
    expect(finishes({}, script)).toEqual({ crossing: 9, local: 4 });
  });

  it('has no next finish while the link stays down', () => {
    expect(finishes({ up: 0 }, { 0: (net) => net.send(0, 4, 1, 'a') })).toEqual({});
  });

  it('slows both directions of a NIC', () => {
    const script = {
      0: (net) => (net.send(0, 1, 200, 'out'), net.send(2, 0, 300, 'in')),
      1: (net) => net.setNicCapacity(0, 25),
    };
    expect(finishes({}, script)).toEqual({ out: 5, in: 9 });
  });

  it('refuses sizes and capacities that are not numbers it can share', () => {
    expect(() => finishes({}, { 0: (net) => net.send(0, 1, NaN, 'a') })).toThrow('cannot carry NaN bytes');
    expect(() => finishes({}, { 0: (net) => net.setNicCapacity(0, -1) })).toThrow('cannot be -1');
  });
});

describe('extreme values', () => {
  it('finishes a 1-byte flow beside a 100 GB one at t = 1,000,000 s', () => {
    const start = (net) => (net.send(0, 4, 1e11, 'huge'), net.send(0, 4, 1, 'tiny'));
    const { huge, tiny } = finishes({ nic: 1e9, up: 1e8 }, { 1_000_000: start });
    expect(tiny).toBeCloseTo(1e6 + 2e-8, 9);
    expect(huge).toBeCloseTo(1e6 + 1000 + 1e-8, 9);
  });

  it('finishes a flow too brief for the clock to tell', () => {
    expect(finishes({ nic: 1e12 }, { 1e9: (net) => net.send(0, 1, 1e-3, 'a') })).toEqual({ a: 1e9 });
  });

  it('carries 100 TB for three months', () => {
    const start = (net) => (net.send(0, 4, 75e12, 'a'), net.send(1, 5, 25e12, 'b'));
    expect(finishes({ nic: 125e6, up: 12.5e6 }, { 0: start })).toEqual({ a: 8e6, b: 4e6 });
  });
});
