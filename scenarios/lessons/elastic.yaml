# Every five minutes the policy rents as many of 20 VMs as the deadline needs. Only the time held is billed.
# Try: --set offPremise.autoscale.deadline=2h
# Try: --set offPremise.autoscale=null --set offPremise.vms=0 --set 'offPremise.schedule=[{at: 10min, vms: 8}, {at: 40min, vms: 2}]'
name: An elastic burst
onPremise: { vms: 3, slots: 4 }
offPremise:
  vms: 20
  slots: 4
  bootTime: 90 s
  autoscale: { deadline: 1 h, every: 5 min }
link: { bandwidth: 1 Gbps }
runtime: { preset: yarn }
workload:
  input: 16 GiB
  iterations: 12
  jobs:
    - map: { time: { mean: 60 s, sd: 6 s } }
prices: { currency: USD, vmPerHour: 0.2 }   # an example, not a vendor's
