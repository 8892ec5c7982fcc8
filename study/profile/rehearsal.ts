import { group, range, sum } from 'd3-array';
import { RunError } from '../../model/errors.ts';
import type { Timeline } from '../../model/history/timeline.ts';
import type { Scenario } from '../../model/scenario/schema.ts';
import type { JobSpec } from '../../model/scenario/workload.ts';
import { type PlannedJob, planJobs } from '../../model/workload/plan.ts';
import type { TaskEvent } from '../../sim/events.ts';
import { simulate } from '../../sim/simulate.ts';
import { capacity } from './cluster.ts';
import { scaleModel, workOf } from './scale-model.ts';
import type { Transfers } from './tasks.ts';

/** A simulated job, as its history would have it, and what its tasks spent on the network. */
export interface RehearsedJob extends Timeline {
  transfers: Transfers;
  mapSlots: number;
}

export interface Rehearsal {
  /** Each job of the scenario in order, with its course under each seed. */
  jobs: { plan: PlannedJob; runs: RehearsedJob[] }[];
  seeds: number;
  /** Whether scale models stood in for the jobs. */
  scaled: boolean;
}

/** The most work that is simulated in full, so that a profile takes little longer than reading its history. */
const FULL_BUDGET = 50_000;
/** Small jobs are noisy and cheap, so they get as many seeds as this much work allows. */
const SEED_BUDGET = 4000;
const MAX_SEEDS = 8;

/** Simulates an on-premise scenario, and records what a history would show of each job. */
export function rehearse(scenario: Scenario): Rehearsal {
  const plans = [...planJobs(scenario)];
  if (sum(plans, workOf) <= FULL_BUDGET) {
    const records = seedsFor(scenario, plans).map((seed) => record({ ...scenario, seed }));
    const jobs = plans.map((plan) => ({ plan, runs: records.map((each) => each[plan.index]) }));
    return { jobs, seeds: records.length, scaled: false };
  }
  // The middle iteration stands for all of them.
  const typical = Array.from(group(plans, (plan) => plan.spec).values(), (own) => own[own.length >> 1]);
  const seeds = seedsFor(scenario, typical);
  const modelRuns = new Map<JobSpec, RehearsedJob[]>();
  for (const plan of typical) {
    const model = scaleModel(scenario, plan, FULL_BUDGET / typical.length);
    const runs = seeds.flatMap((seed) => record({ ...model.scenario, seed }));
    for (const { transfers } of runs) transfers.map /= model.mapsPerMap;
    modelRuns.set(plan.spec, runs);
  }
  const jobs = plans.map((plan) => ({ plan, runs: modelRuns.get(plan.spec)! }));
  return { jobs, seeds: seeds.length, scaled: true };
}

function seedsFor({ seed }: Scenario, plans: PlannedJob[]): number[] {
  return range(seed, seed + Math.min(Math.ceil(SEED_BUDGET / sum(plans, workOf)), MAX_SEEDS));
}

function record(scenario: Scenario): RehearsedJob[] {
  const jobs: RehearsedJob[] = [];
  let tally = new Tally();
  const { failure } = simulate(scenario, (event) => {
    if (event.type === 'task' && event.outcome === 'succeeded') tally.add(event);
    if (event.type !== 'job') return;
    jobs.push({
      submitMs: (event.startSeconds + scenario.runtime.jobSubmit) * 1000,
      launchMs: event.launchSeconds * 1000,
      finishMs: event.finishSeconds * 1000,
      maps: tally.maps,
      reduces: tally.reduces,
      transfers: tally.means(),
      mapSlots: capacity(scenario.onPremise, scenario.runtime.masterSlots, 'map'),
    });
    tally = new Tally();
  });
  if (failure) throw new RunError(`the inferred scenario does not run: ${failure.message}`);
  return jobs;
}

class Tally {
  readonly maps: Timeline['maps'] = [];
  readonly reduces: Timeline['reduces'] = [];
  private readonly total: Transfers = { map: 0, shuffle: 0, write: 0 };
  private lastMapEnd = 0;

  add(task: TaskEvent): void {
    const end = task.endSeconds;
    const writeStart = task.writeStartSeconds ?? end;
    const readEnd = task.sortStartSeconds ?? task.computeStartSeconds ?? writeStart;
    const readStart = task.readStartSeconds ?? readEnd;
    const span = { host: task.vm, startMs: task.startSeconds! * 1000, finishMs: end * 1000 };
    if (task.kind === 'map') {
      this.maps.push(span);
      this.lastMapEnd = end;
      this.total.map += readEnd - readStart + (end - writeStart);
    } else {
      this.reduces.push(span);
      this.total.shuffle += readEnd - Math.max(readStart, this.lastMapEnd);
      this.total.write += end - writeStart;
    }
  }

  means(): Transfers {
    const { map, shuffle, write } = this.total;
    const reducers = Math.max(1, this.reduces.length);
    return { map: map / this.maps.length, shuffle: shuffle / reducers, write: write / reducers };
  }
}
