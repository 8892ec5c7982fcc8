# Fitted by `burstsim profile` to one on-premise run of the test cluster.

name: TeraSort
onPremise: { vms: 3, slots: 2, nic: 956.4 Mbps }
hdfs: { blockSize: 32 MiB, replication: 1 }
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
        rate: 9.954 MB/s
        spread:
          - [ 1.02, 1.12, 1.2, 1.22, 1.23 ]
          - [ 0.208 ]
      shuffle: 1.04x
      sort:
        time: 0.5 s
        rate: 933.6 Mbps
        spread: [ 0.967, 0.97, 1.1, 0.968 ]
      reduce:
        tasks: 4
        time: 0.5 s
        rate: 49.51 MB/s
        spread: [ 0.522, 0.947, 0.929, 1.6 ]
      output: 1x
scheduler: { locality: enforced, master: on-premise }
