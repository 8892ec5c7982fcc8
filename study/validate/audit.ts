import type { Scenario } from '../../model/scenario/schema.ts';
import { fleetSize } from '../../model/scenario/sites.ts';
import { type DrawnJob, drawJobs } from '../../model/workload/draw.ts';
import type { ReplicaEvent, RunEvent, TaskEvent, TransferEvent } from '../../sim/events.ts';
import { type AttemptCounts, type Cause, noAttempts, noBytes, type RunResult } from '../../sim/result.ts';
import { simulate } from '../../sim/simulate.ts';
import { type Breach, differ, type Invariant } from './breach.ts';
import { JobAudit } from './job-audit.ts';
import { Ledger } from './ledger.ts';

/** One fault tends to repeat itself, and its first cases say it all. */
const MOST_PER_INVARIANT = 3;

export function auditedRun(scenario: Scenario): { result: RunResult; breaches: Breach[] } {
  const audit = new Audit(scenario);
  const result = simulate(scenario, audit.observe);
  return { result, breaches: audit.finish(result) };
}

/** Checks the invariants of one run from its events alone. It keeps the attempts of one job at a time. */
export class Audit {
  private readonly breaches: Breach[] = [];
  private readonly upcoming: Iterator<DrawnJob, undefined>;
  private job: JobAudit | undefined;
  private readonly departures = new Map<number, number[]>();
  private readonly link: Record<'up' | 'down', Ledger>;
  private readonly migrationCap: Ledger | undefined;
  /** A VM sends through `2 × vm` and receives through `2 × vm + 1`. */
  private readonly nics = new Map<number, Ledger>();
  private readonly linkBytes = noBytes();
  private readonly attempts = noAttempts();
  private readonly vms: number;
  private migratedBytes = 0;
  private offPremiseJoined = Infinity;
  private now = 0;

  constructor(private readonly scenario: Scenario) {
    this.upcoming = drawJobs(scenario);
    this.nextJob();
    this.vms = scenario.onPremise.vms + fleetSize(scenario.offPremise);
    const up = new Ledger(0);
    this.link = { up, down: scenario.link?.duplex === 'half' ? up : new Ledger(0) };
    const cap = scenario.hdfs.migrationBandwidth;
    if (cap !== undefined) this.migrationCap = new Ledger(cap);
  }

  readonly observe = (event: RunEvent): void => {
    switch (event.type) {
      case 'task':
        return this.attempt(event);
      case 'transfer':
        return this.transfer(event);
      case 'replica':
        return this.replica(event);
      case 'job':
        this.advanceTo(event.startSeconds + event.seconds);
        this.auditOf(event.job)?.close(event);
        return this.nextJob();
      case 'link':
        this.advanceTo(event.timeSeconds);
        this.link.up.setRate(event.timeSeconds, event.upBytesPerSecond);
        return this.link.down.setRate(event.timeSeconds, event.downBytesPerSecond);
      case 'vm': {
        const { vm, change, timeSeconds } = event;
        this.advanceTo(timeSeconds);
        if (change === 'joined' && this.isOff(vm))
          this.offPremiseJoined = Math.min(this.offPremiseJoined, timeSeconds);
        if (change === 'lost' || change === 'released') {
          this.departures.set(vm, [...(this.departures.get(vm) ?? []), timeSeconds]);
        }
      }
    }
  };

  /** Holds the run's own totals against those of its events. */
  finish(result: RunResult): Breach[] {
    this.job?.close();
    if (this.job && !result.failure) this.report('each task once', `job ${this.job.drawn.index} never ended`);
    if (!result.failure && differ(this.now, result.makespanSeconds)) {
      this.report(
        'time runs forward',
        `the events end at ${this.now} s, and the run at ${result.makespanSeconds} s`,
      );
    }
    for (const [cause, bytes] of Object.entries(this.linkBytes)) {
      const claimed = result.linkBytes[cause as Cause];
      if (Math.abs(bytes - claimed) <= 1 || !differ(bytes, claimed)) continue;
      this.report(
        'bytes conserved',
        `${bytes} bytes of ${cause} crossed the link, but the result has ${claimed}`,
      );
    }
    for (const [outcome, count] of Object.entries(this.attempts)) {
      const claimed = result.attempts[outcome as keyof AttemptCounts];
      if (count !== claimed)
        this.report('each task once', `${count} attempts ${outcome}, but the result has ${claimed}`);
    }
    const { input } = this.scenario.workload;
    if (this.steady && result.migration.seconds !== null && differ(this.migratedBytes, input)) {
      this.report('bytes conserved', `the migration moved ${this.migratedBytes} of ${input} bytes`);
    }
    return this.breaches;
  }

  /** Replicas go with a VM that leaves, and the rules on where data is give way. */
  private get steady(): boolean {
    return (
      this.departures.size === 0 &&
      this.scenario.offPremise.schedule.length === 0 &&
      !this.scenario.offPremise.autoscale
    );
  }

