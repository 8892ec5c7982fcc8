# Connected Components, as measured by Clemente-Castelló, Nicolae, Mayo and Fernández, IEEE TPDS 29(8), 2018.
# Each value is marked: published there, derived from its figures, assumed, or fitted to its runtimes.
# For another of its clusters, change only onPremise.vms, offPremise.vms and link.bandwidth.
# docs/accuracy.md has the reasoning.
name: Connected Components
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
  masterStartup: 3.3 s # fitted: it stands for all the time between two jobs, so the next four are 0
  jobSubmit: 0 s
  jobSetup: 0 s
  jobCleanup: 0 s
  clientPoll: 0 s
  taskStartup: 1 s # assumed
  masterLinger: 5 s # assumed: Hadoop's default
  boundaryRead: 160 kB # assumed
workload:
  input: 300 MB # published
  fileSize: 5 MB # assumed: 60 files
  iterations: 9 # published
  # The fitted times share one factor, and the fitted sizes another. Their proportions are assumed.
  # Times are for tasks of this size: to change the number of reducers, give a rate in place of their time.
  jobs:
    - name: join
      map:
        time: { mean: 3.22 s, sd: 0.4 s } # fitted
      shuffle: 2.35x # fitted
      reduce:
        tasks: 60 # assumed: as for PageRank
        time: { mean: 3.9 s, sd: 0.4 s } # fitted
      output: 2.35x # fitted
    - name: minimum
      reads: previous
      map:
        time: { mean: 3.22 s, sd: 0.4 s } # fitted
      shuffle: 1x # assumed
      reduce:
        tasks: 60 # assumed
        time: { mean: 3.9 s, sd: 0.4 s } # fitted
      output: 5% # assumed: one label for each vertex
    - name: changes
      reads: previous
      map:
        time: 1 s # assumed
      shuffle: 1 kB # assumed
      reduce:
        tasks: 1 # assumed
        time: 1 s # assumed
      output: 1 kB # assumed
  after:
    - name: summary
      map:
        time: 1 s # assumed
      shuffle: 1 MB # assumed
      reduce:
        tasks: 60 # assumed
        time: 0.5 s # assumed
      output: 1 MB # assumed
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
seed: 1
