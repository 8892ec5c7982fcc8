import { mean, range, sum } from 'd3-array';
import type { JobSettings } from '../../model/history/observed-job.ts';
import { LIMITS } from '../../model/scenario/limits.ts';
import { resolveScenario } from '../../model/scenario/resolve.ts';
import type { Scenario, ScenarioDocument } from '../../model/scenario/schema.ts';
import { writeQuantity } from '../../model/units.ts';
import { planJobs } from '../../model/workload/plan.ts';
import { type Cluster, inferCluster, type KnownCluster } from './cluster.ts';
import { type DataFlow, inferDataFlow, type Stage, type Step } from './data-flow.ts';
import {
  assumed,
  type Finding,
  Found,
  inferred,
  read,
  readOrDefault,
  seconds,
  separate,
} from './findings.ts';
import { rehearse, type RehearsedJob } from './rehearsal.ts';
import type { Run } from './runs.ts';
import { correctPace, type Delays, describeRuntime, firstPace, inferTaskStartup } from './runtime.ts';
import { measureDelays, type Pace } from './runtime.ts';
import { inferTasks, mapTasks, reduceTasks, type Transfers } from './tasks.ts';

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
  delays: Delays;
  startup: Found<number>;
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
const DEFAULT_BLOCK_BYTES = 2 ** 27;
/** The simulations that one estimate may take, in tasks and fetches. Small jobs are noisy, so they get more seeds. */
const WORK_BUDGET = 4000;
const MAX_SEEDS = 8;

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
  const facts: Facts = {
    runs,
    settings,
    cluster,
    flow: inferDataFlow(runs, settings.blockBytes ?? DEFAULT_BLOCK_BYTES),
    delays: measureDelays(runs, cluster),
    startup: inferTaskStartup(runs),
  };
  let estimate: Estimate = {
    nic: known.nic
      ? read(known.nic, 'given')
      : assumed(USUAL_NICS[0], 'a history does not show it: see --nic'),
    pace: firstPace(runs[0], settings, facts.delays),
    transfers: facts.flow.steps.map(() => ({ map: 0, shuffle: 0, write: 0 })),
  };
  // A second round corrects for tasks that overlap differently once shortened; a large job averages that out.
  for (let rounds = seedsFor(runs) > 1 ? 2 : 1; rounds > 0;) {
    const next = refine(facts, estimate);
    const faster = known.nic ? undefined : USUAL_NICS.find((nic) => nic > estimate.nic.value);
    if (faster && outruns(facts, next.transfers)) {
      estimate.nic = inferred(faster, 'the slowest usual network on which the tasks could be as quick');
    } else {
      estimate = next;
      rounds--;
    }
  }
  return assemble(facts, estimate);
}

export function seedsFor(runs: readonly Run[]): number {
  const work = sum(runs, (run) => (run.maps.length + 1) * (run.reducers + 1));
  return Math.min(Math.ceil(WORK_BUDGET / work), MAX_SEEDS);
}

function refine(facts: Facts, estimate: Estimate): Estimate {
  const scenario = forRehearsal(resolveScenario(assemble(facts, estimate).document));
  const rehearsals = range(seedsFor(facts.runs)).map((seed) => rehearse({ ...scenario, seed }));
  const jobsOfStep = new Map<string, RehearsedJob[]>();
  for (const { stage, position, index } of planJobs(scenario)) {
    const key = `${stage}.${position}`;
    jobsOfStep.set(key, [...(jobsOfStep.get(key) ?? []), ...rehearsals.map((jobs) => jobs[index])]);
  }
  const transfers = facts.flow.steps.map(({ stage, position }) => {
    const meanOf = (phase: keyof Transfers) =>
      mean(jobsOfStep.get(`${stage}.${position}`)!, (job) => job.transfers[phase])!;
    return { map: meanOf('map'), shuffle: meanOf('shuffle'), write: meanOf('write') };
  });
  const pace = correctPace(estimate.pace, facts.delays, measureDelays(rehearsals.flat(), facts.cluster));
  return { nic: estimate.nic, pace, transfers };
}

/** A few iterations show as much as all of them, and the first job has to show its start-up too. */
function forRehearsal(scenario: Scenario): Scenario {
  const { runtime, workload } = scenario;
  return {
    ...scenario,
    runtime: { ...runtime, startLaunched: false },
    workload: { ...workload, iterations: Math.min(workload.iterations, 3) },
  };
}

/** Whether some job's tasks were over sooner than the simulated network could have moved their bytes. */
function outruns({ flow, startup }: Facts, transfers: Transfers[]): boolean {
  // A reducer's poll for finished maps, and a start-up that was only assumed, can be off by this much.
  const slack = 1;
  return flow.steps.some(({ runs }, step) => {
    const maps = runs.flatMap((run) => mapTasks(run, startup.value));
    const reduces = runs.flatMap((run) => reduceTasks(run, startup.value));
    const exceeds = (transfer: number, tasks: typeof maps, phase: number) =>
      transfer > slack + (mean(tasks, (task) => task.seconds[phase]) ?? Infinity);
    const { map, shuffle, write } = transfers[step];
    return exceeds(map, maps, 0) || exceeds(shuffle, reduces, 0) || exceeds(write, reduces, 1);
  });
}

function assemble(facts: Facts, { nic, pace, transfers }: Estimate): Inference {
  const { runs, settings, cluster, flow, delays, startup } = facts;
  const replication = Math.min(settings.replication ?? 3, LIMITS.replication);
  const toJob = (step: Step, index: number) => {
    const { map, sort, reduce } = inferTasks(step, startup.value, transfers[index]);
    const own = Math.min(step.runs[0].settings.replication ?? replication, LIMITS.replication);
    const outputReplication = own === replication ? undefined : read(own, 'dfs.replication');
    const { shuffle, output } = step;
    return {
      name: nameOf(step.runs[0]),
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
  return separate<ScenarioDocument>({
    name: nameOf(flow.steps.find((step) => step.stage === 'jobs')!.runs[0]),
    onPremise: {
      vms: cluster.vms,
      slots: cluster.slots,
      nic: new Found(nic.basis, writeQuantity(nic.value, 'rate'), nic.reason),
    },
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
      masterSlots: cluster.masterSlots,
      taskStartup: new Found(startup.basis, seconds(startup.value), startup.reason),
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

function nameOf(run: Run): string {
  return run.name || run.id;
}