  private readonly report = (invariant: Invariant, message: string): void => {
    const earlier = this.breaches.filter((breach) => breach.invariant === invariant);
    if (earlier.length < MOST_PER_INVARIANT) this.breaches.push({ invariant, message });
  };

  private nextJob(): void {
    const drawn = this.upcoming.next().value;
    this.job = drawn && new JobAudit(this.scenario, drawn, this.departures, this.report);
  }

  private auditOf(job: number): JobAudit | undefined {
    if (job === this.job?.drawn.index) return this.job;
    this.report('each task once', `job ${job} has an event at ${this.now} s, when it is not running`);
    return undefined;
  }

  private advanceTo(time: number): void {
    if (time < this.now && differ(time, this.now)) {
      this.report('time runs forward', `an event at ${time} s follows one at ${this.now} s`);
    }
    this.now = time;
  }

  private isOff(vm: number): boolean {
    return vm >= this.scenario.onPremise.vms;
  }

  private attempt(attempt: TaskEvent): void {
    const { job, task, vm, locality, outcome } = attempt;
    this.advanceTo(attempt.endSeconds);
    this.attempts[outcome]++;
    this.auditOf(job)?.addAttempt(attempt);
    if (vm >= this.vms)
      this.report('slot capacity', `a task of job ${job} ran on VM ${vm}, which does not exist`);
    if (this.scenario.scheduler.locality === 'enforced' && this.isOff(vm) && locality === 'remote') {
      this.report('enforced locality', `map ${task} of job ${job} ran on VM ${vm}, away from its split`);
    }
  }

  private transfer(transfer: TransferEvent): void {
    const { cause, job, path, bytes, startSeconds, endSeconds } = transfer;
    this.advanceTo(endSeconds);
    if (job !== null) this.auditOf(job)?.addTransfer(transfer);
    const book = (ledger: Ledger, channel: () => string): void => {
      if (ledger.book(startSeconds, endSeconds, bytes)) return;
      this.report('network capacity', `${channel()} cannot carry all its bytes by ${endSeconds} s`);
    };
    let crossings = 0;
    for (let hop = 1; hop < path.length; hop++) {
      const [from, to] = [path[hop - 1], path[hop]];
      book(this.nic(from, 0), () => `the NIC of VM ${from}, sending,`);
      book(this.nic(to, 1), () => `the NIC of VM ${to}, receiving,`);
      if (this.isOff(from) === this.isOff(to)) continue;
      const direction = this.isOff(to) ? 'up' : 'down';
      book(this.link[direction], () => `the link, going ${direction},`);
      this.linkBytes[cause] += bytes;
      crossings++;
    }
    if (cause === 'migration' && this.migrationCap) book(this.migrationCap, () => 'hdfs.migrationBandwidth');
    if (cause === 'migration' && transfer.complete) this.migratedBytes += bytes;
    if (!this.steady) return;
    if (cause === 'output') this.pipeline(transfer, crossings);
    const pulled = cause === 'input' && !transfer.boundary && crossings > 0 && this.isOff(path[1]);
    if (pulled && this.scenario.scheduler.locality === 'enforced') {
      this.report(
        'enforced locality',
        `a map of job ${job} on VM ${path[1]} pulled ${bytes} bytes over the link`,
      );
    }
  }

  private nic(vm: number, side: 0 | 1): Ledger {
    const { onPremise, offPremise } = this.scenario;
    const key = 2 * vm + side;
    if (!this.nics.has(key)) this.nics.set(key, new Ledger((this.isOff(vm) ? offPremise : onPremise).nic));
    return this.nics.get(key)!;
  }

  private pipeline({ job, path, startSeconds }: TransferEvent, crossings: number): void {
    const { onPremise, offPremise, hdfs } = this.scenario;
    const replication = this.job?.drawn.spec.outputReplication ?? hdfs.replication;
    const spans = hdfs.output === 'rack-aware' && replication > 1 && startSeconds > this.offPremiseJoined;
    const away = this.isOff(path[0]);
    const hosts = spans ? this.vms : (away && hdfs.output !== 'on-premise' ? offPremise : onPremise).vms;
    const replicas = new Set(path).size - Number(away && hdfs.output === 'on-premise');
    if (replicas < Math.min(replication, hosts) || crossings > 1 || (spans && crossings === 0)) {
      this.report(
        'replication',
        `job ${job} wrote a block through VMs ${path.join(', ')}, against its placement rule`,
      );
    }
  }

  private replica({ cause, block, replicas, timeSeconds }: ReplicaEvent): void {
    this.advanceTo(timeSeconds);
    const { onPremise, hdfs } = this.scenario;
    const away = replicas.filter((vm) => this.isOff(vm)).length;
    const kept = away === 1 && replicas.length >= Math.max(2, Math.min(hdfs.replication, onPremise.vms + 1));
    if (new Set(replicas).size < replicas.length || (cause === 'migration' && this.steady && !kept)) {
      this.report('replication', `block ${block} is on VMs ${replicas.join(', ')} after its ${cause}`);
    }
  }
}
