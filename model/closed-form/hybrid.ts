import type { Overhead } from '../scenario/calibration.ts';
import { flowLimit } from '../scenario/link.ts';
import type { Scenario } from '../scenario/schema.ts';
import { slotsPerVm } from '../scenario/sites.ts';
import type { JobSpec } from '../scenario/workload.ts';
import { taskSlots } from '../task-slots.ts';
import { equalSplitCount } from '../workload/plan.ts';
import { linkRates } from './assumptions.ts';
import { atSpeed, type JobProfile, longestJobGap, taskGap } from './characterise.ts';
import {
  mapPhase,
  type MapSlots,
  migratedChunks,
  offPremiseMaps,
  plus,
  reducePhase,
  reducerSeconds,
  type Seconds,
  shufflePhase,
} from './equations.ts';
import {
  addPairs,
  type Estimate,
  estimateOf,
  fromPhases,
  NO_TIME,
  pair,
  type Pair,
  type Step,
  waitingStep,
} from './estimate.ts';

/** The system-level parameters of section 4.2. */
export interface SystemParameters {
  stretch: number;
  rebalanceBandwidth: number;
  shuffle: Overhead;
  write: Overhead;
}

/** The paper's model. Each job of an iteration is an application of its own, as in equation 21. */
export function hybridBounds(scenario: Scenario, jobs: JobProfile[], system: SystemParameters): Estimate {
  const steps = upfrontMigration(scenario, system.rebalanceBandwidth);
  const { offPremise, link, runtime } = scenario;
  const staging = offPremise.vms > 0 ? runtime.jobFiles / linkRates(link!).up : 0;
  const clocks = new Map<JobSpec, number>();
  let total = 0;
  let iterationsStart: number | undefined;
  for (const job of jobs) {
    const { spec, iteration } = job.plan;
    // A job that runs once is outside the paper's iterations, and finds all that has moved before it.
    const elapsed = iteration === null ? total : (clocks.get(spec) ?? (iterationsStart ??= total));
    const bounds = fromPhases({
      map: maps(scenario, job, system, elapsed),
      ...reducers(scenario, job, system),
      overhead: pair(0, longestJobGap(scenario) + staging),
    });
    total += bounds.lowerSeconds;
    clocks.set(spec, elapsed + bounds.lowerSeconds);
    steps.push({ iteration, bounds });
  }
  return estimateOf(steps, adaptations(scenario, jobs));
}

function upfrontMigration({ hdfs, offPremise, workload }: Scenario, beta: number): Step[] {
  if (hdfs.migration !== 'upfront' || offPremise.vms === 0) return [];
  const seconds = offPremise.bootTime + workload.input / beta;
  return [waitingStep(pair(seconds, seconds))];
}

function maps(scenario: Scenario, job: JobProfile, system: SystemParameters, elapsed: number): Pair {
  const { onPremise, offPremise, scheduler } = scenario;
  const [on, off] = taskSlots(scenario, 'map');
  const timeAt = (speed: number): Seconds => {
    const t = plus(atSpeed(job.mapCompute, speed), taskGap(scenario));
    return job.reducers > 0 ? t : reducerSeconds(t, system.write, job.outputBytes);
  };
  const [here, there] = [timeAt(onPremise.speed), timeAt(offPremise.speed)];
  const S: MapSlots = { onPremise: on, offPremise: there.mean > 0 ? (off * here.mean) / there.mean : off };
  const [M, s, beta] = [job.maps, chunkBytes(scenario, job), system.rebalanceBandwidth];
  const local = offPremiseMaps(M, S, chunksOffPremise(scenario, job, beta, elapsed));
  // Stock Hadoop also pulls as many chunks as the link carries while the on-premise slots do the rest.
  const pulls = scheduler.locality === 'preferred' && s > 0 && off > 0;
  const perPull = pulls ? s / pullRate(scenario) : 0;
  const pullable = pulls ? ((M - local) * here.mean) / (here.mean + on * perPull) : 0;
  const Moff = offPremiseMaps(M, S, local + pullable);
  const t = { mean: here.mean, max: Moff > 0 ? Math.max(here.max, there.max) : here.max };
  const lastPulls = local < offPremiseMaps(M, S, Infinity) ? Math.min(off, M - local) * perPull : 0;
  return addPairs([mapPhase(M, Moff, S, system.stretch, t), pair(0, lastPulls)]);
}

