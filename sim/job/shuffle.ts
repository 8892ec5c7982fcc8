import { type Random, randomIndex } from '../../model/random.ts';
import type { Activity } from '../activity.ts';
import type { Vm } from '../cluster/vm.ts';
import { Pulse } from '../pulse.ts';
import type { Consignor, Transfer } from '../traffic.ts';
import type { World } from '../world.ts';
import type { MapOutputs, Output, OutputListener, Source } from './map-outputs.ts';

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
  source!: Source;
  outputs = 0;
  transfer: Transfer | undefined;

  constructor(
    private readonly shuffle: Shuffle,
    readonly job: number,
  ) {}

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
  /** By source: outputs that have arrived, and outputs that are known but have not, those in flight included. */
  private readonly fetched: number[] = [];
  private readonly backlog: number[] = [];
  /** The sources with a backlog and no copier. */
  private readonly ready: number[] = [];
  private readonly copiers: Copier[];
  private readonly idleCopiers: Copier[];
  private readonly poll: Pulse | undefined;
  private readonly openedAt: number;
  private known = 0;
  private missing: number;
  private listening = false;

  constructor(
    private readonly job: ShuffleContext,
    private readonly vm: Vm,
    private readonly maps: number,
    private readonly partitionBytes: number,
    private readonly done: () => void,
  ) {
    const { kernel, scenario } = job.world;
    const { parallelCopies, completionPoll } = scenario.runtime;
    this.missing = maps;
    this.copiers = Array.from({ length: Math.min(parallelCopies, maps) }, () => new Copier(this, job.id));
    this.idleCopiers = [...this.copiers];
    this.openedAt = kernel.now;
    if (completionPoll > 0) this.poll = new Pulse(kernel, kernel.now, completionPoll, () => this.start());
  }

  start(): void {
    this.learnUpTo(this.job.world.kernel.now);
    this.keepCopying();
  }

  cancel(): void {
    this.listening = false;
    this.poll?.cancel();
    for (const { transfer } of this.copiers) if (transfer) this.job.world.traffic.cancel(transfer);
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
    this.learnUpTo(this.lastPoll());
    if (arrived) this.receive(copier.source.index, copier.outputs);
    else this.job.fetchFailed(copier.source);
    this.keepCopying();
  }

  private lastPoll(): number {
    const { kernel, scenario } = this.job.world;
    const interval = scenario.runtime.completionPoll;
    return interval === 0 ? kernel.now : kernel.now - ((kernel.now - this.openedAt) % interval);
  }

  private learnUpTo(time: number): void {
    const { sources, sourceLog, timeLog } = this.job.outputs;
    const { backlog, fetched } = this;
    for (; this.known < sourceLog.length && timeLog[this.known] <= time; this.known++) {
      const source = sourceLog[this.known];
      if (source === backlog.length) {
        backlog.push(0);
        fetched.push(0);
        if (this.has(sources[source].replaces)) continue;
      }
      if (backlog[source]++ === 0) this.ready.push(source);
    }
  }

  private has(output: Output | undefined): boolean {
    if (output === undefined) return false;
    return this.fetched[output.source.index] > output.position || this.has(output.source.replaces);
  }

  private keepCopying(): void {
    const { ready, idleCopiers, job } = this;
    while (ready.length > 0 && idleCopiers.length > 0) {
      const pick = randomIndex(job.fetchOrder, ready.length);
      const source = job.outputs.sources[ready[pick]];
      ready[pick] = ready[ready.length - 1];
      ready.pop();
      this.fetchFrom(source);
    }
    if (this.missing === 0) {
      this.cancel();
      this.done();
    } else if (idleCopiers.length > 0) this.awaitOutputs();
  }

  private fetchFrom(source: Source): void {
    const { world } = this.job;
    if (source.vm.state === 'gone') return this.job.fetchFailed(source);
    const outputs = Math.min(this.backlog[source.index], world.scenario.runtime.outputsPerFetch);
    const first = this.fetched[source.index];
    const bytes = (source.sharesUpTo[first + outputs] - source.sharesUpTo[first]) * this.partitionBytes;
    if (source.vm === this.vm || bytes === 0) return this.receive(source.index, outputs);
    const copier = this.idleCopiers.pop()!;
    copier.source = source;
    copier.outputs = outputs;
    copier.transfer = world.traffic.start(copier, [source.vm, this.vm], bytes);
  }

  private receive(source: number, outputs: number): void {
    this.missing -= outputs;
    this.fetched[source] += outputs;
    if ((this.backlog[source] -= outputs) > 0) this.ready.push(source);
  }

  private awaitOutputs(): void {
    if (this.known < this.job.outputs.sourceLog.length) return this.poll!.request();
    if (!this.listening) this.job.outputs.notifyOfNext(this);
    this.listening = true;
  }
}
