# Fitted by `burstsim profile` to one on-premise run of the test cluster.

name: TeraSort
onPremise: { vms: 3, slots: 2, nic: 956.4 Mbps }
offPremise: { vms: 0, slots: 2, nic: 956.4 Mbps }
hdfs: { blockSize: 32 MiB, replication: 3 }
runtime:
  preset: yarn
  startLaunched: false
  jobSubmit: 2.3 s
  clientPoll: 0 s
  masterStartup: 2.734 s
  jobSetup: 0.114 s
  jobCleanup: 0.043 s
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
  input: 0.2 GB
  iterations: 1
  jobs:
    - name: TeraSort
      map:
        time: 0.5 s
        rate: 9.666 MB/s
        spread:
          - [ 1.02, 1.12, 1.2, 1.21, 1.22 ]
          - [ 0.228 ]
      shuffle: 1.04x
      sort:
        time: 0.5 s
        rate: 121.7 MB/s
        spread: [ 0.967, 0.969, 1.1, 0.967 ]
      reduce:
        tasks: 4
        time: 0.5 s
        rate: 49.51 MB/s
        spread: [ 0.522, 0.947, 0.929, 1.6 ]
      output: 1x
      outputReplication: 1
scheduler: { locality: enforced, master: on-premise }
