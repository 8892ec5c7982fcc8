import { randomStream } from '../../model/random.ts';
import type { DrawnJob } from '../../model/workload/draw.ts';
import type { Activity } from '../activity.ts';
import type { Container, Tenant, Vm } from '../cluster/vm.ts';
import type { TaskEvent } from '../events.ts';
import type { Block, Dataset } from '../hdfs/dataset.ts';
import { FileWrite, SplitRead } from '../hdfs/streams.ts';
import type { Timer } from '../kernel.ts';
import { type Distance, DISTANCE_NAMES } from '../scheduler/locality.ts';
import { Shuffle, type ShuffleContext } from './shuffle.ts';
import type { Task } from './task.ts';

export type Outcome = TaskEvent['outcome'];

/** The job, as its attempts see it. */
export interface AttemptContext extends ShuffleContext {
  readonly drawn: DrawnJob;
  readonly input: Dataset;
  readonly output: Dataset;
  attemptEnded(attempt: Attempt, outcome: Outcome): void;
}

/** One try at a task, in one container: start-up, read or shuffle, sort, compute, write. */
export class Attempt implements Tenant {
  readonly container: Container;
  readonly number: number;
  readonly speculative: boolean;
  /** NaN at first, so that V8 stores it as a double even when the first grant is at time 0. */
  readonly grantedAt: number = NaN;
  launchedAt: number | null = null;
  readAt: number | null = null;
  sortAt: number | null = null;
  computeAt: number | null = null;
  writeAt: number | null = null;
  written: Block[] = [];
  /** What stretches this attempt's compute: its VM, and being a straggler. */
  private readonly slowness: number;
  /** The share of its compute after which it fails, if it is to. */
  private readonly failsAfter: number | undefined = undefined;
  private timer: Timer | undefined = undefined;
  private activity: Activity | undefined = undefined;
  private frozenProgress: number | undefined = undefined;

  constructor(
    private readonly job: AttemptContext,
    readonly task: Task,
    readonly vm: Vm,
    private readonly distance: Distance | undefined,
  ) {
    const { kernel, scheduler, scenario } = job.world;
    this.container = scheduler.allocate(vm, task.kind, 1, this);
    this.number = task.attempts++;
    this.speculative = task.running.length > 0;
    this.grantedAt = kernel.now;
    this.slowness = 1 / vm.speed;
    const { stragglers, taskFailures } = scenario.faults;
    if (stragglers || taskFailures > 0) {
      const luck = randomStream(scenario.seed, 'faults', job.id, task.kind, task.index, this.number);
      if (luck() < (stragglers?.probability ?? 0)) this.slowness *= stragglers!.slowdown;
      if (luck() < taskFailures) this.failsAfter = luck();
    }
  }

  /** Sort and compute on a VM of speed 1. */
  get work(): number {
    return this.nominalSort + this.nominalCompute;
  }

  launch(): void {
    if (this.frozenProgress !== undefined) return;
    this.launchedAt = this.now;
    this.wait(this.job.world.scenario.runtime.taskStartup, this.read);
  }

  end(outcome: Outcome): void {
    this.halt();
    this.job.world.observe?.(this.describe(outcome));
    this.job.attemptEnded(this, outcome);
  }

  freeze(): void {
    this.frozenProgress = this.progress();
    this.halt();
  }

  expire(): void {
    this.end('lost');
  }

  /** As Hadoop reports it: for a reducer, a third each for shuffle, sort and reduce. */
  progress(): number {
    if (this.frozenProgress !== undefined) return this.frozenProgress;
    if (this.readAt === null) return 0;
    if (this.task.kind === 'map') return this.shareDoneSince(this.readAt);
    if (this.sortAt === null) return this.activity!.progress() / 3;
    if (this.computeAt === null) return (1 + (this.now - this.sortAt) / (this.timer!.time - this.sortAt)) / 3;
    return (2 + this.shareDoneSince(this.computeAt)) / 3;
  }

  private read(): void {
    const { job, vm, task } = this;
    const { drawn, world, id } = job;
    this.readAt = this.now;
    this.activity =
      task.kind === 'map'
        ? new SplitRead(world, id, vm, job.input, drawn.splits, task.index, () => this.compute())
        : new Shuffle(job, vm, drawn.maps, this.inputBytes, () => this.sort());
    this.activity.start();
  }

