import { group, mean } from 'd3-array';
import type { JobSettings } from '../../model/history/observed-job.ts';
import { LIMITS } from '../../model/scenario/limits.ts';
import { resolveScenario } from '../../model/scenario/resolve.ts';
import type { Scenario, ScenarioDocument } from '../../model/scenario/schema.ts';
import type { TaskKind } from '../../model/scenario/sites.ts';
import type { Stage } from '../../model/scenario/workload.ts';
import { writeQuantity } from '../../model/units.ts';
import { type Cluster, inferCluster, type KnownCluster } from './cluster.ts';
import { type DataFlow, inferDataFlow, type Step } from './data-flow.ts';
import {
  assumed,
  type Finding,
  type Found,
  inferred,
  read,
  readOrDefault,
  seconds,
  separate,
} from './findings.ts';
import { type ObservedTasks, observeTasks } from './observed-tasks.ts';
import { rehearse, type Rehearsal } from './rehearsal.ts';
import type { Run } from './runs.ts';
import { correctPace, type Delays, describeRuntime, firstPace, inferTaskStartup } from './runtime.ts';
import { measureDelays, type Pace } from './runtime.ts';
import { inferScheduling, inferSlowstart, type Scheduling } from './scheduling.ts';
import { inferTasks, outrun, type Transfers } from './tasks.ts';

export interface Inference {
  document: ScenarioDocument;
  findings: Finding[];
}

/** What the history settles by itself. */
interface Facts {
  runs: readonly Run[];
  settings: JobSettings;
  cluster: Cluster;
  flow: DataFlow;
  scheduling: Scheduling;
  slowstart: Found<number>;
  delays: Delays;
  startup: Found<number>;
  /** For each step. */
  tasks: Record<TaskKind, ObservedTasks>[];
}

/** What depends on how much the simulator adds by itself. */
interface Estimate {
  nic: Found<number>;
  pace: Pace;
  /** For each step. */
  transfers: Transfers[];
}

const GBPS = 1.25e8;
const USUAL_NICS = [1, 10, 25, 100].map((gigabits) => gigabits * GBPS);
/** Enough to keep the shape of a distribution, and few enough to keep the scenario small. A job has four lists. */
const FACTORS = { perList: 200, perScenario: 16_000 };
const DEFAULT_BLOCK_BYTES = 2 ** 27;
/** The second corrects for tasks that overlap differently once shortened. A large job averages that out. */
const ROUNDS = 2;

/**
 * Builds the scenario of some runs.
 *
 * An observed task's time holds its start-up, its transfers and its waiting, and the simulator will add its
 * own. So a draft is simulated, and what the simulator added is taken out of the compute times. Only tasks'
 * transfers and the scheduler's delays are matched in this way; a job's length never is.
 */
export function inferScenario(runs: readonly Run[], known: KnownCluster): Inference {
  const settings: JobSettings = Object.assign({}, ...runs.map((run) => run.settings).reverse());
  const cluster = inferCluster(runs, settings, known);
  const flow = inferDataFlow(runs, settings.blockBytes ?? DEFAULT_BLOCK_BYTES);
  const startup = inferTaskStartup(runs);
  const most = Math.min(FACTORS.perList, Math.ceil(FACTORS.perScenario / (4 * flow.steps.length)));
  const context = { startup: startup.value, capacity: cluster.capacity, most };
  const facts: Facts = {
    runs,
    settings,
    cluster,
    flow,
    startup,
    scheduling: inferScheduling(runs, settings),
    slowstart: inferSlowstart(runs, settings, cluster.capacity.map),
    delays: measureDelays(runs, () => cluster.capacity.map),
    tasks: flow.steps.map((step) => observeTasks(step.runs, context)),
  };
  let estimate: Estimate = {
    nic: known.nic
      ? read(known.nic, 'given')
      : assumed(USUAL_NICS[0], 'a history does not show it: see --nic'),
    pace: firstPace(facts.delays),
    transfers: facts.flow.steps.map(() => ({ map: 0, shuffle: 0, write: 0 })),
  };
  for (let round = 1; ;) {
    const rehearsal = rehearse(draftScenario(facts, estimate));
    const next = refine(facts, estimate, rehearsal);
    const faster = known.nic ? undefined : USUAL_NICS.find((nic) => nic > estimate.nic.value);
    if (faster && facts.tasks.some((tasks, step) => outrun(tasks, next.transfers[step]))) {
      estimate.nic = inferred(faster, 'the slowest usual network on which the tasks could be as quick');
    } else if (round++ < ROUNDS && !rehearsal.scaled) estimate = next;
    else return assemble(facts, next);
  }
}

