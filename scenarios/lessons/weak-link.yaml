# Maps run on-premise and the reducer off-premise, so 1 GB crosses 100 Mbps: 10 + 80 + 10 = 100 s.
# Try: --set link.bandwidth=1Gbps (28 s).
name: The weak link
onPremise:  { vms: 1, slots: { map: 4, reduce: 0 } }
offPremise: { vms: 1, slots: { map: 0, reduce: 1 } }
link: { bandwidth: 100 Mbps }
runtime: { preset: ideal }
workload:
  input: 0 B
  jobs:
    - map: { tasks: 4, time: 10 s }
      shuffle: 1 GB
      reduce: { tasks: 1, time: 10 s }