  private sort(): void {
    this.sortAt = this.now;
    const doneWhileFetching = this.streams ? this.now - this.readAt! : 0;
    this.wait(Math.max(0, this.nominalSort * this.slowness - doneWhileFetching), this.compute);
  }

  /** Always through the kernel, so that an attempt never ends inside the call that launched it. */
  private compute(): void {
    this.computeAt = this.now;
    this.activity = undefined;
    const seconds = this.nominalCompute * this.slowness * (this.failsAfter ?? 1);
    const { kernel } = this.job.world;
    if (this.streams && this.failsAfter === undefined) {
      return this.write(() => {
        this.activity = undefined;
        this.timer = kernel.at(Math.max(this.now, this.computeAt! + seconds), () => this.end('succeeded'));
      });
    }
    this.timer = kernel.after(seconds, () => {
      if (this.failsAfter !== undefined) this.end('failed');
      else if (this.writes) this.write(() => this.end('succeeded'));
      else this.end('succeeded');
    });
  }

  private write(done: () => void): void {
    const { world, id, output } = this.job;
    const file = new FileWrite(world, id, this.vm, output, this.task.index, done);
    this.writeAt = this.now;
    this.written = file.blocks;
    this.activity = file;
    file.start();
  }

  private wait(seconds: number, step: (this: Attempt) => void): void {
    if (seconds === 0) step.call(this);
    else this.timer = this.job.world.kernel.after(seconds, () => step.call(this));
  }

  private halt(): void {
    this.timer?.cancel();
    this.activity?.cancel();
    this.activity = undefined;
  }

  /** The simulator takes the steps in turn, but a real task streams through them: so progress is by time. */
  private shareDoneSince(start: number): number {
    const { now, activity } = this;
    const computeEnd = (this.computeAt ?? now) + this.nominalCompute * this.slowness;
    const moved = activity?.progress() ?? 1;
    if (moved === 0) return this.writeAt === null ? 0 : 1;
    const transferLeft = ((now - (this.writeAt ?? start)) * (1 - moved)) / moved;
    const computeLeft = Math.max(0, computeEnd - now);
    const left = this.streams ? Math.max(computeLeft, transferLeft) : computeLeft + transferLeft;
    return (now - start) / (now - start + left) || 0;
  }

  private get now(): number {
    return this.job.world.kernel.now;
  }

  private get streams(): boolean {
    return this.task.kind === 'reduce' && this.job.world.scenario.runtime.streamingReducers;
  }

  private get writes(): boolean {
    return this.task.kind === 'reduce' || this.job.drawn.reducers === 0;
  }

  private get nominalSort(): number {
    return this.task.kind === 'map' ? 0 : this.job.drawn.sortSeconds[this.task.index];
  }

  private get nominalCompute(): number {
    const { mapSeconds, reduceSeconds } = this.job.drawn;
    return (this.task.kind === 'map' ? mapSeconds : reduceSeconds)[this.task.index];
  }

  private get inputBytes(): number {
    const { splits, shuffleBytes, reduceShares } = this.job.drawn;
    return this.task.kind === 'map'
      ? splits.bytes[this.task.index]
      : shuffleBytes * reduceShares[this.task.index];
  }

  private describe(outcome: Outcome): TaskEvent {
    const { job, task, distance } = this;
    return {
      type: 'task',
      job: job.id,
      kind: task.kind,
      task: task.index,
      attempt: this.number,
      vm: this.vm.id,
      locality: distance === undefined ? null : DISTANCE_NAMES[distance],
      speculative: this.speculative,
      outcome,
      grantSeconds: this.grantedAt,
      startSeconds: this.launchedAt,
      readStartSeconds: this.readAt,
      sortStartSeconds: this.sortAt,
      computeStartSeconds: this.computeAt,
      writeStartSeconds: this.writeAt,
      computeEndSeconds:
        this.computeAt === null
          ? null
          : Math.min(this.now, this.computeAt + this.nominalCompute * this.slowness),
      endSeconds: this.now,
      inputBytes: this.inputBytes,
      outputBytes: this.writes ? job.drawn.outputFileBytes[task.index] : 0,
    };
  }
}
