# A shared cluster for `burstsim replay replay TRACE`. It has 600 VMs, the size of the cluster behind SWIM's
# Facebook trace of 2009. SWIM gives only bytes, so every other value here is assumed: use your own.
name: A shared cluster of 450 + 150 VMs
onPremise:  { vms: 450, slots: 8, nic: 1 Gbps }
offPremise: { vms: 150, slots: 8, nic: 1 Gbps }
link: { bandwidth: 10 Gbps, latency: 5 ms }
hdfs: { migration: none, output: on-premise }   # each job has its own input, so nothing is gained by moving it
scheduler: { locality: preferred, jobs: fair }
runtime:
  preset: yarn
  slowstart: 0.95      # on a shared cluster, early reducers hold slots that other jobs could use
replay: { bytesPerReducer: 1 GB, maxReducers: 999 }
workload:
  input: 1 GB          # a replay takes sizes from the trace, and only times and rates from this job
  jobs:
    - name: pattern
      map: { time: { mean: 3 s, sd: 1 s }, rate: 8 MB/s }
      reduce: { time: { mean: 3 s, sd: 1 s }, rate: 10 MB/s, skew: 0.2 }
prices:                # examples, not a vendor's
  currency: USD
  vmPerHour: 0.4
  egressPerGB: { down: 0.02 }
  links: [{ bandwidth: 10 Gbps, perHour: 2.5 }]
seed: 1
