import type { Scenario } from '../scenario/schema.ts';
import type { JobSpec } from '../scenario/workload.ts';
import { partsOf } from './splits.ts';

export const DEFAULT_QUEUE = 'default';

/** One job of a trace of many. */
export interface Arrival {
  name: string;
  /** Its file and line, for messages. */
  place: string;
  submitSeconds: number;
  queue: string;
  /** Jobs with the same path read the same data, so one migration serves them all. */
  inputPath?: string;
  inputBytes: number;
  shuffleBytes: number;
  outputBytes: number;
  /** Absent from a trace that gives only bytes. */
  recorded?: RecordedTasks;
}

export interface RecordedTasks {
  /** From the start of each container to its end. */
  mapSeconds: number[];
  reduceSeconds: number[];
  /** Whether the reducers' times begin at the end of their shuffle instead. */
  afterShuffle: boolean;
}

/**
 * The arrival as a scenario of one job. Recorded times are used as they are, less the start-up that the
 * simulator adds. Without them the scenario's first job is the pattern: it gives times, rates and skew.
 * The job reads the first part of a dataset of `datasetBytes`.
 */
export function asScenario(
  scenario: Scenario,
  arrival: Arrival,
  datasetBytes = arrival.inputBytes,
): Scenario {
  const job: JobSpec = {
    ...(arrival.recorded ? recordedJob(scenario, arrival.recorded) : patternedJob(scenario, arrival)),
    name: arrival.name,
    reads: 'input',
    portion: datasetBytes > 0 ? arrival.inputBytes / datasetBytes : 1,
    shuffle: arrival.shuffleBytes,
    output: arrival.outputBytes,
    outputReplication: scenario.workload.jobs[0].outputReplication,
  };
  const workload = {
    ...scenario.workload,
    input: datasetBytes,
    iterations: 1,
    before: [],
    jobs: [job],
    after: [],
  };
  return { ...scenario, workload };
}

type Tasks = Pick<JobSpec, 'map' | 'sort' | 'reduce'>;

function patternedJob({ workload, replay }: Scenario, { inputBytes, shuffleBytes }: Arrival): Tasks {
  const [pattern] = workload.jobs;
  const map = {
    ...pattern.map,
    tasks: undefined,
    ...(inputBytes === 0 && { tasks: 1, splitSize: undefined }),
  };
  if (shuffleBytes === 0) return { map };
  const tasks = Math.min(replay.maxReducers, partsOf(shuffleBytes, replay.bytesPerReducer));
  return { map, sort: pattern.sort, reduce: pattern.reduce && { ...pattern.reduce, tasks } };
}

function recordedJob(
  { runtime }: Scenario,
  { mapSeconds, reduceSeconds, afterShuffle }: RecordedTasks,
): Tasks {
  const lasting = (seconds: number[], startup: number): NonNullable<JobSpec['reduce']> => ({
    tasks: seconds.length,
    time: { distribution: 'measured', samples: seconds.map((each) => Math.max(0, each - startup)) },
    skew: 0,
  });
  return {
    map: lasting(mapSeconds.length > 0 ? mapSeconds : [0], runtime.taskStartup),
    reduce:
      reduceSeconds.length > 0 ? lasting(reduceSeconds, afterShuffle ? 0 : runtime.taskStartup) : undefined,
  };
}
