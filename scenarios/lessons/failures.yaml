# One attempt in fifty fails, and two cloud VMs die. Hadoop takes ten minutes to give up on a silent VM.
# Try: --set runtime.nodeTimeout=30s --set runtime.dataNodeTimeout=30s
# Try: --set faults.vmLosses=[]
name: Failed tasks and lost VMs
onPremise:  { vms: 3, slots: 4 }
offPremise: { vms: 6, slots: 4 }
link: { bandwidth: 500 Mbps }
scheduler: { master: on-premise }
runtime: { preset: yarn }
faults:
  taskFailures: 2%
  vmLosses: [{ at: 8 min, site: offPremise, vms: 2 }]
workload:
  input: 8 GiB
  iterations: 10
  jobs:
    - map: { time: 40 s }
      shuffle: 25%
      reduce: { tasks: 8, time: 20 s }
      output: 10%
