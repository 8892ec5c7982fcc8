import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { getPriority, setPriority } from 'node:os';
import { sum } from 'd3-array';
import type { Scenario } from '../model/scenario/schema.ts';
import { fleetSize } from '../model/scenario/sites.ts';
import { planJobs } from '../model/workload/plan.ts';

/** So many fetches take about half a second. A longer run repays the best code that V8 can make. */
const MOST_FETCHES = 300_000;
/** What a map costs to simulate, with its block. */
const FETCHES_PER_MAP = 10;
/** Less compiling and less fresh memory to touch. Together they save a quarter of a short run's processor time. */
const SHORT_RUN_FLAGS = [
  '--max-inlined-bytecode-size-cumulative=150',
  '--no-turbo-escape',
  '--no-turbo-loop-peeling',
  '--no-turbo-splitting',
  '--semi-space-growth-factor=1',
];
/** Linux lists a process's threads here, and gives each its own priority. */
const THREADS = '/proc/self/task';
/** Its fourth field counts the machine's threads that can run now. */
const LOAD = '/proc/loadavg';

/** A short run mostly waits for V8 to compile it, so the compiler is asked to do less, and to give way. */
export async function hurryIfShort(scenario: Scenario): Promise<void> {
  // Bytecode that is saved under other flags than V8's defaults could not be read again.
  if (process.env.BURSTSIM_SAVE_BYTECODE || leastWork(scenario) > MOST_FETCHES) return;
  const { setFlagsFromString } = await import('node:v8');
  setFlagsFromString(SHORT_RUN_FLAGS.join(' '));
  if (runsAlone()) putMainThreadFirst();
}

function leastWork(scenario: Scenario): number {
  const vms = scenario.onPremise.vms + fleetSize(scenario.offPremise);
  return sum(
    planJobs(scenario),
    ({ maps, spec }) => FETCHES_PER_MAP * maps + Math.min(maps, vms) * (spec.reduce?.tasks ?? 0),
  );
}

/** Beside other work, threads that gave way would starve. */
function runsAlone(): boolean {
  return existsSync(LOAD) && readFileSync(LOAD, 'utf8').split(' ')[3].startsWith('1/');
}

/** V8 compiles on four threads. On two cores they push the simulation aside for a twentieth of a short run. */
function putMainThreadFirst(): void {
  const lower = Math.min(19, getPriority() + 10);
  for (const thread of readdirSync(THREADS).map(Number)) {
    if (thread !== process.pid) setPriority(thread, lower);
  }
}
