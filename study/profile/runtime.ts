import { max, mean, median, min, pairs } from 'd3-array';
import { attemptSeconds, type JobSettings, secondsBetween } from '../../model/history/observed-job.ts';
import { firstWaveSeconds, type Timeline } from '../../model/history/timeline.ts';
import { PRESETS } from '../../model/scenario/runtime.ts';
import { assumed, type Found, inferred, readOrDefault, seconds } from './findings.ts';
import type { Run } from './runs.ts';

/** The delays of a job's start, in seconds, measured in the same way on observed and on simulated jobs. */
export interface Delays {
  submitToLaunch: number | undefined;
  launchToFirstWave: number;
}

/** The settings through which the simulator is brought to show the observed delays. */
export interface Pace {
  masterStartup: number;
  jobSetup: number;
}

/** A longer pause between two jobs is not a driver at work, but the wait for another run. */
const LONGEST_CLIENT_SECONDS = 300;
/** A reducer copies this much in no time worth counting. */
const TRIVIAL_SHUFFLE_BYTES = 1e6;

export function measureDelays<Job extends Timeline>(
  jobs: readonly Job[],
  mapSlots: (job: Job) => number,
): Delays {
  return {
    submitToLaunch: median(jobs, (job) => secondsBetween(job.submitMs, job.launchMs)),
    launchToFirstWave: median(jobs, (job) => firstWaveSeconds(job, mapSlots(job)))!,
  };
}

export function firstPace(observed: Delays): Pace {
  return { masterStartup: observed.submitToLaunch ?? PRESETS.yarn.masterStartup, jobSetup: 0 };
}

/** Moves each setting by what its delay was off in a simulation. */
export function correctPace(pace: Pace, observed: Delays, simulated: Delays): Pace {
  const corrected = (setting: number, delay: keyof Delays) =>
    Math.max(0, setting + ((observed[delay] ?? NaN) - (simulated[delay] ?? NaN) || 0));
  return {
    masterStartup: corrected(pace.masterStartup, 'submitToLaunch'),
    jobSetup: corrected(pace.jobSetup, 'launchToFirstWave'),
  };
}

/**
 * A reducer that starts after the last map and has next to nothing to copy spends its whole shuffle starting
 * up. Without one, start-up and fixed compute cannot be told apart. Either way no task took less.
 */
export function inferTaskStartup(runs: readonly Run[]): Found<number> {
  const shuffleSeconds = ({ startMs, shuffleFinishMs }: Run['reduces'][number]) =>
    secondsBetween(startMs, shuffleFinishMs);
  const idle = runs.flatMap(({ maps, reduces }) => {
    const lastMapMs = max(maps, (map) => map.finishMs) ?? 0;
    return reduces.filter((task) => task.startMs >= lastMapMs && task.shuffleBytes < TRIVIAL_SHUFFLE_BYTES);
  });
  const shortest = min(runs, (run) =>
    min([...run.maps.map(attemptSeconds), ...run.reduces.map(shuffleSeconds)]),
  );
  const seen = median(idle, shuffleSeconds);
  const startup = Math.max(0, Math.min(seen ?? PRESETS.yarn.taskStartup, shortest ?? 0));
  return seen === undefined
    ? assumed(startup, 'typical of a JVM, and no longer than the shortest task')
    : inferred(startup, 'the shuffle of reducers with nothing to wait for or copy');
}

export function describeRuntime(runs: readonly Run[], settings: JobSettings, observed: Delays, pace: Pace) {
  const { yarn } = PRESETS;
  const cleanup = mean(runs, ({ maps, reduces, finishMs }) =>
    secondsBetween(
      max([...maps, ...reduces], (task) => task.finishMs)!,
      finishMs,
    ),
  );
  return {
    preset: 'yarn' as const,
    startLaunched: true,
    jobSubmit: inferClientTime(runs),
    clientPoll: seconds(0),
    masterStartup:
      observed.submitToLaunch === undefined
        ? assumed(seconds(pace.masterStartup), 'typical, since no submission time was recorded')
        : inferred(seconds(pace.masterStartup), 'from submission to launch'),
    jobSetup: inferred(seconds(pace.jobSetup), 'from launch to the first maps, beyond the heartbeats'),
    jobCleanup: inferred(seconds(cleanup!), 'from the last task to the end of the job'),
    parallelCopies: readOrDefault(
      settings.parallelCopies && Math.min(settings.parallelCopies, 1000),
      'mapreduce.reduce.shuffle.parallelcopies',
      yarn.parallelCopies,
    ),
    speculation: readOrDefault(speculates(settings), 'mapreduce.*.speculative', yarn.speculation),
  };
}

function inferClientTime(runs: readonly Run[]): Found<string> {
  const pauses = pairs(runs, (earlier, later) => secondsBetween(earlier.finishMs, later.submitMs));
  const pause = mean(pauses.filter((each) => each >= 0 && each <= LONGEST_CLIENT_SECONDS));
  const { jobSubmit, clientPoll } = PRESETS.yarn;
  return pause === undefined
    ? assumed(seconds(jobSubmit + clientPoll / 2), 'typical, since no job followed another')
    : inferred(seconds(pause), "from one job's end to the next one's submission, polling included");
}

function speculates({ speculativeMaps, speculativeReduces }: JobSettings): boolean | undefined {
  return speculativeMaps || (speculativeReduces ?? speculativeMaps);
}
