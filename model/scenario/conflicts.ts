import { inputFiles, planJobs } from '../workload/plan.ts';
import { LIMITS } from './limits.ts';
import type { Scenario } from './schema.ts';
import { fleetSize, masterSlotsAt, type SiteSpec, slotsPerVm } from './sites.ts';

export interface Problem {
  path: readonly PropertyKey[];
  message: string;
}

/** What is wrong with a scenario whose fields are each valid alone. */
export function findConflicts(scenario: Scenario): Problem[] {
  return [linkConflicts, fleetConflicts, slotConflicts, jobConflicts, sizeConflicts].flatMap((find) => [
    ...find(scenario),
  ]);
}

function problem(path: string, message: string): Problem {
  return { path: path.split('.'), message };
}

function* disorder(path: string, steps: { at: number }[]): Iterable<Problem> {
  const index = steps.findIndex((step, i) => i > 0 && step.at <= steps[i - 1].at);
  if (index >= 0) yield problem(`${path}.${index}.at`, 'must be later than the time before it');
}

function* linkConflicts({ link, offPremise }: Scenario): Iterable<Problem> {
  if (link === undefined) {
    if (fleetSize(offPremise) === 0) return;
    yield problem('link', 'is needed with off-premise VMs: add link: { bandwidth: 100 Mbps }');
    return;
  }
  yield* disorder('link.schedule', link.schedule);
  const last = link.schedule.at(-1)?.bandwidth ?? link.bandwidth;
  if (last.up <= link.background.up || last.down <= link.background.down) {
    const path = link.schedule.length > 0 ? `link.schedule.${link.schedule.length - 1}` : 'link.background';
    yield problem(path, 'leaves the link without bandwidth for ever');
  }
}

function* fleetConflicts({ offPremise }: Scenario): Iterable<Problem> {
  yield* disorder('offPremise.schedule', offPremise.schedule);
  if (offPremise.autoscale && offPremise.schedule.length > 0) {
    yield problem('offPremise.autoscale', 'cannot be combined with offPremise.schedule: keep one');
  }
  if (offPremise.market === 'spot' && !offPremise.spot) {
    yield problem('offPremise.market', 'spot needs a lifetime: add spot: { meanLifetime: 4 h }');
  }
}

function* slotConflicts({ onPremise, offPremise, runtime, workload }: Scenario): Iterable<Problem> {
  const sites: SiteSpec[] = fleetSize(offPremise) > 0 ? [onPremise, offPremise] : [onPremise];
  const masterSlots = masterSlotsAt(onPremise, runtime.masterSlots);
  const master = `the application master takes ${masterSlots} (runtime.masterSlots)`;
  const mapSlots = slotsPerVm(onPremise, 'map');
  if (mapSlots === 0) {
    yield problem('onPremise.slots', 'needs a map slot, since the input starts on-premise');
  } else if (mapSlots < masterSlots) {
    yield problem('onPremise.slots', `is too few for one VM: ${master}`);
  } else if (onPremise.vms * mapSlots === masterSlots) {
    yield problem('onPremise.slots', `leaves no on-premise slot for tasks: ${master}`);
  }
  const reduces = [...workload.before, ...workload.jobs, ...workload.after].some((job) => job.reduce);
  if (reduces && sites.every((site) => slotsPerVm(site, 'reduce') === 0)) {
    yield problem('onPremise.slots', 'the workload has reducers, but no VM has a reduce slot');
  }
}

function* jobConflicts({ workload }: Scenario): Iterable<Problem> {
  for (const stage of ['before', 'jobs', 'after'] as const) {
    for (const [index, job] of workload[stage].entries()) {
      const path = `workload.${stage}.${index}`;
      if (job.map.tasks !== undefined && job.map.splitSize !== undefined) {
        yield problem(`${path}.map.splitSize`, 'cannot be combined with map.tasks: keep one');
      }
      if (job.map.tasks === undefined && job.reads === 'input' && workload.input * job.portion === 0) {
        yield problem(`${path}.map`, 'needs tasks, since the job reads no blocks');
      }
      if (!job.reduce && (job.shuffle !== 0 || job.sort)) {
        yield problem(`${path}.${job.sort ? 'sort' : 'shuffle'}`, 'needs reducers: add reduce: { tasks: 1 }');
      }
    }
  }
}

function* sizeConflicts(scenario: Scenario): Iterable<Problem> {
  const { workload, hdfs } = scenario;
  const tooMany = (path: string, what: string, limit: number): Problem =>
    problem(path, `makes more than ${limit.toLocaleString('en')} ${what}, which is the limit`);
  if (workload.input / hdfs.blockSize > LIMITS.blocksPerJob) {
    return yield tooMany('workload.input', 'blocks of hdfs.blockSize', LIMITS.blocksPerJob);
  }
  if (inputFiles(workload) > LIMITS.blocksPerJob) {
    return yield tooMany('workload.fileSize', 'files', LIMITS.blocksPerJob);
  }
  if (workload.iterations * workload.jobs.length > LIMITS.jobRuns) {
    return yield tooMany('workload.iterations', 'jobs', LIMITS.jobRuns);
  }
  let tasks = 0;
  for (const job of planJobs(scenario)) {
    const path = `workload.${job.stage}.${job.position}`;
    if (job.outputBytes / hdfs.blockSize > LIMITS.blocksPerJob) {
      return yield tooMany(`${path}.output`, 'blocks of hdfs.blockSize', LIMITS.blocksPerJob);
    }
    const { maps } = job;
    if (maps > LIMITS.tasksPerJob) return yield tooMany(`${path}.map`, 'maps', LIMITS.tasksPerJob);
    tasks += maps + (job.spec.reduce?.tasks ?? 0);
    if (tasks > LIMITS.tasks) return yield tooMany('workload.iterations', 'tasks', LIMITS.tasks);
  }
}