/** Not beta: pulls know nothing of the migration's cap and pace. */
function pullRate({ onPremise, offPremise, link }: Scenario): number {
  const windows = offPremise.vms * slotsPerVm(offPremise, 'map') * flowLimit(link!);
  return Math.min(
    linkRates(link!).up,
    onPremise.vms * onPremise.nic,
    offPremise.vms * offPremise.nic,
    windows,
  );
}

/** The paper has one map for each chunk. Where a job cuts its input otherwise, a chunk is a map's share. */
function chunkBytes({ hdfs, workload }: Scenario, { plan, maps: M }: JobProfile): number {
  const mapPerBlock = equalSplitCount(plan.spec, plan.inputBytes) === undefined && plan.reads === 'input';
  return mapPerBlock && M > 1 && workload.fileSize === undefined ? hdfs.blockSize : plan.inputBytes / M;
}

function chunksOffPremise(scenario: Scenario, job: JobProfile, beta: number, elapsed: number): number {
  const { hdfs, offPremise } = scenario;
  const migrating = Math.max(0, elapsed - offPremise.bootTime);
  if (job.plan.inputBytes === 0) return Infinity;
  if (job.plan.reads === 'previous') return hdfs.output === 'on-premise' ? 0 : Infinity;
  if (hdfs.migration === 'async') return migratedChunks(beta, migrating, chunkBytes(scenario, job));
  return hdfs.migration === 'upfront' ? Infinity : 0;
}

function reducers(
  scenario: Scenario,
  job: JobProfile,
  system: SystemParameters,
): { shuffle: Pair; reduce: Pair } {
  if (job.reducers === 0) return { shuffle: NO_TIME, reduce: NO_TIME };
  const { onPremise, offPremise } = scenario;
  const [on, off] = taskSlots(scenario, 'reduce');
  const SR = on + off;
  const meanSpeed = (on * onPremise.speed + off * offPremise.speed) / SR;
  const leastSpeed = Math.min(on > 0 ? onPremise.speed : Infinity, off > 0 ? offPremise.speed : Infinity);
  const tRc = { mean: job.reduceCompute.mean / meanSpeed, max: job.reduceCompute.max / leastSpeed };
  // The gap's part of equations 17 and 19 is listed where a run spends it: before the shuffle ends.
  const gaps = reducePhase(job.reducers, SR, taskGap(scenario));
  return {
    shuffle: addPairs([gaps, shufflePhase(job.reducers, SR, system.shuffle, job.shuffleBytes)]),
    reduce: reducePhase(job.reducers, SR, reducerSeconds(tRc, system.write, job.outputBytes)),
  };
}

function adaptations({ onPremise, offPremise, hdfs, scheduler }: Scenario, jobs: JobProfile[]): string[] {
  const evenSpeeds =
    onPremise.speedSpread > 0 || offPremise.speedSpread > 0 ? ["Each VM has its site's mean speed."] : [];
  if (offPremise.vms === 0) return evenSpeeds;
  const notes: [boolean, string][] = [
    [hdfs.migration === 'upfront', 'The migration comes first, at the rate beta, and counts as overhead.'],
    [offPremise.bootTime > 0, 'Booting delays the migration and nothing else.'],
    [hdfs.migration === 'none', 'No chunk migrates.'],
    [scheduler.locality === 'preferred', 'Off-premise maps also pull the chunks that the link can carry.'],
    [onPremise.speed !== offPremise.speed, 'Off-premise slots are weighted by their speed.'],
    [
      jobs.some(({ plan }) => plan.reads === 'previous'),
      "A job's output is read where it was written, without waiting for the migration.",
    ],
  ];
  return [...notes.filter(([applies]) => applies).map(([, note]) => note), ...evenSpeeds];
}
