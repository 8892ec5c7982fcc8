# Fitted by `burstsim profile` to one on-premise run of the test cluster.

name: shuffle-heavy
onPremise: { vms: 3, slots: 2, nic: 956.4 Mbps }
offPremise: { vms: 0, slots: 2, nic: 956.4 Mbps }
hdfs: { blockSize: 32 MiB, replication: 3 }
runtime:
  preset: yarn
  startLaunched: false
  jobSubmit: 2.27 s
  clientPoll: 0 s
  masterStartup: 2.106 s
  jobSetup: 0.32 s
  jobCleanup: 0.036 s
  parallelCopies: 5
  speculation: false
  heartbeat: 1 s
  containersPerHeartbeat: 1
  remotePerHeartbeat: 100
  localityDelay: 0
  slowstart: 0.5
  masterSlots: 1
  taskStartup: 1.032 s
workload:
  input: 0.5 GiB
  iterations: 3
  jobs:
    - name: shuffle-heavy
      map:
        time: 0.5 s
        rate: 4.804 MB/s
        spread:
          - [ 0.969, 0.987, 1, 1.03, 1.05 ]
          - [ 0.969, 0.999, 1.02, 1.02, 1.02 ]
          - [ 0.968, 0.976, 0.983, 1.01, 1.02 ]
          - [ 0.985 ]
      shuffle: 0.6251x
      sort:
        time: 0.25 s
        spread:
          - [ 0.001, 0.001, 0.001, 0.465, 1.34 ]
          - [ 1.32, 1.36, 2.14, 2.38 ]
      reduce:
        tasks: 9
        time: 0.5 s
        rate: 4.846 MB/s
        spread:
          - [ 0.996, 1, 0.993, 1, 1.02 ]
          - [ 0.993, 1, 0.993, 0.995 ]
      output: 0.03125x
scheduler: { locality: enforced, master: on-premise }
