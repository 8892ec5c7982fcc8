import { meanOf } from '../../model/distribution.ts';
import { masterHeartbeat } from '../../model/scenario/runtime.ts';
import type { Scenario } from '../../model/scenario/schema.ts';
import type { PlannedJob } from '../../model/workload/plan.ts';
import { capacity } from './cluster.ts';

/** On fewer VMs, too much of the shuffle and of the reading would stay off the network. */
const LEAST_VMS = 8;
/** Polling this often in a map phase delays a job by half a percent, on average. */
const POLLS = 100;
/** A last wave that is not full then costs a percent at most. */
const MOST_WAVES = 100;

/** What a job costs to simulate, in fetches. A task costs about as much as two. */
export function workOf({ maps, spec }: PlannedJob): number {
  const reducers = spec.reduce?.tasks ?? 0;
  return maps * reducers + 2 * (maps + reducers);
}

export interface ScaleModel {
  scenario: Scenario;
  /** How many maps, run one after another, each map of the model stands for. */
  mapsPerMap: number;
}

/**
 * One job, made cheap enough to simulate within about `budget` while it takes about as long as before.
 *
 * The cluster and the job shrink together, so the waves, each task's bytes and the load on each VM stay.
 * Where that is not enough, the same work is done in fewer and larger maps and fetches.
 */
export function scaleModel(scenario: Scenario, job: PlannedJob, budget: number): ScaleModel {
  const { onPremise, hdfs, runtime, workload } = scenario;
  const { spec } = job;
  const affordable = Math.floor((onPremise.vms * budget) / workOf(job));
  const site = { ...onPremise, vms: Math.min(onPremise.vms, Math.max(LEAST_VMS, affordable)) };
  const [slots, fullSlots] = [site, onPremise].map((each) => capacity(each, runtime.masterSlots, 'map'));
  const shrink = (tasks: number) => Math.ceil((tasks * slots) / fullSlots);

  const maps = Math.min(shrink(job.maps), MOST_WAVES * slots);
  const mapsPerMap = shrink(job.maps) / maps;
  const splitBytes = (job.inputBytes / job.maps) * mapsPerMap;
  const turnover = runtime.taskStartup + masterHeartbeat(runtime) / 2;
  const time = (meanOf(spec.map.time) + turnover) * mapsPerMap - turnover;
  const reduce = spec.reduce && { ...spec.reduce, tasks: shrink(spec.reduce.tasks) };
  const writerShare = reduce ? reduce.tasks / spec.reduce!.tasks : shrink(job.maps) / job.maps;
  const small = {
    ...spec,
    portion: 1,
    map: {
      ...spec.map,
      tasks: maps,
      splitSize: undefined,
      ...(mapsPerMap > 1 && { time, spread: undefined }),
    },
    shuffle: job.shuffleBytes * writerShare,
    reduce,
    output: job.outputBytes * writerShare,
  };

  const mapPhase = ((turnover + time + splitBytes / (spec.map.rate ?? Infinity)) * maps) / slots;
  const fewerFetches = {
    completionPoll: Math.max(runtime.completionPoll, mapPhase / POLLS),
    outputsPerFetch: maps,
  };
  const input = { input: splitBytes * maps, fileSize: splitBytes || undefined };
  return {
    scenario: {
      ...scenario,
      onPremise: site,
      hdfs: { ...hdfs, blockSize: hdfs.blockSize * mapsPerMap },
      runtime: workOf({ ...job, maps, spec: small }) > budget ? { ...runtime, ...fewerFetches } : runtime,
      workload: { ...workload, ...input, iterations: 1, before: [], jobs: [small], after: [] },
    },
    mapsPerMap,
  };
}
