import { formatCount } from '../format.ts';
import { inputFiles, planJobs } from '../workload/plan.ts';
import { LIMITS } from './limits.ts';
import type { Problem } from './problems.ts';
import type { Scenario } from './schema.ts';

const BLOCKS = 'blocks of hdfs.blockSize';
const PAIRS = 'pairs of a map and a reducer';

/** The first limit on work that the scenario breaks, found without building any task or block. */
export function* sizeConflicts(scenario: Scenario): Iterable<Problem> {
  for (const [path, amount, what, limit] of amounts(scenario)) {
    if (amount <= limit) continue;
    const message = `makes more than ${formatCount(limit)} ${what}, which is the limit`;
    return yield { path: ['workload', ...path], message };
  }
}

type Amount = [path: PropertyKey[], amount: number, what: string, limit: number];

/** Lazy, since each amount is only cheap to find while those before it are within their limits. */
function* amounts(scenario: Scenario): Iterable<Amount> {
  const { workload, hdfs } = scenario;
  yield [['input'], workload.input / hdfs.blockSize, BLOCKS, LIMITS.blocksPerJob];
  yield [['fileSize'], inputFiles(workload), 'files', LIMITS.blocksPerJob];
  yield [['iterations'], workload.iterations * workload.jobs.length, 'jobs', LIMITS.jobRuns];
  const total = { tasks: 0, blocks: 0, pairs: 0 };
  for (const { stage, position, spec, maps, inputBytes, shuffleBytes, outputBytes } of planJobs(scenario)) {
    const reducers = spec.reduce?.tasks ?? 0;
    total.tasks += maps + reducers;
    total.blocks += (inputBytes + outputBytes) / hdfs.blockSize;
    total.pairs += maps * reducers;
    yield [[stage, position, 'output'], outputBytes / hdfs.blockSize, BLOCKS, LIMITS.blocksPerJob];
    yield [[stage, position, 'shuffle'], shuffleBytes, 'bytes', LIMITS.bytes];
    yield [[stage, position, 'map'], maps, 'maps', LIMITS.tasksPerJob];
    yield [[stage, position, 'reduce', 'tasks'], maps * reducers, PAIRS, LIMITS.pairsPerJob];
  }
  yield [['iterations'], total.tasks, 'tasks', LIMITS.tasks];
  yield [['iterations'], total.blocks, 'blocks read or written', LIMITS.blocks];
  yield [['iterations'], total.pairs, PAIRS, LIMITS.pairs];
}
