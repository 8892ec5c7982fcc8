import { meanOf } from '../../model/distribution.ts';
import type { Scenario } from '../../model/scenario/schema.ts';
import type { PlannedJob } from '../../model/workload/plan.ts';
import { capacity } from './cluster.ts';

/** On fewer VMs, too much of the shuffle and of the reading would stay off the network. */
const LEAST_VMS = 8;
/** Polling this often in a map phase delays a job by a quarter of a percent, on average. */
const POLLS = 200;

/** What a job costs to simulate, in fetches. A task costs about as much as two. */
export function workOf({ maps, spec }: PlannedJob): number {
  const reducers = spec.reduce?.tasks ?? 0;
  return maps * reducers + 2 * (maps + reducers);
}

/**
 * One job, made cheap enough to simulate within `budget` while it takes about as long as before.
 *
 * The cluster and the job shrink together, so the waves, each task's bytes and the load on each VM stay.
 * Where that is not enough, the reducers fetch the same bytes in fewer, larger transfers.
 */
export function scaleModel(scenario: Scenario, job: PlannedJob, budget: number): Scenario {
  const { onPremise, runtime, workload } = scenario;
  const { spec } = job;
  const affordable = Math.floor((onPremise.vms * budget) / workOf(job));
  const vms = Math.min(onPremise.vms, Math.max(LEAST_VMS, affordable));
  const site = { ...onPremise, vms };
  const [slots, fullSlots] = [site, onPremise].map((each) => capacity(each, runtime.masterSlots, 'map'));
  const shrink = (tasks: number) => Math.ceil((tasks * slots) / fullSlots);

  const maps = shrink(job.maps);
  const splitBytes = job.inputBytes / job.maps;
  const reduce = spec.reduce && { ...spec.reduce, tasks: shrink(spec.reduce.tasks) };
  const writerShare = reduce ? reduce.tasks / spec.reduce!.tasks : maps / job.maps;
  const small = {
    ...spec,
    portion: 1,
    map: { ...spec.map, tasks: maps, splitSize: undefined },
    shuffle: job.shuffleBytes * writerShare,
    reduce,
    output: job.outputBytes * writerShare,
  };

  const mapSeconds = runtime.taskStartup + meanOf(spec.map.time) + splitBytes / (spec.map.rate ?? Infinity);
  const completionPoll = Math.max(runtime.completionPoll, (mapSeconds * maps) / slots / POLLS);
  const cheapEnough = workOf({ ...job, maps, spec: small }) <= budget;
  return {
    ...scenario,
    onPremise: site,
    runtime: cheapEnough ? runtime : { ...runtime, completionPoll, outputsPerFetch: maps },
    workload: {
      ...workload,
      input: splitBytes * maps,
      fileSize: splitBytes || undefined,
      iterations: 1,
      before: [],
      jobs: [small],
      after: [],
    },
  };
}
