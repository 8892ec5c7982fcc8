# Fitted by `burstsim profile` to one on-premise run of the test cluster.

name: output-heavy
onPremise: { vms: 3, slots: 2, nic: 956.4 Mbps }
offPremise: { vms: 0, slots: 2, nic: 956.4 Mbps }
hdfs: { blockSize: 32 MiB, replication: 3 }
runtime:
  preset: yarn
  startLaunched: false
  jobSubmit: 3.12 s
  clientPoll: 0 s
  masterStartup: 2.583 s
  jobSetup: 0.425 s
  jobCleanup: 0.037 s
  parallelCopies: 5
  speculation: false
  heartbeat: 1 s
  containersPerHeartbeat: 1
  remotePerHeartbeat: 100
  localityDelay: 0
  slowstart: 0.5
  masterSlots: 1
  taskStartup: 1.088 s
workload:
  input: 0.5 GiB
  iterations: 3
  jobs:
    - name: output-heavy
      map:
        time: 0.5 s
        rate: 4.84 MB/s
        spread:
          - [ 0.982, 1.01, 1.01, 1.02, 1.07 ]
          - [ 0.962, 0.993, 0.997, 1.02, 1.04 ]
          - [ 0.969, 0.972, 0.982, 0.989, 1 ]
          - [ 0.978 ]
      shuffle: 0.03125x
      sort:
        time: 0.237 s
        spread:
          - [ 0.001, 0.128, 0.735, 0.242, 1.69 ]
          - [ 0.0318, 1.14, 2.6, 2.43 ]
      reduce:
        tasks: 9
        time: 0.5 s
        rate: 0.2412 MB/s
        spread:
          - [ 0.991, 1, 0.998, 1.03, 1 ]
          - [ 0.978, 0.982, 0.988, 1.02 ]
      output: 0.4999x
scheduler: { locality: enforced, master: on-premise }
