import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { Network } from '../../../sim/network/network.ts';
import { drive } from './drive.ts';

const folder = process.env.BURSTSIM_CORPUS && join(process.env.BURSTSIM_CORPUS, 'flow-oracle');

describe('the flow oracle', () => {
  if (!folder) return it.skip('needs BURSTSIM_CORPUS');

  it.each(readdirSync(folder).filter((name) => name.endsWith('.json')))('agrees on %s', (name) => {
    const { nodes, link, flows } = JSON.parse(readFileSync(join(folder, name), 'utf8'));
    const clock = { now: 0 };
    const finishes = new Map();
    const network = new Network(
      {
        nodes: nodes.map(({ site, nic }) => ({ site: site === 'on' ? 0 : 1, nic })),
        link: { ...link, latency: 0, flowLimit: Infinity },
      },
      (flow) => finishes.set(flow, clock.now),
    );
    const start = (flow) => () => network.send(flow.src, flow.dst, flow.bytes, flow);
    drive(
      network,
      flows.map((flow) => ({ at: flow.start, act: start(flow) })),
      clock,
    );

    expect(finishes.size).toBe(flows.length);
    for (const [flow, finish] of finishes) {
      const tolerance = 1e-9 * (flow.finish - flow.start) + 1e-12 * flow.finish;
      expect(Math.abs(finish - flow.finish)).toBeLessThanOrEqual(tolerance);
    }
  });
});
