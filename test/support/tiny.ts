import { withOverrides } from '../../model/scenario/overrides.ts';
import { resolveScenario } from '../../model/scenario/resolve.ts';
import { simulate } from '../../sim/simulate.ts';

/** One slot on-premise, a 10 MB/s link, 100 MB blocks and no overheads: all of it can be worked by hand. */
const TINY = {
  onPremise: { vms: 1, slots: 1, nic: '1000 MB/s' },
  offPremise: { vms: 0, slots: 1, nic: '1000 MB/s' },
  link: { bandwidth: '10 MB/s' },
  hdfs: { blockSize: '100 MB', replication: 1, migration: 'none' },
  scheduler: { locality: 'preferred' },
  runtime: { preset: 'ideal' },
  workload: { input: '0 B' },
};

/** Maps run on-premise and reducers off-premise, so the whole shuffle crosses the link. */
export const ACROSS = {
  'onPremise.slots': { map: 1, reduce: 0 },
  'offPremise.slots': { map: 0, reduce: 1 },
  'offPremise.vms': 1,
};

export function tinyScenario(jobs, overrides = {}) {
  return resolveScenario(withOverrides(TINY, { 'workload.jobs': [jobs].flat(), ...overrides }));
}

/** The result of a run, with its events by type. */
export function runTiny(jobs, overrides = {}) {
  const events = { job: [], task: [], transfer: [], traffic: [], replica: [], vm: [], link: [] };
  const result = simulate(tinyScenario(jobs, overrides), (event) => events[event.type].push(event));
  return { ...result, events };
}

export function makespan(jobs, overrides = {}) {
  const { failure, makespanSeconds } = runTiny(jobs, overrides);
  if (failure) throw new Error(failure.message);
  return makespanSeconds;
}
