// Bounds that no fault-free run can break. docs/guaranteed.md has the argument, and the rules that it rests on.
import { masterHeartbeat } from '../scenario/runtime.ts';
import type { Scenario } from '../scenario/schema.ts';
import { type DrawnJob, drawJobs } from '../workload/draw.ts';
import { brokenAssumption } from './assumptions.ts';
import {
  type Estimate,
  estimateOf,
  type FormResult,
  notApplicable,
  pair,
  type PhasedPair,
  PHASES,
  type Step,
  waitingStep,
} from './estimate.ts';
import { type Cluster, clusterOf } from './guaranteed/cluster.ts';
import { inputSource, type Pipelines, pipelinesOf, type Source } from './guaranteed/data.ts';
import { type Launch, launchOf } from './guaranteed/launch.ts';
import { FastestPhase, type Supply, UNLIMITED } from './guaranteed/lower.ts';
import { Migration } from './guaranteed/migration.ts';
import { SlowestMaps, slowestReducers, startsEarly } from './guaranteed/upper.ts';

/** A bound that a run meets exactly must survive the rounding of both. */
const ROUNDING = 1e-10;

/** For the tasks and VM speeds that the scenario's seed draws, whatever placement and scheduling do. */
export function guaranteedBounds(scenario: Scenario): FormResult {
  const reason = brokenAssumption(scenario);
  if (reason !== undefined) return notApplicable(reason);
  const run = new BoundedRun(clusterOf(scenario));
  for (const job of drawJobs(scenario)) run.add(job);
  return run.estimate();
}

/** One job, with what follows from the jobs before it. */
interface Situation {
  job: DrawnJob;
  source: Source;
  pipelines: Pipelines;
  launch: Launch;
  fastestMaps: FastestPhase;
  slowestMaps: SlowestMaps;
  /** The most of its input that off-premise maps can have. */
  supply: Supply;
  mayRunOffPremise: boolean;
}

/**
 * Follows the earliest and the latest time at which each job can end. These are tighter than the sums of the
 * jobs' own bounds: a job finds more of its input migrated only if it starts later.
 */
class BoundedRun {
  private readonly steps: Step[] = [];
  private readonly migration: Migration;
  private readonly input: Source;
  private previous: Source;
  private earliest = 0;
  /** Without `interference`, which the migration can cause only once. */
  private latest = 0;
  private interference = 0;
  /** A job that is submitted from this time on finds the migration complete. */
  private migratedBy: number;

  constructor(private readonly cluster: Cluster) {
    this.migration = new Migration(cluster);
    this.previous = this.input = inputSource(cluster);
    const { end } = this.migration;
    this.migratedBy = end.upperSeconds;
    if (this.input.offPremise !== 'all') return;
    this.steps.push(waitingStep(end));
    [this.earliest, this.latest] = [end.lowerSeconds, end.upperSeconds];
  }

  add(job: DrawnJob): void {
    this.stageFiles(job);
    const situation = this.situationOf(job);
    const upper = this.advanceLatest(situation);
    const lower = this.advanceEarliest(situation);
    const bounds: PhasedPair = {
      ...pair(lower.total, upper.total),
      map: pair(lower.map, upper.map),
      shuffle: pair(0, upper.afterMaps - lower.reduce),
      reduce: pair(lower.reduce, upper.afterMaps),
      overhead: pair(lower.overhead, upper.overhead),
    };
    this.steps.push({ iteration: job.iteration, bounds });
    this.previous = situation.pipelines.output;
  }

  estimate(): Estimate {
    const estimate = estimateOf(this.steps, []);
    const upper = Math.min(estimate.upperSeconds, this.latest + this.interference);
    for (const phase of PHASES) estimate[phase].upperSeconds = Math.min(estimate[phase].upperSeconds, upper);
    return { ...estimate, ...pair(this.earliest * (1 - ROUNDING), upper * (1 + ROUNDING)) };
  }

  private get bootTime(): number {
    return this.cluster.hybrid ? this.cluster.scenario.offPremise.bootTime : 0;
  }

  /** One transfer over the link, which shares it with the migration alone. */
  private stageFiles({ index, iteration }: DrawnJob): void {
    const { scenario, hybrid, up, nic, latency, flowLimit } = this.cluster;
    const { jobFiles, startLaunched } = scenario.runtime;
    if (!hybrid || jobFiles === 0 || (index === 0 && startLaunched)) return;
    const full = jobFiles / Math.min(up, nic.least);
    const least = this.earliest >= this.bootTime ? latency + Math.max(full, jobFiles / flowLimit) : 0;
    const most = latency + full + jobFiles / flowLimit;
    const migrating = this.earliest < this.migratedBy;
    const delay = migrating ? this.migration.delayTo(full) : 0;
    this.steps.push({ ...waitingStep(pair(least, most + delay)), iteration });
    this.earliest += least;
    this.latest += most;
    this.interference = Math.min(this.migration.interference, this.interference + delay);
    if (migrating) this.migratedBy += full;
  }

  private situationOf(job: DrawnJob): Situation {
    const { cluster } = this;
    const source = job.reads === 'input' ? this.input : this.previous;
    const pipelines = pipelinesOf(cluster, job, this.earliest >= this.bootTime);
    const launch = launchOf(cluster, job.index);
    const fastestMaps = new FastestPhase(cluster, job, 'map', pipelines);
    const slowestMaps = new SlowestMaps(cluster, job, pipelines);
    const latestStart = this.latest + this.interference;
    // Under enforced locality only what has migrated by the submission counts.
    const enforced = cluster.scenario.scheduler.locality === 'enforced';
    const lead = enforced ? launch.submitted : this.slowestLaunch(launch, slowestMaps);
    const { there, pull } = this.supplyAt(latestStart + lead, source);
    const hasSlots = cluster.all.map.count > cluster.onPremise.map.count;
    const mayRunOffPremise = hasSlots && (pull > 0 || Math.max(0, there) >= fastestMaps.bytesOf(1));
    const supply = { there: Math.max(0, there), pull, wait: pull };
    return { job, source, pipelines, launch, fastestMaps, slowestMaps, supply, mayRunOffPremise };
  }

