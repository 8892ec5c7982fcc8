import { OFF_PREMISE, ON_PREMISE } from '../cluster/vm.ts';
import type { World } from '../world.ts';

/** Sends a job's own files over the link once, as the client's write of them to HDFS does, then calls `done`. */
export function stageFiles(world: World, job: number, done: () => void): void {
  const { jobFiles } = world.scenario.runtime;
  const { hosts } = world.cluster;
  if (jobFiles === 0 || hosts.some((vms) => vms.length === 0)) return done();
  const path = [ON_PREMISE, OFF_PREMISE].map((site) => hosts[site][job % hosts[site].length]);
  const broken = (): void => stageFiles(world, job, done);
  world.traffic.start({ cause: 'staging', job, boundary: false, arrived: done, broken }, path, jobFiles);
}
