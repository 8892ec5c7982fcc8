import { type Random, randomStream } from '../../model/random.ts';
import { masterHeartbeat } from '../../model/scenario/runtime.ts';
import type { TaskKind } from '../../model/scenario/sites.ts';
import type { DrawnJob } from '../../model/workload/draw.ts';
import type { Site, Vm } from '../cluster/vm.ts';
import type { Dataset } from '../hdfs/dataset.ts';
import { Pulse } from '../pulse.ts';
import type { Answer, Application } from '../scheduler/application.ts';
import type { Distance } from '../scheduler/locality.ts';
import type { World } from '../world.ts';
import { Allocator, type Phase } from './allocator.ts';
import { Attempt, type AttemptContext, type Outcome } from './attempt.ts';
import { MapOutputs, type Source } from './map-outputs.ts';
import { Master, type MasterListener } from './master.ts';
import { PhaseClock } from './phase-clock.ts';
import { Speculator } from './speculator.ts';
import { Task } from './task.ts';
import { WaitingMaps } from './waiting-maps.ts';

/** One MapReduce job, from its submission until its last task has succeeded. */
export class Job implements Application, AttemptContext, MasterListener {
  readonly id: number;
  readonly output: Dataset;
  readonly outputs = new MapOutputs();
  readonly fetchOrder: Random;
  readonly clock = new PhaseClock();
  readonly master: Master;
  launchedAt: number | undefined = undefined;
  private readonly phases: Record<TaskKind, Phase>;
  private readonly allocator: Allocator;
  private readonly speculator: Speculator | undefined = undefined;
  /** Containers that the master will collect at its next heartbeat. */
  private readonly granted = new Set<Attempt>();
  private heartbeat: Pulse | undefined = undefined;
  /** False until the master's first heartbeat has brought its requests to the scheduler. */
  private asking = false;

  constructor(
    readonly world: World,
    readonly drawn: DrawnJob,
    readonly input: Dataset,
    readonly queue: string,
    private readonly done: () => void,
  ) {
    const { scenario, nameNode, kernel } = world;
    this.id = drawn.index;
    this.output = nameNode.createOutput(
      this.id,
      drawn.output,
      drawn.spec.outputReplication ?? scenario.hdfs.replication,
    );
    this.fetchOrder = randomStream(scenario.seed, this.id, 'fetch order');
    this.phases = { map: phaseOf('map', drawn.maps), reduce: phaseOf('reduce', drawn.reducers) };
    this.allocator = new Allocator(
      world,
      new WaitingMaps(drawn.splits, input),
      this.phases,
      (task, vm, distance) => this.grant(task, vm, distance),
    );
    // Hadoop submits the largest splits first.
    const { bytes } = drawn.splits;
    const maps = this.phases.map.tasks.toSorted((a, b) => bytes[b.index] - bytes[a.index]);
    for (const task of maps.concat(this.phases.reduce.tasks)) this.allocator.add(task);
    if (scenario.runtime.speculation) {
      this.speculator = new Speculator(kernel, this.phases, this.allocator, (task) => this.ask(task));
    }
    this.master = new Master(world, this.label, startsLaunched(world, drawn), this);
  }

  get label(): string {
    return `${this.id} (${this.drawn.spec.name})`;
  }

  get heldSlots(): number {
    const master = this.master.state === 'queued' ? 0 : this.master.slots;
    return master + this.phases.map.running.size + this.phases.reduce.running.size;
  }

  wants(kind: TaskKind, site: Site): boolean {
    return this.asking ? this.allocator.wants(kind, site) : kind === 'map' && this.master.wants(site);
  }

  offer(vm: Vm, reach?: Distance): Answer {
    return this.asking ? this.allocator.offer(vm, reach) : this.master.offer(vm);
  }

  roomRanOut(): void {
    if (this.allocator.starved) this.heartbeat?.request();
  }

  masterStarted(): void {
    const { kernel, scenario } = this.world;
    this.launchedAt ??= kernel.now;
    const { runtime } = scenario;
    this.heartbeat = new Pulse(kernel, kernel.now + runtime.jobSetup, masterHeartbeat(runtime), () =>
      this.beat(),
    );
    this.heartbeat.request();
  }

