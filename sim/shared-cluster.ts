import { max, rollup } from 'd3-array';
import type { Scenario } from '../model/scenario/schema.ts';
import { type Arrival, asScenario } from '../model/workload/arrival.ts';
import { drawJob, inputLayout } from '../model/workload/draw.ts';
import { planJobs } from '../model/workload/plan.ts';
import type { Observer } from './events.ts';
import type { Dataset } from './hdfs/dataset.ts';
import { runJob } from './job/client.ts';
import type { ClusterResult } from './result.ts';
import { Admission } from './scheduler/admission.ts';
import { World } from './world.ts';

/** Data that one or more jobs read. It is in HDFS from the start of the first until the end of the last. */
interface Input {
  readonly bytes: number;
  readers: number;
  dataset?: Dataset;
}

/** Runs many jobs on one cluster. `arrivals` is in order of submission, and not empty. */
export function simulateArrivals(
  scenario: Scenario,
  arrivals: readonly Arrival[],
  onJobEnd: (arrival: Arrival, endSeconds: number) => void,
  observe?: Observer,
): ClusterResult {
  const world = new World(scenario, observe);
  const { kernel, nameNode } = world;
  const admission = new Admission(world, new Set(arrivals.map(({ queue }) => queue)));
  // Without migration, sharing would change nothing, and only keep blocks in memory for longer.
  const keyOf = (arrival: Arrival): unknown =>
    (scenario.hdfs.migration !== 'none' && arrival.inputPath) || arrival;
  const inputs = rollup(
    arrivals,
    (readers): Input => ({ bytes: max(readers, (reader) => reader.inputBytes)!, readers: readers.length }),
    keyOf,
  );
  let unfinished = arrivals.length;

  function arrive(index: number): void {
    kernel.at(arrivals[index].submitSeconds, () => {
      admission.enter(arrivals[index].queue, () => start(index));
      if (index + 1 < arrivals.length) arrive(index + 1);
    });
  }

  function start(index: number): void {
    const arrival = arrivals[index];
    const input = inputs.get(keyOf(arrival))!;
    const alone = asScenario(scenario, arrival, input.bytes);
    const dataset = (input.dataset ??= nameNode.load(inputLayout(alone)));
    const [plan] = planJobs(alone);
    const job = drawJob({ ...plan, index, iteration: null }, dataset.layout, alone);
    world.whenReady(dataset, () =>
      runJob(world, job, dataset, (_, output) => end(arrival, input, output), arrival.queue),
    );
  }

  function end(arrival: Arrival, input: Input, output: Dataset): void {
    nameNode.delete(output);
    if (--input.readers === 0) {
      nameNode.delete(input.dataset!);
      input.dataset = undefined;
    }
    onJobEnd(arrival, kernel.now);
    admission.leave(arrival.queue);
    if (--unfinished === 0) kernel.stop();
  }

  arrive(0);
  return world.run();
}
