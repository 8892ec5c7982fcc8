import { randomItem, randomStream } from '../../model/random.ts';
import { withOverrides } from '../../model/scenario/overrides.ts';
import { ScenarioError } from '../../model/scenario/problems.ts';
import { resolveScenario } from '../../model/scenario/resolve.ts';

function dice(...purpose) {
  const random = randomStream(0, ...purpose);
  const between = (low, high) => low * (high / low) ** random();
  return {
    pick: (...items) => randomItem(random, items),
    int: (low, high) => low + Math.floor(random() * (high - low + 1)),
    /** Evenly on a logarithmic scale. */
    amount: (low, high, unit) => `${between(low, high).toPrecision(3)} ${unit}`,
    number: (low, high) => Number(between(low, high).toPrecision(3)),
    /** The fields, with the given probability. */
    maybe: (probability, fields) => (random() < probability ? fields : {}),
  };
}

function site({ pick, int, amount, number, maybe }, vms) {
  return {
    vms,
    slots: pick(4, 4, int(1, 8), int(1, 8), { map: int(0, 4), reduce: int(0, 4) }),
    ...maybe(0.3, { nic: amount(100, 10_000, 'Mbps') }),
    ...maybe(0.3, { speed: number(0.3, 3) }),
    ...maybe(0.15, { speedSpread: number(0.05, 0.8) }),
  };
}

function compute({ pick, amount, number, maybe }) {
  // Short tasks leave the scheduler's delays nothing to hide behind.
  const mean = pick(number(0.05, 2), number(2, 200), number(2, 200), number(2, 200));
  const spread = { mean: `${mean} s`, sd: `${mean * number(0.02, 1.5)} s` };
  const exponential = { distribution: 'exponential', mean: `${mean} s` };
  return {
    time: pick(spread, spread, spread, spread, exponential, `${mean} s`, `${mean} s`, '0 s'),
    ...maybe(0.3, { rate: amount(2, 200, 'MB/s') }),
  };
}

function job(die) {
  const { pick, int, amount, number, maybe } = die;
  const size = () => pick('0 B', amount(0.01, 100, 'MB'), `${number(0.01, 1.5)}x`, `${number(0.01, 1.5)}x`);
  const skew = () => maybe(0.25, { skew: number(0.1, 1.5) });
  return {
    reads: pick('input', 'input', 'previous'),
    ...maybe(0.1, { portion: number(0.05, 1) }),
    map: { ...compute(die), ...maybe(0.4, { tasks: int(1, 80) }), ...skew() },
    ...maybe(0.8, {
      shuffle: size(),
      ...maybe(0.2, { sort: compute(die) }),
      reduce: { ...compute(die), tasks: pick(1, int(1, 8), int(1, 40)), ...skew() },
    }),
    output: size(),
    ...maybe(0.15, { outputReplication: int(1, 4) }),
  };
}

function runtime({ pick, int, amount, number, maybe }) {
  const settings = Object.entries({
    heartbeat: pick('0 s', amount(0.1, 10, 's')),
    masterSlots: int(0, 3),
    jobSubmit: amount(0.1, 20, 's'),
    masterStartup: pick('0 s', amount(0.1, 20, 's')),
    startLaunched: true,
    jobSetup: amount(0.1, 10, 's'),
    taskStartup: pick('0 s', amount(0.1, 10, 's')),
    jobCleanup: amount(0.1, 10, 's'),
    masterLinger: amount(1, 200, 's'),
    clientPoll: amount(0.5, 10, 's'),
    grantsViaMaster: false,
    heartbeatOnStop: false,
    containersPerHeartbeat: int(1, 3),
    remotePerHeartbeat: int(1, 3),
    localityDelay: int(0, 5),
    slowstart: pick(0, 1, number(0.05, 1)),
    reduceRampUp: pick(0, 1, number(0.1, 1)),
    reducePreemption: pick(0, 1),
    parallelCopies: int(1, 20),
    outputsPerFetch: int(1, 5),
    completionPoll: amount(0.1, 10, 's'),
    boundaryRead: amount(0.01, 20, 'MB'),
    replicationInterval: amount(0.5, 30, 's'),
    replicationStreams: int(1, 6),
    replicationWork: int(1, 4),
    speculation: pick(true, false),
    jobFiles: amount(0.1, 200, 'MB'),
    streamingReducers: true,
  });
  const share = pick(0, 0, 0.1, 0.3, 0.6);
  const changes = settings.map(([name, value]) => maybe(share, { [name]: value }));
  return Object.assign({ preset: pick('yarn', 'ideal') }, ...changes);
}