  /** The next master recovers the finished tasks from the job's history, and starts the others again. */
  masterDied(): void {
    this.stop('lost');
  }

  attemptEnded(attempt: Attempt, outcome: Outcome): void {
    const { task } = attempt;
    const { world } = this;
    task.running = task.running.filter((other) => other !== attempt);
    this.phases[task.kind].running.delete(attempt);
    this.granted.delete(attempt);
    // Before the slot is offered again, so that a master without heartbeats has its say first.
    this.heartbeat?.request();
    world.scheduler.release(attempt.container);
    world.tally.attempts[outcome]++;
    if (outcome === 'succeeded') return this.succeed(attempt);
    if (outcome === 'failed' && ++task.failures >= world.scenario.runtime.maxAttempts) {
      return world.fail(
        'task-failed',
        `${task.kind} ${task.index} of job ${this.label} failed ${task.failures} times`,
      );
    }
    if (!task.done && task.running.length === 0) this.ask(task);
  }

  fetchFailed(source: Source): void {
    if (source.reportedDead) return;
    source.reportedDead = true;
    this.world.kernel.after(this.world.scenario.runtime.fetchTimeout, () => this.vmExpired(source.vm));
  }

  vmExpired(vm: Vm): void {
    if (this.master.state === 'finished') return;
    for (const map of this.outputs.writeOff(vm)) {
      const task = this.phases.map.tasks[map];
      task.done = false;
      this.phases.map.finished--;
      this.ask(task);
    }
  }

  /** Ends every attempt, and asks for no more. */
  stop(outcome: Outcome): void {
    this.asking = false;
    this.heartbeat?.cancel();
    this.heartbeat = undefined;
    for (const { running } of Object.values(this.phases)) for (const attempt of running) attempt.end(outcome);
  }

  whatWaits(): string {
    if (this.master.state === 'queued') return `job ${this.label} waits for a container for its master`;
    const [maps, reducers] = (['map', 'reduce'] as const).map(
      (kind) => `${this.allocator.waiting(kind)} wait for a slot and ${this.phases[kind].running.size} run`,
    );
    return `of the maps of job ${this.label}, ${maps}; of its reducers, ${reducers}`;
  }

  private ask(task: Task): void {
    this.allocator.add(task);
    this.heartbeat?.request();
  }

  private grant(task: Task, vm: Vm, distance: Distance | undefined): void {
    const attempt = new Attempt(this, task, vm, distance);
    task.running = task.running.concat(attempt);
    this.phases[task.kind].running.add(attempt);
    this.granted.add(attempt);
    this.heartbeat!.request();
  }

  private beat(): void {
    this.asking = true;
    for (const attempt of this.granted) {
      this.clock.launched(attempt, this.world.kernel.now);
      attempt.launch();
    }
    this.granted.clear();
    this.allocator.review();
    if (this.allocator.hasUnsentRequests) this.heartbeat!.request();
    this.speculator?.wake();
    this.world.scheduler.demandChanged();
  }

  private succeed(attempt: Attempt): void {
    const { task, vm } = attempt;
    const { kernel, nameNode, tally } = this.world;
    const phase = this.phases[task.kind];
    task.done = true;
    phase.finished++;
    tally.computedSeconds += attempt.work;
    this.allocator.remove(task);
    for (const twin of task.running) twin.end('superseded');
    this.clock.succeeded(attempt, kernel.now);
    this.speculator?.succeeded(attempt);
    if (task.kind === 'map' && this.drawn.reducers > 0) {
      return this.outputs.publish(task.index, vm, this.drawn.mapShares[task.index], kernel.now);
    }
    nameNode.commit(attempt.written);
    if (phase.finished < phase.tasks.length) return;
    this.stop('superseded');
    this.outputs.discard();
    this.world.scheduler.withdraw(this);
    this.master.finish();
    this.done();
  }
}

export function startsLaunched({ scenario }: World, { index }: DrawnJob): boolean {
  return index === 0 && scenario.runtime.startLaunched;
}

function phaseOf(kind: TaskKind, tasks: number): Phase {
  return {
    tasks: Array.from({ length: tasks }, (_, index) => new Task(kind, index)),
    running: new Set(),
    finished: 0,
  };
}
