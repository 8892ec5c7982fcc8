import { max, mean } from 'd3-array';
import { attemptSeconds, secondsBetween } from '../../model/history/observed-job.ts';
import type { TaskKind } from '../../model/scenario/sites.ts';
import type { Step } from './data-flow.ts';
import { assumed, type Found, inferred, quantity, seconds } from './findings.ts';
import type { Run } from './runs.ts';
import { fitTaskCost } from './task-cost.ts';
import { type TypicalTask, typicalWaves } from './waves.ts';

/** The mean seconds for which a job's task waits on the network, as the simulator will add them again. */
export interface Transfers {
  map: number;
  /** From the end of the last map, or of the reducer's start-up if that is later, to its last copy. */
  shuffle: number;
  write: number;
}

/** A task's time in each of its phases, without start-up and without waiting for maps. */
interface Task extends TypicalTask {
  /** What it moves over the network in each phase, in any unit. */
  moved: number[];
}

const LEAST_FACTOR = 0.001;

export function mapTasks(run: Run, startup: number): Task[] {
  return run.maps.map((map) => ({
    bytes: run.input > 0 ? map.hdfsBytesRead || 0 : 0,
    moved: [(map.hdfsBytesRead || 0) + (map.hdfsBytesWritten || 0)],
    seconds: [Math.max(0, attemptSeconds(map) - startup)],
  }));
}

/** Two phases: what remains of the shuffle once the maps are done, with the merge; then reduce and write. */
export function reduceTasks(run: Run, startup: number): Task[] {
  const lastMapMs = max(run.maps, (map) => map.finishMs) ?? 0;
  return run.reduces.map((reduce) => {
    const { startMs, finishMs } = reduce;
    const readyMs = Math.min(Math.max(startMs + startup * 1000, lastMapMs), finishMs);
    const sortedMs = Math.min(Math.max(reduce.sortFinishMs || 0, readyMs), finishMs);
    const bytes = reduce.shuffleBytes || run.shuffle / run.reducers;
    return {
      bytes: reduce.shuffleBytes === 0 ? 0 : bytes,
      moved: [1, reduce.hdfsBytesWritten || 0],
      seconds: [secondsBetween(readyMs, sortedMs), secondsBetween(sortedMs, finishMs)],
    };
  });
}

/** What the tasks of every job are measured against. */
export interface TaskContext {
  startup: number;
  /** How many tasks of each kind the cluster runs at once. */
  capacity: Record<TaskKind, number>;
  maxFactors: number;
}

/** The `map`, `sort` and `reduce` of a scenario's job. */
export function inferTasks(
  { runs, splitting, evenSplits }: Step,
  transfers: Transfers,
  context: TaskContext,
) {
  const { startup, capacity, maxFactors } = context;
  const maps = runs.map((run) => mapTasks(run, startup));
  takeOut([transfers.map], maps.flat());
  // Where the scenario evens the splits out, what size did to a map's time has to stay in the spread.
  const meanSplit = mean(maps.flat(), (task) => task.bytes)!;
  const typicalMaps = typicalWaves(maps, capacity.map, maxFactors).map((wave) =>
    evenSplits ? wave.map((task) => ({ ...task, bytes: meanSplit })) : wave,
  );
  const map = { ...splitting, ...describePhase(maps.flat(), typicalMaps, 0) };
  if (runs[0].reducers === 0) return { map };

  const reduces = runs.map((run) => reduceTasks(run, startup));
  takeOut([transfers.shuffle, transfers.write], reduces.flat());
  const waves = typicalWaves(reduces, capacity.reduce, maxFactors);
  const skew = factors(waves.map((wave) => wave.map((task) => task.bytes)));
  return {
    map,
    sort: describePhase(reduces.flat(), waves, 0),
    reduce: { tasks: runs[0].reducers, ...describePhase(reduces.flat(), waves, 1), skew },
  };
}

/** Takes the simulator's transfers out of each phase. What one phase cannot give, the next one does. */
function takeOut(transfers: number[], tasks: Task[]): void {
  let owed = 0;
  for (const [phase, transfer] of transfers.entries()) {
    const observed = mean(tasks, (task) => task.seconds[phase]) ?? 0;
    const left = observed - transfer - owed;
    owed = Math.max(0, -left);
    const meanMoved = mean(tasks, (task) => task.moved[phase]);
    for (const { seconds, moved } of tasks) {
      seconds[phase] = Math.max(0, seconds[phase] - transfer * (meanMoved ? moved[phase] / meanMoved : 1));
    }
    const scale = Math.max(0, left) / (mean(tasks, (task) => task.seconds[phase]) || 1);
    for (const { seconds } of tasks) seconds[phase] *= scale;
  }
}

function describePhase(tasks: Task[], waves: TypicalTask[][], phase: number) {
  const cost = fitTaskCost(tasks.map(({ bytes, seconds }) => ({ bytes, seconds: seconds[phase] })));
  const ratioOf = ({ bytes, seconds }: TypicalTask) => {
    const expected = cost.fixedSeconds + cost.secondsPerByte * bytes;
    return expected > 0 ? seconds[phase] / expected : 1;
  };
  const ratios = waves.map((wave) => wave.map(ratioOf));
  // The simulator scales the factors to a mean of 1, so their mean moves into the cost.
  const scale = mean(ratios.flat()) ?? 1;
  return {
    time: seconds(cost.fixedSeconds * scale),
    rate: describeRate(1 / (cost.secondsPerByte * scale), cost.measured),
    spread: factors(ratios),
  };
}

function describeRate(bytesPerSecond: number, measured: boolean): Found<string> | undefined {
  if (bytesPerSecond === Infinity) return undefined;
  const rate = quantity(bytesPerSecond, 'rate');
  return measured
    ? inferred(rate, 'regression over tasks of different sizes')
    : assumed(rate, 'tasks of like size cannot show a fixed cost, so their time counts as per byte');
}

/** The values as multiples of their mean; undefined if they are all alike. */
function factors(waves: number[][]): number[] | number[][] | undefined {
  const average = mean(waves.flat());
  if (!average) return undefined;
  const toFactor = (value: number) => Math.max(Number((value / average).toPrecision(3)), LEAST_FACTOR);
  const multiples = waves.map((values) => values.map(toFactor));
  if (multiples.flat().every((multiple) => Math.abs(multiple - 1) <= 0.01)) return undefined;
  return multiples.length > 1 ? multiples : multiples[0];
}