function document(die, seed) {
  const { pick, int, amount, maybe } = die;
  const bandwidth = () => amount(20, 5000, 'Mbps');
  const jobs = (count) => Array.from({ length: count }, () => job(die));
  return {
    onPremise: site(die, pick(3, int(1, 4), int(1, 10))),
    offPremise: {
      ...site(die, pick(0, int(1, 4), int(1, 12), int(1, 12))),
      ...maybe(0.1, { bootTime: amount(1, 600, 's') }),
    },
    link: {
      bandwidth: pick(bandwidth(), bandwidth(), { up: bandwidth(), down: bandwidth() }),
      ...maybe(0.4, { latency: amount(1, 500, 'ms'), ...maybe(0.3, { window: amount(0.06, 8, 'MB') }) }),
      ...maybe(0.2, { duplex: 'half' }),
      ...maybe(0.1, { background: amount(1, 15, 'Mbps') }),
    },
    hdfs: {
      blockSize: pick('128 MiB', '128 MiB', amount(32, 512, 'MB')),
      replication: pick(3, 3, int(1, 4)),
      migration: pick('async', 'async', 'upfront', 'none'),
      ...maybe(0.15, { migrationBandwidth: bandwidth() }),
      output: pick('rack-aware', 'rack-aware', 'load-aware', 'on-premise', 'writer-site'),
    },
    scheduler: {
      locality: pick('enforced', 'enforced', 'preferred'),
      master: pick('anywhere', 'on-premise'),
    },
    runtime: runtime(die),
    workload: {
      input: pick(...Array(9).fill(amount(100, 10_000, 'MB')), '0 B'),
      ...maybe(0.1, { fileSize: amount(50, 1000, 'MB') }),
      iterations: int(1, 5),
      before: jobs(pick(0, 0, 0, 1)),
      jobs: jobs(pick(1, 1, 2, 3)),
      after: jobs(pick(0, 0, 0, 1)),
    },
    seed,
  };
}

/** A small, valid, fault-free scenario, as it would be written. The same number gives the same one. */
export function randomDocument(number: number) {
  for (let attempt = 0; ; attempt++) {
    const candidate = document(dice('scenario', number, attempt), number);
    try {
      resolveScenario(candidate);
      return candidate;
    } catch (error) {
      if (!(error instanceof ScenarioError) || attempt > 100) throw error;
    }
  }
}

export function randomScenario(number: number) {
  return resolveScenario(randomDocument(number));
}

/** The same scenario with some of: failures, stragglers, lost VMs, a varying link and an elastic fleet. */
export function randomFaultyScenario(number: number) {
  const { pick, int, amount, number: factor, maybe } = dice('faults', number);
  const base = randomDocument(number);
  const at = () => amount(5, 1000, 's');
  const fleets = [
    { 'offPremise.schedule': [{ at: at(), vms: int(0, 8) }] },
    { 'offPremise.autoscale': { deadline: amount(100, 5000, 's') } },
    { 'offPremise.market': 'spot', 'offPremise.spot': { meanLifetime: amount(1000, 20_000, 's') } },
  ];
  const troubles = {
    ...maybe(0.4, { 'faults.taskFailures': factor(0.01, 0.3) }),
    ...maybe(0.4, { 'faults.stragglers': { probability: factor(0.02, 0.3), slowdown: factor(2, 20) } }),
    ...maybe(0.5, {
      'faults.vmLosses': [{ at: at(), site: pick('onPremise', 'offPremise'), vms: int(1, 2) }],
    }),
    ...maybe(0.2, { 'link.outages': [{ at: at(), for: at() }] }),
    ...maybe(0.2, { 'link.schedule': [{ at: at(), bandwidth: amount(20, 1000, 'Mbps') }] }),
    ...maybe(0.2, { 'link.noise': { sigma: factor(0.1, 1) } }),
    ...maybe(0.4, pick(...fleets)),
  };
  return resolveScenario(withOverrides(base, troubles));
}
