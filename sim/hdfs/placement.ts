import { type Random, randomItem } from '../../model/random.ts';
import type { Scenario } from '../../model/scenario/schema.ts';
import { ON_PREMISE, otherSite, type Site, type Vm } from '../cluster/vm.ts';

/** The sites that may take a block's next replica, best first. `home` is where the block was written. */
export type Placement = (home: Site, replicas: readonly Vm[]) => Site[];

/** Hadoop's rule, with a site for a rack: one replica at the writer, then two on the other rack. */
const rackAware: Placement = (home, replicas) => {
  const away = otherSite(home);
  const atHome = replicas.filter((vm) => vm.site === home).length;
  return atHome === 0 || replicas.length - atHome > atHome ? [home, away] : [away, home];
};

export const PLACEMENTS: Record<Scenario['hdfs']['output'], Placement> = {
  'rack-aware': rackAware,
  // Except for the blocks that `WriteLoad` turns away.
  'load-aware': rackAware,
  'on-premise': () => [ON_PREMISE],
  'writer-site': (home) => [home],
};

/** A VM for one more replica: at the first site that has room, the writer if it can, or else any. */
export function chooseTarget(
  sites: readonly Site[],
  replicas: readonly Vm[],
  hosts: readonly Vm[][],
  random: Random,
  writer?: Vm,
): Vm | undefined {
  for (const site of sites) {
    if (writer?.site === site && !replicas.includes(writer)) return writer;
    if (replicasAt(site, replicas) === hosts[site].length) continue;
    for (;;) {
      const vm = randomItem(random, hosts[site]);
      if (!replicas.includes(vm)) return vm;
    }
  }
  return undefined;
}

/** Replicas on a draining VM do not count: they are about to go. */
export function replicasAt(site: Site, replicas: readonly Vm[]): number {
  let count = 0;
  for (const vm of replicas) if (vm.site === site && vm.state === 'up') count++;
  return count;
}
