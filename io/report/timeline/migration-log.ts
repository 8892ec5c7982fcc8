import type { ReplicaEvent } from '../../../sim/events.ts';
import { StepSeries } from './step-series.ts';

/** How many of the input's blocks have an off-premise replica. The count falls when a VM leaves with one. */
export class MigrationLog {
  /** The off-premise VMs that hold each migrated block. */
  private readonly holders = new Map<number, number[]>();
  private readonly migrated = new StepSeries();

  constructor(private readonly onPremiseVms: number) {}

  add({ job, block, replicas, timeSeconds }: ReplicaEvent): void {
    if (job !== null) return;
    const offPremise = replicas.filter((vm) => vm >= this.onPremiseVms);
    this.set(block, offPremise, timeSeconds);
  }

  vmLeft(vm: number, seconds: number): void {
    for (const [block, vms] of this.holders) {
      if (vms.includes(vm)) this.set(block, vms.toSpliced(vms.indexOf(vm), 1), seconds);
    }
  }

  shares(blocks: number, seconds: number): number[] {
    return this.migrated.means(seconds).map((migrated) => Number((migrated / blocks).toFixed(4)));
  }

  private set(block: number, vms: number[], seconds: number): void {
    const before = this.holders.size;
    if (vms.length > 0) this.holders.set(block, vms);
    else this.holders.delete(block);
    this.migrated.step(seconds, this.holders.size - before);
  }
}
