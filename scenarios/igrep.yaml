# I-GREP, as measured by Clemente-Castelló, Nicolae, Mayo and Fernández, IEEE TPDS 29(8), 2018.
# Each value is marked: published there, derived from its figures, assumed, or fitted to its runtimes.
# For another of its clusters, change only onPremise.vms, offPremise.vms and link.bandwidth.
# docs/accuracy.md has the reasoning.
name: I-GREP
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
  jobFiles: 45 MB # fitted: it stands for all that a job sends besides its data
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
  input: 20 GB # published
  iterations: 50 # published
  jobs:
    - name: search
      map:
        time:
          mean: 5.6 s # fitted
          sd: 2 s # derived from ARIA's upper bound
      shuffle: 0.5 MB # published: under 1 MB
      reduce:
        tasks: 1 # assumed: Hadoop's default
        time: 0.2 s # assumed
      output: 1 kB # assumed
    - name: sort
      reads: previous
      map:
        time: 0.4 s # assumed
      shuffle: 1x # assumed
      reduce:
        tasks: 1 # assumed: Hadoop's Grep sets it
        time: 0.4 s # assumed
      output: 1x # assumed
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
