import { inputLayout } from '../../workload/draw.ts';
import { NO_TIME, type Pair, pair } from '../estimate.ts';
import type { Cluster } from './cluster.ts';

/** The limits of the input's migration. */
export class Migration {
  /** No more bytes per second than this arrive off-premise. */
  readonly rate: number = 0;
  /** When it ends, if no job's transfer is in its way. */
  readonly end: Pair = NO_TIME;
  /** All the time that it can keep a NIC or the link from the jobs. */
  readonly interference: number = 0;
  /** The most of that time for each second that the jobs' transfers would need alone. */
  private readonly rivalry: number = 0;

  constructor(private readonly cluster: Cluster) {
    const { scenario, hybrid, up, nic, flowLimit, latency } = cluster;
    const { onPremise, offPremise, hdfs, runtime, workload } = scenario;
    if (!hybrid || hdfs.migration === 'none' || workload.input === 0) return;
    const { replicationInterval, replicationStreams, replicationWork } = runtime;
    const cap = hdfs.migrationBandwidth ?? Infinity;
    const streams = replicationStreams * onPremise.vms;
    const narrowest = Math.min(up, nic.least);
    const blocks = inputLayout(scenario).blockBytes.length;
    const ordersPerRound = replicationWork * cluster.vms;

    const sitesAllow = Math.min(onPremise.vms * onPremise.nic, offPremise.vms * offPremise.nic);
    this.rate = Math.min(up, cap, sitesAllow, streams * flowLimit);
    const fewestRounds = Math.max(Math.ceil(blocks / streams) - 1, Math.ceil(blocks / ordersPerRound) - 2);
    // The holder of the last block is idle only after it fills its streams, or the round's orders run out.
    const idleRounds = blocks / replicationStreams + blocks / ordersPerRound + 3;
    const slowest = workload.input / Math.min(narrowest, cap, flowLimit);
    this.end = pair(
      offPremise.bootTime +
        latency +
        Math.max(workload.input / this.rate, fewestRounds * replicationInterval),
      offPremise.bootTime + slowest + idleRounds * replicationInterval + blocks * latency,
    );
    if (hdfs.migration === 'upfront') return;
    this.interference = workload.input / narrowest;
    this.rivalry = Math.min(streams, cap < narrowest ? cap / (narrowest - cap) : Infinity);
  }

  /** The most bytes that have arrived by a time. It is negative until the VMs have booted. */
  arrivedBy(seconds: number): number {
    return this.rate * (seconds - this.cluster.scenario.offPremise.bootTime);
  }

  /** The most that it adds to transfers that need `seconds` of the network. */
  delayTo(seconds: number): number {
    return Math.min(this.interference, this.rivalry * seconds);
  }
}
