# VMs differ in speed, and one attempt in twenty is eight times slower. Backups cut the tail that they leave.
# Try: --set runtime.speculation=false
name: Noisy neighbours
onPremise:  { vms: 3, slots: 4 }
offPremise: { vms: 6, slots: 4, speedSpread: 0.25 }
link: { bandwidth: 1 Gbps }
runtime: { preset: yarn }
faults:
  stragglers: { probability: 5%, slowdown: 8 }
workload:
  input: 8 GiB
  iterations: 10
  jobs:
    - map: { time: 60 s }
