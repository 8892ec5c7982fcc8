import type { Cluster } from '../cluster/cluster.ts';
import type { Site, Vm } from '../cluster/vm.ts';

/** Hadoop's dfs.namenode.redundancy.considerLoad.factor. */
const LOAD_FACTOR = 2;

/**
 * BlockPlacementPolicyDefault skips DataNodes with more than twice the mean load. A job's writers run together,
 * so the replicas that a site has taken of the job's output stand for its load.
 */
export class WriteLoad {
  private readonly replicasAt = [0, 0];

  constructor(private readonly cluster: Cluster) {}

  isExcessive(site: Site): boolean {
    const { replicasAt, cluster } = this;
    return (
      replicasAt[site] * cluster.size >
      LOAD_FACTOR * (replicasAt[0] + replicasAt[1]) * cluster.hosts[site].length
    );
  }

  add(replicas: readonly Vm[]): void {
    for (const { site } of replicas) this.replicasAt[site]++;
  }
}
