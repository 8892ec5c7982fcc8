# The link follows a measured series, wavers around it, carries other traffic and goes down for a minute.
# Try: --set link.outages=[]
# Try: --set link.window=64KiB
name: A link that varies
onPremise:  { vms: 3, slots: 4 }
offPremise: { vms: 3, slots: 4 }
link:
  bandwidth: 200 Mbps
  latency: 40 ms
  window: 4 MiB
  background: 20 Mbps
  schedule: varying-link.csv
  noise: { sigma: 0.2, every: 10 s, correlation: 0.7 }
  outages: [{ at: 5 min, for: 1 min }]
runtime: { preset: ideal }
workload:
  input: 2 GB
  iterations: 5
  jobs:
    - map: { time: 20 s }
      shuffle: 1x
      reduce: { tasks: 12, time: 10 s }
      output: 50%
