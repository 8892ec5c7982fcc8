// Where blocks must be, and where they may be, whichever VMs the NameNode picks.
import type { DrawnJob } from '../../workload/draw.ts';
import type { Cluster } from './cluster.ts';

/** The blocks that a job reads. */
export interface Source {
  /** Each is on at least this many on-premise VMs. */
  copies: number;
  /** Which of them have a replica off-premise. */
  offPremise: 'none' | 'migrating' | 'some' | 'all';
}

/** What a job's write pipelines pass through. */
export interface Pipelines {
  mayLeaveVm: boolean;
  mustLeaveVm: boolean;
  mayCross: boolean;
  mustCross: boolean;
  output: Source;
}

export function inputSource({ scenario, hybrid }: Cluster): Source {
  const { onPremise, hdfs } = scenario;
  const copies = Math.min(onPremise.vms, hdfs.replication);
  if (!hybrid || hdfs.migration === 'none') return { copies, offPremise: 'none' };
  // A migrated block gives up an on-premise replica, unless it was short of replicas or it is the last.
  const kept = Math.max(1, Math.min(copies, hdfs.replication - 1));
  return { copies: kept, offPremise: hdfs.migration === 'upfront' ? 'all' : 'migrating' };
}

/** `booted` says whether the off-premise VMs are sure to have joined when the job starts. */
export function pipelinesOf({ scenario, hybrid, vms }: Cluster, job: DrawnJob, booted: boolean): Pipelines {
  const { onPremise, hdfs } = scenario;
  const replication = job.spec.outputReplication ?? hdfs.replication;
  const staysHome = !hybrid || hdfs.output === 'on-premise';
  const spansSites = !staysHome && hdfs.output === 'rack-aware' && replication > 1;
  const mayCross = hybrid && (staysHome || (hdfs.output !== 'writer-site' && replication > 1));
  const mustCross = spansSites && booted;
  return {
    mayLeaveVm: mayCross || (replication > 1 && vms > 1),
    mustLeaveVm: mustCross || (staysHome && replication > 1 && onPremise.vms > 1),
    mayCross,
    mustCross,
    output: staysHome
      ? { copies: Math.min(onPremise.vms, replication), offPremise: 'none' }
      : { copies: spansSites ? 1 : 0, offPremise: mustCross ? 'all' : 'some' },
  };
}
