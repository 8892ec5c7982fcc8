import { groups, rollup, sum } from 'd3-array';
import type { Scenario } from '../../model/scenario/schema.ts';
import { slotsPerVm, type TaskKind } from '../../model/scenario/sites.ts';
import type { DrawnJob } from '../../model/workload/draw.ts';
import type { JobEvent, TaskEvent, TransferEvent } from '../../sim/events.ts';
import { noBytes } from '../../sim/result.ts';
import { differ, exceeds, type Report } from './breach.ts';

interface Tenancy {
  vm: number;
  kind: TaskKind;
  slots: number;
  from: number;
  to: number;
}

/** The invariants that can be judged once a job has ended, against the tasks that the seed draws. */
export class JobAudit {
  private readonly attempts: TaskEvent[] = [];
  private readonly arrived = noBytes();

  constructor(
    private readonly scenario: Scenario,
    readonly drawn: DrawnJob,
    /** When each VM that has left did so. The array of a VM is in order. */
    private readonly departures: Map<number, number[]>,
    private readonly report: Report,
  ) {}

  addAttempt(attempt: TaskEvent): void {
    const { grantSeconds, startSeconds, readStartSeconds, sortStartSeconds, endSeconds } = attempt;
    const { computeStartSeconds, writeStartSeconds } = attempt;
    const steps = [grantSeconds, startSeconds, readStartSeconds, sortStartSeconds, computeStartSeconds];
    const times = [0, ...steps, writeStartSeconds, endSeconds].filter((time) => time !== null);
    if (times.some((time, i) => time < times[i - 1])) {
      this.report('time runs forward', `the steps of ${this.name(attempt)} are out of order`);
    }
    this.attempts.push(attempt);
  }

  addTransfer({ cause, bytes, complete, boundary }: TransferEvent): void {
    if (complete && !boundary) this.arrived[cause] += bytes;
  }

  /** Without its event, the job was cut short by a failure. */
  close(job?: JobEvent): void {
    this.checkSlots(job);
    if (job === undefined) return;
    const { mapSeconds, shuffleSeconds, reduceSeconds, overheadSeconds } = job;
    const phases = [mapSeconds, shuffleSeconds, reduceSeconds, overheadSeconds];
    if (phases.some((seconds) => exceeds(0, seconds)) || differ(sum(phases), job.seconds)) {
      this.report('time runs forward', `the phases of job ${job.job} do not divide its ${job.seconds} s`);
    }
    if (this.eachOnce('map', this.drawn.maps) && this.eachOnce('reduce', this.drawn.reducers))
      this.checkBytes();
  }

  private name({ kind, task }: Pick<TaskEvent, 'kind' | 'task'>): string {
    return `${kind} ${task} of job ${this.drawn.index}`;
  }

  /** A map succeeds again only after its output was lost with its VM. */
  private eachOnce(kind: TaskKind, tasks: number): boolean {
    const winners = new Map<number, TaskEvent>();
    for (const attempt of this.attempts) {
      if (attempt.kind !== kind || attempt.outcome !== 'succeeded') continue;
      const earlier = winners.get(attempt.task);
      const outputLost =
        kind === 'map' && earlier && this.departureOf(earlier.vm, earlier.endSeconds) < Infinity;
      if (earlier && !outputLost) this.report('each task once', `${this.name(attempt)} succeeded twice`);
      winners.set(attempt.task, attempt);
    }
    for (let task = 0; task < tasks; task++) {
      if (winners.has(task)) continue;
      this.report('each task once', `${this.name({ kind, task })} never succeeded`);
      return false;
    }
    if (winners.size > tasks)
      this.report('each task once', `job ${this.drawn.index} has only ${tasks} ${kind} tasks`);
    return winners.size === tasks;
  }

  private checkBytes(): void {
    const { drawn, attempts, arrived } = this;
    const [maps, reducers] = (['map', 'reduce'] as const).map((kind) =>
      attempts.filter((a) => a.kind === kind),
    );
    const once = (all: TaskEvent[], bytes: (attempt: TaskEvent) => number): number =>
      sum(new Map(all.map((attempt) => [attempt.task, bytes(attempt)])).values());
    const expect = (wrong: boolean, what: string, bytes: number, due: number): void => {
      if (wrong) this.report('bytes conserved', `job ${drawn.index} ${what} ${bytes} bytes, against ${due}`);
    };
    const equal = (what: string, bytes: number, due: number): void =>
      expect(differ(bytes, due), what, bytes, due);
    const atMost = (what: string, bytes: number, due: number): void =>
      expect(exceeds(bytes, due), what, bytes, due);

    equal('read', once(maps, inputOf), drawn.inputBytes);
    equal('wrote', once(drawn.reducers > 0 ? reducers : maps, outputOf), drawn.outputBytes);
    atMost('read over the network', arrived.input, sum(maps, inputOf));
    atMost('wrote over the network', arrived.output, sum(attempts, outputOf));
    if (drawn.reducers === 0) return;
    equal('shuffled', once(reducers, inputOf), drawn.shuffleBytes);
    if (attempts.length > drawn.maps + drawn.reducers)
      return atMost('fetched', arrived.shuffle, sum(reducers, inputOf));
    // With one attempt at each task, a reducer fetches exactly what is not on its own VM.
    const shareOn = rollup(
      maps,
      (local) => sum(local, ({ task }) => drawn.mapShares[task]),
      ({ vm }) => vm,
    );
    const local = sum(reducers, ({ vm, inputBytes }) => inputBytes * (shareOn.get(vm) ?? 0));
    if (this.departures.size === 0) equal('fetched or found', arrived.shuffle + local, drawn.shuffleBytes);
  }

  private checkSlots(job?: JobEvent): void {
    const { onPremise, offPremise } = this.scenario;
    const tenancies = this.attempts.map(({ vm, kind, grantSeconds: from, endSeconds }): Tenancy => {
      return { vm, kind, slots: 1, from, to: Math.min(endSeconds, this.departureOf(vm, from)) };
    });
    // After a loss the master may have moved, and the trace tells only where it ended.
    if (job && job.masterVm !== null && this.departures.size === 0) {
      tenancies.push({
        vm: job.masterVm,
        kind: 'map',
        slots: job.masterSlots,
        from: job.launchSeconds,
        to: job.finishSeconds,
      });
    }
    const siteOf = (vm: number) => (vm < onPremise.vms ? onPremise : offPremise);
    const poolOf = ({ vm, kind }: Tenancy): number =>
      2 * vm + Number(kind === 'reduce' && typeof siteOf(vm).slots !== 'number');
    for (const [, pool] of groups(tenancies, poolOf)) {
      const [{ vm, kind }] = pool;
      const size = slotsPerVm(siteOf(vm), kind);
      const changes = pool.flatMap(({ from, to, slots }) => [
        [from, slots],
        [to, -slots],
      ]);
      let held = 0;
      const over = changes
        .sort((a, b) => a[0] - b[0] || a[1] - b[1])
        .find(([, slots]) => (held += slots) > size);
      if (over) this.report('slot capacity', `VM ${vm} has ${held} of ${size} slots in use at ${over[0]} s`);
    }
  }

  private departureOf(vm: number, after: number): number {
    return this.departures.get(vm)?.find((time) => time >= after) ?? Infinity;
  }
}

function inputOf(attempt: TaskEvent): number {
  return attempt.inputBytes;
}

function outputOf(attempt: TaskEvent): number {
  return attempt.outputBytes;
}
