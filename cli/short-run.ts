import { existsSync, readdirSync } from 'node:fs';
import { getPriority, setPriority } from 'node:os';
import { sum } from 'd3-array';
import type { Scenario } from '../model/scenario/schema.ts';
import { fleetSize } from '../model/scenario/sites.ts';
import { planJobs } from '../model/workload/plan.ts';

/** A run of this many fetches takes about a second. A longer one repays the best code that V8 can make. */
const MOST_FETCHES = 500_000;
/** Together these save a quarter of a short run's processor time. */
const LESS_COMPILING =
  '--max-inlined-bytecode-size-cumulative=150 --no-turbo-escape --no-turbo-loop-peeling --no-turbo-splitting';
/** Linux lists a process's threads here, and gives each its own priority. */
const THREADS = '/proc/self/task';

/** A short run mostly waits for V8 to compile it, so the compiler is asked to do less, and to give way. */
export async function hurryIfShort(scenario: Scenario): Promise<void> {
  // Bytecode that is saved under other flags than V8's defaults could not be read again.
  if (process.env.BURSTSIM_SAVE_BYTECODE || leastFetches(scenario) > MOST_FETCHES) return;
  const { setFlagsFromString } = await import('node:v8');
  setFlagsFromString(LESS_COMPILING);
  if (existsSync(THREADS)) putMainThreadFirst();
}

function leastFetches(scenario: Scenario): number {
  const vms = scenario.onPremise.vms + fleetSize(scenario.offPremise);
  return sum(planJobs(scenario), ({ maps, spec }) => maps + Math.min(maps, vms) * (spec.reduce?.tasks ?? 0));
}

/** V8 compiles on four threads. On two cores they push the simulation aside for a tenth of a short run. */
function putMainThreadFirst(): void {
  const lower = Math.min(19, getPriority() + 10);
  for (const thread of readdirSync(THREADS).map(Number)) {
    if (thread !== process.pid) setPriority(thread, lower);
  }
}
