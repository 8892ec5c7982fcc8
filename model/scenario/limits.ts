/** The largest scenario that is accepted. Each limit is well above any real cluster. */
export const LIMITS = {
  vmsPerSite: 100_000,
  slotsPerVm: 1024,
  iterations: 100_000,
  jobRuns: 1_000_000,
  tasksPerJob: 10_000_000,
  blocksPerJob: 10_000_000,
  tasks: 1_000_000_000,
  replication: 16,
} as const;
