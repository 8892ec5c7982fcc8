# Ten maps of 10 s on four slots run in three waves, and take 30 s: the last wave is half empty.
# Try: --set workload.jobs.0.map.tasks=12 (still 30 s), then 13 (40 s).
name: Waves
onPremise: { vms: 1, slots: 4 }
runtime: { preset: ideal }
workload:
  input: 0 B
  jobs:
    - map: { tasks: 10, time: 10 s }
