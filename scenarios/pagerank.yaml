# PageRank, as measured by Clemente-Castelló, Nicolae, Mayo and Fernández, IEEE TPDS 29(8), 2018.
# Each value is marked: published there, derived from its figures, assumed, or fitted to its runtimes.
# For another of its clusters, change only onPremise.vms, offPremise.vms and link.bandwidth.
# docs/accuracy.md has the reasoning.
name: PageRank
onPremise:
  vms: 3 # published
  slots: 4 # derived: maps, reducers and the master shared them
  nic: 1 Gbps # published
offPremise:
  vms: 12 # published
  slots: 4 # derived
  nic: 1 Gbps # published
link:
  bandwidth: 100 Mbps # published
  duplex: half # derived: PageRank's reduce time is that of its bytes in both directions together
hdfs:
  blockSize: 128 MiB # assumed: Hadoop's default
  replication: 3 # published
  migration: async # published
  output: load-aware # assumed: Hadoop's default limit on a DataNode's load
scheduler:
  locality: enforced # published
  master: on-premise # assumed: the first iteration then has the slots of the run on 3 VMs
runtime:
  preset: yarn
  slowstart: 1 # derived: the total task time leaves no room for reducers that wait
  streamingReducers: true # derived: a 1 Gbps link cost the reducers nothing
  speculation: false # assumed: the paper's model has no backup attempts
  jobFiles: 45 MB # assumed: near what was fitted for I-GREP and K-Means
  # Derived: the task times hold the gaps between jobs too, and leave this little for start-up.
  jobSubmit: 0 s
  masterStartup: 0.5 s
  jobSetup: 0 s
  jobCleanup: 0 s
  clientPoll: 0 s
  taskStartup: 1 s # assumed
  masterLinger: 5 s # assumed: Hadoop's default
  boundaryRead: 160 kB # assumed
workload:
  input: 2.8 GB # published
  fileSize: 47 MB # assumed: 60 files, as from a generator with as many reducers
  iterations: 5 # published
  # The times share one fitted factor. Their division between maps and reducers is derived; the rest is assumed.
  jobs:
    - name: spread
      map:
        time: { mean: 11.7 s, sd: 0.93 s } # fitted
      shuffle: 1.15x # fitted
      sort:
        time: { mean: 7.78 s, sd: 0.62 s } # fitted
      reduce:
        tasks: 60 # derived from the waves in the paper's bounds
        time: { mean: 31.1 s, sd: 2.5 s } # fitted
      output: 2x # published
    - name: sum
      reads: previous
      map:
        time: { mean: 17.5 s, sd: 1.4 s } # fitted
      shuffle: 1x # published
      sort:
        time: { mean: 15.6 s, sd: 1.2 s } # fitted
      reduce:
        tasks: 60 # derived
        time: { mean: 3.89 s, sd: 0.31 s } # fitted
      output: 2.5% # assumed: one rank for each page
prices: # examples, not any provider's
  currency: USD
  vmPerHour: 0.2
  egressPerGB: { down: 0.09 }
  links:
    - { bandwidth: 100 Mbps, perHour: 0.1 }
    - { bandwidth: 200 Mbps, perHour: 0.15 }
    - { bandwidth: 500 Mbps, perHour: 0.25 }
    - { bandwidth: 1 Gbps, perHour: 0.4 }
    - { bandwidth: 10 Gbps, perHour: 2.5 }
    - { bandwidth: 100 Gbps, perHour: 20 }
seed: 4 # its runtimes are near the mean over seeds