/** A few iterations show as much as all of them, and the first job has to show its start-up too. */
function draftScenario(facts: Facts, estimate: Estimate): Scenario {
  const scenario = resolveScenario(assemble(facts, estimate).document);
  const { runtime, workload } = scenario;
  return {
    ...scenario,
    runtime: { ...runtime, startLaunched: false },
    workload: { ...workload, iterations: Math.min(workload.iterations, 3) },
  };
}

function refine(facts: Facts, estimate: Estimate, { jobs }: Rehearsal): Estimate {
  const bySpec = group(jobs, (job) => job.plan.spec);
  const transfers = Array.from(bySpec.values(), (own) => {
    const runs = own.flatMap((job) => job.runs);
    const meanOf = (phase: keyof Transfers) => mean(runs, (run) => run.transfers[phase])!;
    return { map: meanOf('map'), shuffle: meanOf('shuffle'), write: meanOf('write') };
  });
  const delays = measureDelays(
    jobs.flatMap((job) => job.runs),
    (run) => run.mapSlots,
  );
  return { nic: estimate.nic, pace: correctPace(estimate.pace, facts.delays, delays), transfers };
}

function assemble(facts: Facts, { nic, pace, transfers }: Estimate): Inference {
  const { runs, settings, cluster, flow, delays, startup } = facts;
  const replication = Math.min(settings.replication ?? 3, LIMITS.replication);
  const toJob = (step: Step, index: number) => {
    const { map, sort, reduce } = inferTasks(step, facts.tasks[index], transfers[index]);
    const own = Math.min(ownReplication(step.runs[0]) ?? replication, LIMITS.replication);
    const outputReplication = own === replication ? undefined : read(own, 'dfs.replication');
    const { shuffle, output } = step;
    return {
      name: nameOf(step),
      ...step.flow,
      map,
      shuffle,
      sort,
      reduce,
      output,
      outputReplication,
    };
  };
  const jobsIn = (stage: Stage) => {
    const jobs = flow.steps.flatMap((step, index) => (step.stage === stage ? [toJob(step, index)] : []));
    return jobs.length > 0 ? jobs : undefined;
  };
  const blockSize = (bytes: number | undefined) => bytes && writeQuantity(bytes, 'size');
  const nicText = nic.map((rate) => writeQuantity(rate, 'rate'));
  return separate<ScenarioDocument>({
    name: nameOf(flow.steps.find((step) => step.stage === 'jobs')!),
    onPremise: { vms: cluster.vms, slots: cluster.slots, nic: nicText },
    offPremise: { vms: 0, slots: likeOnPremise(cluster.slots), nic: likeOnPremise(nicText) },
    hdfs: {
      blockSize: readOrDefault(
        blockSize(settings.blockBytes),
        'dfs.blocksize',
        blockSize(DEFAULT_BLOCK_BYTES),
      ),
      replication: readOrDefault(settings.replication && replication, 'dfs.replication', replication),
    },
    runtime: {
      ...describeRuntime(runs, settings, delays, pace),
      ...facts.scheduling,
      slowstart: facts.slowstart,
      masterSlots: cluster.masterSlots,
      taskStartup: startup.map(seconds),
    },
    workload: {
      input: flow.input,
      fileSize: flow.fileSize,
      iterations: flow.iterations,
      before: jobsIn('before'),
      jobs: jobsIn('jobs')!,
      after: jobsIn('after'),
    },
  });
}

function ownReplication({ settings }: Run): number | undefined {
  return settings.outputReplication ?? settings.replication;
}

function likeOnPremise<Value>({ value }: Found<Value>): Found<Value> {
  return assumed(value, 'a rented VM is taken to be like one of these hosts');
}

/** Iterations lose the number that tells them apart. */
function nameOf({ runs: [first, second] }: Step): string {
  const numbered = second && second.name !== first.name;
  return (numbered ? first.name.replace(/[\s#_-]*\d+/g, '').trim() : first.name) || first.id;
}
