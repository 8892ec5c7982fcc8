import type { Layout } from '../../model/workload/splits.ts';
import type { Site, Vm } from '../cluster/vm.ts';
import type { RunResult } from '../result.ts';
import type { Placement } from './placement.ts';
import type { WriteLoad } from './write-load.ts';

/** The input, or the output of one job. */
export class Dataset {
  /** In the order of the layout. A job's output fills in as its tasks commit. */
  readonly blocks: Block[] = [];
  readonly migration: RunResult['migration'] = { blocks: 0, migratedBlocks: 0, seconds: null };
  load: WriteLoad | undefined = undefined;
  deleted = false;

  constructor(
    /** The job that writes it; null for input. */
    readonly job: number | null,
    readonly layout: Layout,
    readonly replication: number,
    readonly placement: Placement,
    /** Whether each block is to have one replica off-premise. */
    readonly migrates: boolean,
  ) {}

  get migrated(): boolean {
    return this.migration.migratedBlocks === this.migration.blocks;
  }
}

export class Block {
  replication: 'settled' | 'queued' | 'copying' = 'settled';

  constructor(
    readonly dataset: Dataset,
    readonly index: number,
    readonly home: Site,
    public replicas: Vm[],
  ) {}

  get bytes(): number {
    return this.dataset.layout.blockBytes[this.index];
  }

  isAt(site: Site): boolean {
    return this.replicas.some((vm) => vm.site === site);
  }
}
