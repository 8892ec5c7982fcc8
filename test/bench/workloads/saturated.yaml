# The solver's hardest kind of traffic: every NIC is full, so one finish changes the rates of many.
name: Benchmark, saturated
onPremise: { vms: 50, slots: { map: 4, reduce: 4 }, nic: 1 Gbps }
offPremise: { vms: 50, slots: { map: 4, reduce: 4 }, nic: 1 Gbps }
link: { bandwidth: 100 Gbps, latency: 0 ms }
hdfs: { replication: 3, migration: none }
scheduler: { locality: preferred }
runtime: { preset: ideal, slowstart: 0.05, parallelCopies: 5 }
workload:
  input: 0 B # the baseline's maps read nothing
  iterations: 1
  jobs:
    - name: shuffle
      map: { tasks: 800, time: { mean: 20 s, sd: 5 s }, skew: 0.1 }
      shuffle: 2000 GB
      reduce: { tasks: 400, time: { mean: 10 s, sd: 2.5 s }, skew: 0.1 }
      output: 500 GB
seed: 1
