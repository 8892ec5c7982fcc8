import { withOverrides } from '../../model/scenario/overrides.ts';

/** Random, priced, helped by bursting unless the link is thin, and simulated in under a millisecond. */
const SMALL_JOB = {
  name: 'Small job',
  onPremise: { vms: 1, slots: 2 },
  offPremise: { vms: 3, slots: 2 },
  link: { bandwidth: '100 Mbps' },
  hdfs: { replication: 1, migration: 'none' },
  scheduler: { locality: 'preferred' },
  runtime: { preset: 'ideal' },
  workload: {
    input: '240 MB',
    jobs: [
      { map: { tasks: 12, time: { mean: '20 s', sd: '4 s' } }, shuffle: '10 MB', reduce: { time: '2 s' } },
    ],
  },
  prices: { currency: 'USD', vmPerHour: 3.6, egressPerGB: { down: 0.1 } },
};

export function smallJob(overrides = {}) {
  return { document: withOverrides(SMALL_JOB, overrides) };
}
