import { range } from 'd3-array';
import { describe, expect, it } from 'vitest';
import { Network } from '../../../sim/network/network.ts';
import { play, randomCase } from './random-case.ts';
import { ReferenceNetwork } from './reference.ts';

describe('the network, on random cases', () => {
  it('finishes and cancels each flow as plain progressive filling does', () => {
    for (const seed of range(600)) {
      const fast = play(Network, randomCase(seed));
      const plain = play(ReferenceNetwork, randomCase(seed));
      const errors = fast.outcomes.flatMap(({ finish, bytes }, step) => [
        Math.abs(finish - plain.outcomes[step].finish) / (1 + finish),
        Math.abs(bytes - plain.outcomes[step].bytes) / 100,
      ]);
      expect(fast.unfinished, `seed ${seed}`).toBe(0);
      expect(Math.max(...errors), `seed ${seed}`).toBeLessThan(1e-11);
    }
  });

  it.each([1024, 2 ** -30])('scales its results exactly when sizes and times are scaled by %d', (factor) => {
    for (const seed of range(100)) {
      const scaled = randomCase(seed);
      scaled.topology.link.latency *= factor;
      for (const step of scaled.steps)
        Object.assign(step, { at: step.at * factor, bytes: step.bytes * factor });
      const expected = play(Network, randomCase(seed)).outcomes.map(({ finish, bytes }) => ({
        finish: finish * factor,
        bytes: bytes * factor,
      }));
      expect(play(Network, scaled).outcomes).toEqual(expected);
    }
  });

  it('gives the very same results when every flow is asked what remains at every event', () => {
    class Observed extends Network {
      live = new Map();

      constructor(topology, onFinish) {
        super(topology, (id) => (this.live.delete(id), onFinish(id)));
      }

      send(from, to, bytes, id, throttle) {
        return this.live.set(id, super.send(from, to, bytes, id, throttle)).get(id);
      }

      nextFinish() {
        const next = super.nextFinish();
        this.live.forEach((flow) => this.remaining(flow));
        return next;
      }
    }
    for (const seed of range(100)) {
      const uncancelled = randomCase(seed);
      uncancelled.steps = uncancelled.steps.filter(({ kind }) => kind !== 'cancel');
      expect(play(Observed, uncancelled)).toEqual(play(Network, uncancelled));
    }
  });
});
