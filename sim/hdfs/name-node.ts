import { type Random, randomIndex, randomItem, randomStream } from '../../model/random.ts';
import { fleetSize } from '../../model/scenario/sites.ts';
import type { Layout } from '../../model/workload/splits.ts';
import { OFF_PREMISE, ON_PREMISE, otherSite, type Site, SITES, type Vm } from '../cluster/vm.ts';
import { Gauge } from '../gauge.ts';
import { idsOf } from '../traffic.ts';
import type { Substrate } from '../world.ts';
import { Block, Dataset } from './dataset.ts';
import { chooseTarget, PLACEMENTS, replicasAt } from './placement.ts';
import { type Order, Replicator } from './replicator.ts';
import { WriteLoad } from './write-load.ts';

/** Where every block is, and where it should be. */
export class NameNode {
  readonly offPremiseBytes: Gauge;
  private readonly datasets = new Set<Dataset>();
  private readonly replicator: Replicator;
  private readonly draws: Record<'input' | 'output' | 'read' | 'copy', Random>;
  private watchers: { holds: () => boolean; action: () => void }[] = [];

  constructor(private readonly world: Substrate) {
    const stream = (purpose: string): Random => randomStream(world.scenario.seed, 'hdfs', purpose);
    this.draws = {
      input: stream('input'),
      output: stream('output'),
      read: stream('read'),
      copy: stream('copy'),
    };
    this.offPremiseBytes = new Gauge(world.kernel);
    this.replicator = new Replicator(world, {
      nextOrder: (block) => this.nextOrder(block),
      copied: (block, order) => this.addReplica(block, order),
    });
  }

  /** Puts input on the on-premise VMs, as it is before the run, and sets its migration going. */
  load(layout: Layout): Dataset {
    const { hdfs, offPremise } = this.world.scenario;
    const { replication } = hdfs;
    const migrates = hdfs.migration !== 'none' && fleetSize(offPremise) > 0;
    const dataset = new Dataset(null, layout, replication, PLACEMENTS['on-premise'], migrates);
    this.datasets.add(dataset);
    for (let index = 0; index < layout.blockBytes.length; index++) {
      const block = new Block(dataset, index, ON_PREMISE, this.place(dataset, this.draws.input));
      dataset.blocks.push(block);
      this.failIfLost(block);
      if (!migrates || block.bytes === 0) continue;
      dataset.migration.blocks++;
      this.replicator.request(block);
    }
    return dataset;
  }

  createOutput(job: number, layout: Layout, replication: number): Dataset {
    const { output } = this.world.scenario.hdfs;
    const dataset = new Dataset(job, layout, replication, PLACEMENTS[output], false);
    if (output === 'load-aware') dataset.load = new WriteLoad(this.world.cluster);
    this.datasets.add(dataset);
    return dataset;
  }

  delete(dataset: Dataset): void {
    dataset.deleted = true;
    this.datasets.delete(dataset);
    dataset.blocks.forEach((block) => this.count(block, -1));
    this.notify();
  }

  /** Where a block that this VM writes goes. */
  targetsFor(dataset: Dataset, writer: Vm): Vm[] {
    return this.place(dataset, this.draws.output, writer);
  }

  /** Adds the blocks of a task that has succeeded. */
  commit(blocks: Block[]): void {
    for (const block of blocks) {
      block.dataset.blocks[block.index] = block;
      this.count(block, +1);
      this.failIfLost(block);
      if (block.replicas.some((vm) => vm.state === 'gone')) {
        this.dropGoneReplicas(block);
        this.replicator.request(block);
      }
    }
  }

  /** The reader's own disk, else a VM of its site, else any; ties are random. */
  nearestReplica({ replicas }: Block, reader: Vm): Vm {
    if (replicas.includes(reader)) return reader;
    const near = replicas.filter((vm) => vm.site === reader.site);
    return randomItem(this.draws.read, near.length > 0 ? near : replicas);
  }

  hostOpened(): void {
    this.replicator.retryParked();
  }

  /** Readers fail over at once; new copies wait until the NameNode knows of the loss. */
  hostDeparted(vm: Vm, crashed: boolean): void {
    const blocks = this.blocksOn(vm);
    for (const block of blocks) this.dropGoneReplicas(block);
    this.world.kernel.after(crashed ? this.world.scenario.runtime.dataNodeTimeout : 0, () => {
      for (const block of blocks) this.replicator.request(block);
      this.notify();
    });
  }

