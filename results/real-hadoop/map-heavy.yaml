# Fitted by `burstsim profile` to one on-premise run of the test cluster.

name: map-heavy
onPremise: { vms: 3, slots: 2, nic: 956.4 Mbps }
offPremise: { vms: 0, slots: 2, nic: 956.4 Mbps }
hdfs: { blockSize: 32 MiB, replication: 3 }
runtime:
  preset: yarn
  startLaunched: false
  jobSubmit: 2.164 s
  clientPoll: 0 s
  masterStartup: 2.411 s
  jobSetup: 0.536 s
  jobCleanup: 0.031 s
  parallelCopies: 5
  speculation: false
  heartbeat: 1 s
  containersPerHeartbeat: 1
  remotePerHeartbeat: 100
  localityDelay: 0
  slowstart: 0.5
  masterSlots: 1
  taskStartup: 1.7 s
workload:
  input: 0.5 GiB
  iterations: 3
  jobs:
    - name: map-heavy
      map:
        time: 0.5 s
        rate: 3.248 MB/s
        spread:
          - [ 0.98, 0.999, 1.01, 1.03, 1.05 ]
          - [ 0.975, 0.994, 1, 1.01, 1.01 ]
          - [ 0.973, 0.994, 0.998, 1, 1.01 ]
          - [ 0.971 ]
      shuffle: 0.03125x
      sort: { time: 0 s }
      reduce: { tasks: 2, time: 0.5 s, rate: 5.508 MB/s }
      output: 0.03125x
scheduler: { locality: enforced, master: on-premise }
