import { mean } from 'd3-array';
import type { TaskKind } from '../../model/scenario/sites.ts';
import type { Step } from './data-flow.ts';
import { assumed, type Found, inferred, rounded, seconds } from './findings.ts';
import type { ObservedTasks, Task } from './observed-tasks.ts';
import { fitTaskCost } from './task-cost.ts';

/** The mean seconds for which a job's task waits on the network, as the simulator will add them again. */
export interface Transfers {
  map: number;
  /** From the end of the last map, or of the reducer's start-up if that is later, to its last copy. */
  shuffle: number;
  write: number;
}

type Observed = Record<TaskKind, ObservedTasks>;
type Phase = 'gatherSeconds' | 'workSeconds';

const LEAST_FACTOR = 0.001;
/** A reducer's poll for finished maps, and a start-up that was only assumed, can be off by this much. */
const SLACK_SECONDS = 1;

/** The `map`, `sort` and `reduce` of a scenario's job. */
export function inferTasks({ runs, splitting, evenSplits }: Step, observed: Observed, transfers: Transfers) {
  // Where the scenario evens the splits out, what size did to a map's time has to stay in the spread.
  const evenBytes = evenSplits ? meanOf(observed.map, 'bytes') : undefined;
  const mapWork = computeOf(observed.map, 'workSeconds', transfers.map);
  const map = { ...splitting, ...describeCompute(observed.map, mapWork, evenBytes) };
  if (runs[0].reducers === 0) return { map };

  const { reduce } = observed;
  const shuffleLeftOver = Math.max(0, transfers.shuffle - meanOf(reduce, 'gatherSeconds'));
  return {
    map,
    sort: describeCompute(reduce, computeOf(reduce, 'gatherSeconds', transfers.shuffle)),
    reduce: {
      tasks: runs[0].reducers,
      ...describeCompute(reduce, computeOf(reduce, 'workSeconds', transfers.write + shuffleLeftOver)),
      skew: factors(reduce.waves.map((wave) => wave.map((task) => task.bytes))),
    },
  };
}

/** Whether the tasks were over sooner than the simulated network could have moved their bytes. */
export function outrun({ map, reduce }: Observed, transfers: Transfers): boolean {
  return (
    transfers.map > meanOf(map, 'workSeconds') + SLACK_SECONDS ||
    transfers.shuffle > meanOf(reduce, 'gatherSeconds') + SLACK_SECONDS ||
    transfers.write > meanOf(reduce, 'workSeconds') + SLACK_SECONDS
  );
}

function meanOf({ waves }: ObservedTasks, field: keyof Task): number {
  return mean(waves.flat(), (task) => task[field]) ?? 0;
}

/** Gives a task's time in a phase without its share of the mean `transfer`, keeping the mean that remains. */
function computeOf(tasks: ObservedTasks, phase: Phase, transfer: number): (task: Task) => number {
  const meanMoved = phase === 'workSeconds' ? meanOf(tasks, 'movedBytes') : 0;
  const rest = (task: Task) =>
    Math.max(0, task[phase] - transfer * (meanMoved ? task.movedBytes / meanMoved : 1));
  const scale = Math.max(0, meanOf(tasks, phase) - transfer) / (mean(tasks.waves.flat(), rest) || 1);
  return (task) => rest(task) * scale;
}

function describeCompute(
  { waves, sample }: ObservedTasks,
  compute: (task: Task) => number,
  evenBytes?: number,
) {
  const cost = fitTaskCost(sample.map((task) => ({ bytes: task.bytes, seconds: compute(task) })));
  const ratioOf = (task: Task) => {
    const expected = cost.fixedSeconds + cost.secondsPerByte * (evenBytes ?? task.bytes);
    return expected > 0 ? compute(task) / expected : 1;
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
  const rate = `${rounded(bytesPerSecond / 1e6)} MB/s`;
  return measured
    ? inferred(rate, 'regression over tasks of different sizes')
    : assumed(rate, 'tasks of like size: most of their time counts as per byte');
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