  /** Copies the blocks that depend on a draining VM, then calls `done`. */
  evacuate(vm: Vm, done: () => void): void {
    const isSafe = (block: Block): boolean =>
      block.dataset.deleted || block.bytes === 0 || block.replicas.some(({ state }) => state === 'up');
    const atRisk = this.blocksOn(vm).filter((block) => !isSafe(block));
    if (atRisk.length === 0) return done();
    for (const block of atRisk) this.replicator.request(block);
    this.when(
      () => atRisk.every(isSafe),
      () => this.evacuate(vm, done),
    );
  }

  /** Calls `action` once, as soon as the condition holds after a change to the replicas. */
  when(holds: () => boolean, action: () => void): void {
    if (holds()) action();
    else this.watchers.push({ holds, action });
  }

  private notify(): void {
    for (const { holds, action } of this.watchers.splice(0)) this.when(holds, action);
  }

  private place({ replication, placement, load }: Dataset, random: Random, writer?: Vm): Vm[] {
    const home = writer?.site ?? ON_PREMISE;
    const staysHome = load?.isExcessive(otherSite(home));
    const replicas: Vm[] = [];
    while (replicas.length < replication) {
      const sites = staysHome ? [home, otherSite(home)] : placement(home, replicas);
      const target = chooseTarget(sites, replicas, this.world.cluster.hosts, random, writer);
      if (target === undefined) break;
      replicas.push(target);
    }
    load?.add(replicas);
    // A copy has no spare capacity, which saves 100 bytes a block.
    return replicas.slice();
  }

  private nextOrder(block: Block): Order | 'settled' | 'parked' {
    const { dataset, home } = block;
    if (dataset.deleted || block.bytes === 0) return 'settled';
    const staying = block.replicas.filter((vm) => vm.state === 'up');
    const order = (cause: Order['cause'], sites: Site[]): Order | undefined => {
      const target = chooseTarget(sites, block.replicas, this.world.cluster.hosts, this.draws.copy);
      return target && { cause, target };
    };
    const unmigrated = dataset.migrates && replicasAt(OFF_PREMISE, staying) === 0;
    const short = staying.length < dataset.replication;
    if (!unmigrated && !short) return 'settled';
    return (
      (unmigrated ? order('migration', [OFF_PREMISE]) : undefined) ??
      (short ? order('repair', dataset.placement(home, staying)) : undefined) ??
      // The last copy goes wherever it can.
      (staying.length === 0 ? order('repair', [home, otherSite(home)]) : undefined) ??
      'parked'
    );
  }

  private addReplica(block: Block, { cause, target }: Order): void {
    if (block.dataset.deleted) return;
    const { kernel, observe } = this.world;
    const replicas = [...block.replicas, target];
    const [onPremise, offPremise] = SITES.map((site) => replicasAt(site, replicas));
    if (onPremise > 1 && onPremise + offPremise > block.dataset.replication) {
      const excess = replicas.filter((vm) => vm.site === ON_PREMISE)[randomIndex(this.draws.copy, onPremise)];
      replicas.splice(replicas.indexOf(excess), 1);
    }
    this.setReplicas(block, replicas);
    if (cause === 'migration' && block.dataset.migrated) block.dataset.migration.seconds ??= kernel.now;
    observe?.({
      type: 'replica',
      cause,
      job: block.dataset.job,
      block: block.index,
      replicas: idsOf(replicas),
      timeSeconds: kernel.now,
    });
    this.notify();
  }

  private dropGoneReplicas(block: Block): void {
    const left = block.replicas.filter((vm) => vm.state !== 'gone');
    this.setReplicas(block, left);
    this.failIfLost(block);
  }

  private failIfLost(block: Block): void {
    if (block.replicas.length > 0 || block.bytes === 0) return;
    const data = block.dataset.job === null ? 'the input' : `the output of job ${block.dataset.job}`;
    this.world.fail('data-lost', `Block ${block.index} of ${data} has no replica left`);
  }

  private setReplicas(block: Block, replicas: Vm[]): void {
    this.count(block, -1);
    block.replicas = replicas;
    this.count(block, +1);
  }

  private count(block: Block, sign: number): void {
    const copies = block.replicas.filter((vm) => vm.site === OFF_PREMISE).length;
    if (copies === 0) return;
    this.offPremiseBytes.add(sign * copies * block.bytes);
    if (block.dataset.migrates) block.dataset.migration.migratedBlocks += sign;
  }

  private blocksOn(vm: Vm): Block[] {
    return [...this.datasets].flatMap(({ blocks }) => blocks.filter(({ replicas }) => replicas.includes(vm)));
  }
}
