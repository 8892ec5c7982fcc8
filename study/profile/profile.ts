import { max, mean, sum } from 'd3-array';
import { plural } from '../../model/format.ts';
import { findLoop } from '../../model/history/iterations.ts';
import { type ObservedJob, secondsBetween } from '../../model/history/observed-job.ts';
import { type JobSummary, summariseJob } from '../../model/history/summary.ts';
import type { Timeline } from '../../model/history/timeline.ts';
import { resolveScenario } from '../../model/scenario/resolve.ts';
import type { ScenarioDocument } from '../../model/scenario/schema.ts';
import type { KnownCluster } from './cluster.ts';
import type { Finding } from './findings.ts';
import { inferScenario } from './infer.ts';
import { rehearse } from './rehearsal.ts';
import { countOverlaps, type LeftOut, type Run, selectRuns } from './runs.ts';

export interface Profile {
  /** Every job that was read, in the order given. */
  jobs: JobSummary[];
  leftOut: LeftOut[];
  /** Null if there can be none; `caveats` then says why. */
  scenario: ScenarioDocument | null;
  findings: Finding[];
  /** What the scenario cannot express. */
  caveats: string[];
  check: Check | null;
}

export interface TimeError {
  observedSeconds: number;
  /** The mean over the seeds. */
  simulatedSeconds: number;
  errorPercent: number;
}

/** The scenario simulated against the run that it came from: each job from launch to finish, and their sum. */
export interface Check extends TimeError {
  seeds: number;
  /** Whether the run was so large that scale models of its jobs were simulated in its place. */
  scaled: boolean;
  jobs: (TimeError & { jobId: string })[];
}

const MAX_DISTINCT_JOBS = 500;

/** Turns observed jobs into a scenario, and measures how well it reproduces them. */
export function profile(jobs: readonly ObservedJob[], known: KnownCluster = {}): Profile {
  const { runs, leftOut } = selectRuns(jobs);
  const read = { jobs: jobs.map(summariseJob), leftOut };
  const none = (why: string): Profile => ({
    ...read,
    scenario: null,
    findings: [],
    caveats: [why],
    check: null,
  });
  if (runs.length === 0) return none('No job ran to its end, so there is no scenario.');
  const { period, repeats } = findLoop(runs);
  if (runs.length - period * (repeats - 1) > MAX_DISTINCT_JOBS) {
    return none(
      `Over ${MAX_DISTINCT_JOBS} different jobs are too many for one scenario: pick some with --job.`,
    );
  }
  const { document, findings } = inferScenario(runs, known);
  return { ...read, scenario: document, findings, caveats: caveats(runs), check: check(document, runs) };
}

function check(document: ScenarioDocument, runs: readonly Run[]): Check {
  const { jobs: rehearsed, seeds, scaled } = rehearse(resolveScenario(document));
  const jobs = runs.map((run, index) => ({
    jobId: run.id,
    ...compare(launchToFinish(run), mean(rehearsed[index].runs, launchToFinish)!),
  }));
  const total = compare(
    sum(jobs, (job) => job.observedSeconds),
    sum(jobs, (job) => job.simulatedSeconds),
  );
  return { ...total, seeds, scaled, jobs };
}

function launchToFinish({ launchMs, finishMs }: Timeline): number {
  return secondsBetween(launchMs, finishMs);
}

function compare(observedSeconds: number, simulatedSeconds: number): TimeError {
  return { observedSeconds, simulatedSeconds, errorPercent: (simulatedSeconds / observedSeconds - 1) * 100 };
}

function caveats(runs: readonly Run[]): string[] {
  const overlaps = countOverlaps(runs);
  const uber = runs.filter((run) => run.uber).length;
  const mapless = runs.filter((run) => run.maps.length === 0).length;
  const racks = max(runs, (run) => new Set([...run.maps, ...run.reduces].map((task) => task.rack)).size)!;
  const unequal = runs.some(
    ({ framework, reducers, settings }) =>
      framework === 'yarn' && reducers > 0 && settings.reduceMemoryMb !== settings.mapMemoryMb,
  );
  return [
    overlaps > 0 &&
      `${plural(overlaps, 'job')} began while another ran. The scenario runs its jobs one at a time; --job picks some.`,
    uber > 0 &&
      `${plural(uber, 'uber job')} ran inside the application master. The scenario gives tasks containers.`,
    mapless > 0 &&
      `${plural(mapless, 'job')} had no maps. The scenario has an empty one, which takes a few seconds.`,
    runs[0].input === 0 &&
      runs[0].output > 0 &&
      runs.length > 1 &&
      'The first job generates its own data. Leave it out with --job for workload.input to scale the rest.',
    racks > 1 &&
      `Tasks ran on ${racks} racks. The scenario has them as one site, with no slow link inside it.`,
    unequal && "Maps and reducers asked for different memory. The scenario gives both a map's container.",
  ].filter((caveat) => caveat !== false);
}
