import { shuffler } from 'd3-array';
import seedrandom from 'seedrandom';
import { drive } from './drive.ts';

/**
 * A topology and a fixed list of steps. Each case draws which features it uses, so that every mix
 * occurs. Round cases take their numbers from a few values, which makes rates and finishes tie.
 */
export function randomCase(seed) {
  const random = seedrandom(`network ${seed}`);
  const pick = (values) => values[Math.floor(random() * values.length)];
  const round = random() < 0.4;
  const around = (value) => value * (round ? pick([0.5, 1, 1, 2]) : 4 ** (2 * random() - 1));
  const sometimes = (share) => (random() < 0.4 ? share : 0);

  const sameNic = random() < 0.6;
  const nodes = Array.from({ length: pick([2, 3, 5, 8, 16, 40]) }, () => ({
    site: pick([0, 1, 1]),
    nic: sameNic ? 120 : around(120),
  }));
  const bandwidth = pick([3, 20, 120, 600, 1e5]);
  const link = {
    up: around(bandwidth),
    down: around(bandwidth),
    latency: sometimes(around(0.25)),
    flowLimit: random() < 0.25 ? around(pick([2, 30])) : Infinity,
  };
  const throttles = [around(10), around(100)];
  const shares = { cancel: sometimes(0.1), peek: sometimes(0.1), capacity: sometimes(0.1) };
  const [relayed, throttled, capped, fromOne] = [0.3, 0.3, 0.3, 0.6].map(sometimes);
  const gap = pick([0.03125, 0.25, 2]);

  const steps = [];
  const shuffle = shuffler(random);
  const ids = nodes.map((_, id) => id);
  let at = 0;
  for (let left = pick([10, 60, 200]); left > 0; left--) {
    if (random() < 0.6) at += around(gap);
    const earlier = Math.floor(random() * steps.length);
    // Rounding decides whether a flow due at the very instant of a cancellation or an outage escapes it.
    const offBeat = at + random() / 1000;
    if (random() < shares.cancel) steps.push({ at: round ? offBeat : at, kind: 'cancel', flow: earlier });
    else if (random() < shares.peek) steps.push({ at, kind: 'remaining', flow: earlier });
    else if (random() < shares.capacity) {
      const target = pick(['up', 'down', pick(ids)]);
      const capacity = pick([0, around(10), around(200)]);
      steps.push({ at: round && capacity === 0 ? offBeat : at, kind: 'capacity', target, capacity });
      steps.push({ at: at + around(2), kind: 'capacity', target, capacity: around(100) });
    } else {
      const path = shuffle([...ids]);
      if (random() < fromOne) path.sort((a, b) => +(b === 0) - +(a === 0));
      path.length = Math.min(path.length, random() < relayed ? pick([3, 4, 5]) : 2);
      const throttle = random() < throttled ? pick([0, 1]) : undefined;
      const cap = random() < capped ? around(20) : undefined;
      steps.push({ at, kind: 'flow', path, bytes: around(pick([15, 120])), throttle, cap });
    }
  }
  return { topology: { nodes, link, halfDuplex: random() < 0.15 }, throttles, steps };
}

/** Plays a case. For each step, gives the time at which its flow finished or the bytes that it was told of. */
export function play(Network, { topology, throttles, steps }) {
  const clock = { now: 0 };
  const live = new Map();
  const outcomes = steps.map(() => ({ finish: 0, bytes: 0 }));
  const network = new Network(topology, (id) => {
    live.delete(id);
    outcomes[id].finish = clock.now;
  });
  const shared = throttles.map((capacity) => network.addThrottle(capacity));

  function act({ kind, flow, target, capacity, path, bytes, throttle, cap }, id) {
    if (kind === 'capacity') {
      if (typeof target === 'string') network.setLinkCapacity(target, capacity);
      else network.setNicCapacity(target, capacity);
    } else if (kind === 'flow') {
      const limit = cap === undefined ? shared[throttle] : network.addThrottle(cap);
      live.set(
        id,
        path.length > 2 ? network.relay(path, bytes, id) : network.send(...path, bytes, id, limit),
      );
    } else if (live.has(flow)) {
      outcomes[id].bytes = network[kind](live.get(flow));
      if (kind === 'cancel') live.delete(flow);
    }
  }

  const script = steps.map((step, id) => ({ at: step.at, act: () => act(step, id) }));
  drive(
    network,
    script.sort((a, b) => a.at - b.at),
    clock,
  );
  return { outcomes, unfinished: live.size };
}