  private supplyAt(seconds: number, { offPremise }: Source): Supply {
    const { scenario, hybrid, up } = this.cluster;
    if (!hybrid || offPremise === 'all' || offPremise === 'some') return UNLIMITED;
    const pull = scenario.scheduler.locality === 'preferred' ? up : 0;
    if (offPremise === 'none') return { there: 0, pull, wait: pull };
    return { there: this.migration.arrivedBy(seconds), pull, wait: Math.max(pull, this.migration.rate) };
  }

  /** The latest that the first map is launched. */
  private slowestLaunch({ asking, alone }: Launch, maps: SlowestMaps): number {
    return Math.max(asking.upperSeconds, alone) + maps.longestPause + this.cluster.scenario.runtime.heartbeat;
  }

  private advanceEarliest(situation: Situation): Record<'total' | 'map' | 'reduce' | 'overhead', number> {
    const { source, launch, fastestMaps, supply } = situation;
    const firstLaunch = launch.asking.lowerSeconds + masterHeartbeat(this.cluster.scenario.runtime);
    const overhead = firstLaunch + launch.closing.lowerSeconds;
    const map = fastestMaps.seconds(supply);
    const { afterMaps, reduce } = this.fastestReducers(situation, map);
    // To find more of its input migrated, the job must begin later.
    const lead = supply.pull > 0 ? firstLaunch : launch.submitted;
    const supplyIfEarly = this.supplyAt(this.earliest + lead, source);
    const there = supply.pull > 0 ? Math.max(0, supplyIfEarly.there) : supplyIfEarly.there;
    this.earliest += overhead + Math.max(map, fastestMaps.seconds({ ...supplyIfEarly, there })) + afterMaps;
    return { total: overhead + map + afterMaps, map, reduce, overhead };
  }

  private fastestReducers(
    { job, pipelines, mayRunOffPremise }: Situation,
    mapSeconds: number,
  ): Record<'afterMaps' | 'reduce', number> {
    if (job.reducers === 0) return { afterMaps: 0, reduce: 0 };
    const { cluster } = this;
    const { up, hybrid, scenario } = cluster;
    const reducers = new FastestPhase(cluster, job, 'reduce', pipelines);
    const early = startsEarly(cluster, job);
    // If all maps are on-premise, an off-premise reducer fetches all of its partition over the link.
    const partitions =
      mayRunOffPremise || !hybrid ? UNLIMITED : { there: early ? up * mapSeconds : 0, pull: up, wait: up };
    const afterMaps = reducers.seconds(partitions) - (early ? scenario.runtime.taskStartup : 0);
    return { afterMaps: Math.max(afterMaps, reducers.shortestTask), reduce: reducers.shortestTask };
  }

  private advanceLatest(situation: Situation): Record<'total' | 'map' | 'afterMaps' | 'overhead', number> {
    const { cluster, migration } = this;
    const { job, source, pipelines, launch, slowestMaps, mayRunOffPremise } = situation;
    const reducers = slowestReducers(cluster, job, pipelines, mayRunOffPremise);
    const ready = Math.max(launch.asking.upperSeconds, launch.alone);
    const aroundMaps = ready + reducers.seconds + launch.closing.upperSeconds;

    const migrating = source.offPremise === 'migrating';
    const complete = this.earliest + launch.submitted >= this.migratedBy;
    const ifMigrated = slowestMaps.phase(
      migrating ? { ...source, offPremise: 'all' } : source,
      mayRunOffPremise,
    );
    const maps = migrating && !complete ? slowestMaps.phase(source, mayRunOffPremise) : ifMigrated;
    const delayTo = (seconds: number): number => (complete ? 0 : migration.delayTo(seconds));
    const delay = delayTo(maps.networkSeconds + reducers.networkSeconds);
    const booting = Math.max(0, this.bootTime - this.earliest);
    const total = booting + aroundMaps + maps.seconds + delay;

    // Either the job is submitted before `migratedBy`, or it finds all of its input off-premise.
    const start = Math.max(this.latest, this.bootTime);
    const latestIncomplete = Math.min(start, Math.max(this.bootTime, this.migratedBy));
    this.latest = aroundMaps + Math.max(start + ifMigrated.seconds, latestIncomplete + maps.seconds);
    this.interference = Math.min(migration.interference, this.interference + delay);
    const lingering = Math.max(0, launch.alone - launch.asking.lowerSeconds);
    const mayRefetch = slowestMaps.mayPreempt || (lingering > 0 && job.reducers > 0);
    if (!complete) this.migratedBy += mayRefetch ? total : maps.networkSeconds + reducers.networkSeconds;

    const shuffleDelay = Math.min(maps.shuffleDelay, reducers.shuffleSeconds);
    return {
      total,
      map: booting + lingering + maps.seconds + shuffleDelay + delayTo(maps.networkSeconds + shuffleDelay),
      afterMaps:
        job.reducers > 0 ? booting + lingering + reducers.seconds + delayTo(reducers.networkSeconds) : 0,
      overhead: this.slowestLaunch(launch, slowestMaps) + launch.closing.upperSeconds,
    };
  }
}
