# Iterations shorten as blocks reach the cloud. A job uses only the blocks that were there at its start.
# Try: --set hdfs.migration=upfront
# Try: --set hdfs.migration=none --set scheduler.locality=preferred
name: Migration beneath the iterations
onPremise:  { vms: 3, slots: 2 }
offPremise: { vms: 9, slots: 2 }
link: { bandwidth: 100 Mbps }
hdfs: { blockSize: 100 MB, migration: async }
scheduler: { locality: enforced }
runtime: { preset: ideal }
workload:
  input: 9.6 GB
  iterations: 7
  jobs:
    - map: { time: 15 s }
