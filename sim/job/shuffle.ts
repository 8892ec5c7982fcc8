import type { Random } from '../../model/random.ts';
import type { Activity } from '../activity.ts';
import type { Vm } from '../cluster/vm.ts';
import { Pulse } from '../pulse.ts';
import { type Consignor, Transfer } from '../traffic.ts';
import type { World } from '../world.ts';
import { FetchList } from './fetch-list.ts';
import type { MapOutputs, OutputListener, Source } from './map-outputs.ts';

/** What the reducers of a job have in common. */
export interface ShuffleContext {
  readonly world: World;
  readonly id: number;
  readonly outputs: MapOutputs;
  readonly fetchOrder: Random;
  fetchFailed(source: Source): void;
}

/** One of a reducer's parallel copies. */
class Copier implements Consignor {
  readonly cause = 'shuffle';
  readonly boundary = false;
  /** The batch under way is the source's outputs from `start` up to `end`. */
  source: Source | undefined = undefined;
  start = 0;
  end = 0;
  /** Serves every batch in turn, so that a fetch allocates nothing. */
  readonly transfer: Transfer;

  constructor(
    private readonly shuffle: Shuffle,
    readonly job: number,
    reducerVm: Vm,
  ) {
    this.transfer = new Transfer(this, [reducerVm, reducerVm]);
  }

  arrived(): void {
    this.shuffle.copyEnded(this, true);
  }

  broken(): void {
    this.shuffle.copyEnded(this, false);
  }
}

/**
 * One reducer's fetching, as in Hadoop's ShuffleSchedulerImpl: a free copier picks a random source with
 * outputs ready, and takes a batch of them. No two copiers work on one source.
 */
export class Shuffle implements Activity, OutputListener {
  private readonly list: FetchList;
  private readonly copiers: Copier[];
  private readonly idleCopiers: Copier[];
  private readonly poll: Pulse | undefined = undefined;
  private readonly openedAt: number;
  private missing: number;
  private listening = false;

  constructor(
    private readonly job: ShuffleContext,
    private readonly vm: Vm,
    private readonly maps: number,
    private readonly partitionBytes: number,
    private readonly done: () => void,
  ) {
    const { kernel, scenario, cluster } = job.world;
    const { parallelCopies, completionPoll } = scenario.runtime;
    this.list = new FetchList(job.outputs, Math.min(maps, cluster.size));
    this.missing = maps;
    this.copiers = Array.from({ length: Math.min(parallelCopies, maps) }, () => new Copier(this, job.id, vm));
    this.idleCopiers = [...this.copiers];
    this.openedAt = kernel.now;
    if (completionPoll > 0) this.poll = new Pulse(kernel, kernel.now, completionPoll, () => this.start());
  }

  start(): void {
    this.list.learnUpTo(this.job.world.kernel.now);
    this.keepCopying();
  }

  cancel(): void {
    this.listening = false;
    this.poll?.cancel();
    for (const { transfer } of this.copiers) this.job.world.traffic.cancel(transfer);
  }

  progress(): number {
    return 1 - this.missing / this.maps;
  }

  outputsArrived(): void {
    if (!this.listening) return;
    this.listening = false;
    if (this.poll) this.poll.request();
    else this.start();
  }

  copyEnded(copier: Copier, arrived: boolean): void {
    this.idleCopiers.push(copier);
    if (!arrived) this.giveUp(copier.source!, copier.start);
    this.list.learnUpTo(this.lastPoll());
    if (arrived) this.receive(copier.source!, copier.start, copier.end);
    this.keepCopying();
  }

  private lastPoll(): number {
    const { kernel, scenario } = this.job.world;
    const interval = scenario.runtime.completionPoll;
    return interval === 0 ? kernel.now : kernel.now - ((kernel.now - this.openedAt) % interval);
  }

  private keepCopying(): void {
    const { list, idleCopiers, job } = this;
    while (list.readyCount > 0 && idleCopiers.length > 0) this.fetchFrom(list.claim(job.fetchOrder));
    if (this.missing === 0) {
      this.cancel();
      this.done();
    } else if (idleCopiers.length > 0) this.awaitOutputs();
  }

  private fetchFrom(place: number): void {
    const { world, outputs } = this.job;
    const source = outputs.sources[outputs.sourceLog[place]];
    const start = outputs.positionLog[place];
    if (source.vm.state === 'gone') return this.giveUp(source, start);
    const end = this.list.batchEnd(source, start, world.scenario.runtime.outputsPerFetch);
    const bytes = (source.sharesUpTo[end] - source.sharesUpTo[start]) * this.partitionBytes;
    if (source.vm === this.vm || bytes === 0) return this.receive(source, start, end);
    const copier = this.idleCopiers.pop()!;
    copier.source = source;
    copier.start = start;
    copier.end = end;
    copier.transfer.path[0] = source.vm;
    world.traffic.send(copier.transfer, bytes);
  }

  private receive(source: Source, start: number, end: number): void {
    this.missing -= end - start;
    this.list.receive(source, end);
  }

  private giveUp(source: Source, start: number): void {
    this.list.strand(source, start);
    this.job.fetchFailed(source);
  }

  private awaitOutputs(): void {
    if (this.list.known < this.job.outputs.sourceLog.length) return this.poll!.request();
    if (!this.listening) this.job.outputs.notifyOfNext(this);
    this.listening = true;
  }
}
