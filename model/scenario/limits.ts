/** The largest scenario that is accepted. Each limit is well above any real cluster. */
export const LIMITS = {
  vmsPerSite: 100_000,
  slotsPerVm: 1024,
  iterations: 100_000,
  jobRuns: 1_000_000,
  /** A million maps take about 1 GB, so more would exhaust Node's heap. */
  tasksPerJob: 3_000_000,
  blocksPerJob: 3_000_000,
  /** Maps times reducers: each pair is a piece of the shuffle. */
  pairsPerJob: 1e10,
  tasks: 1e9,
  blocks: 1e9,
  pairs: 1e11,
  bytes: 1e18,
  seconds: 1e12,
  /** VMs lost while no task finishes, beyond one whole fleet. The run then ends as a failure. */
  lossesWithoutProgress: 10_000,
  replication: 16,
} as const;
