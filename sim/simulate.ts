import type { Scenario } from '../model/scenario/schema.ts';
import { drawJobs, inputLayout } from '../model/workload/draw.ts';
import type { Observer } from './events.ts';
import type { Dataset } from './hdfs/dataset.ts';
import { runJob } from './job/client.ts';
import type { IterationResult, JobResult, RunResult } from './result.ts';
import { World } from './world.ts';

/** Runs the scenario once, with its seed. The same scenario always gives the same result and events. */
export function simulate(scenario: Scenario, observe?: Observer): RunResult {
  const world = new World(scenario, observe);
  const { nameNode, kernel } = world;
  const input = nameNode.load(inputLayout(scenario));
  const { migration } = input;
  const upcoming = drawJobs(scenario);
  const jobs: JobResult[] = [];
  const iterations: IterationResult[] = [];

  function runNext(previous: Dataset | undefined): void {
    const { value: job, done } = upcoming.next();
    if (done) return kernel.stop();
    const migratedShare = migration.blocks > 0 ? migration.migratedBlocks / migration.blocks : 0;
    // A job's output is kept until no job will read it.
    const source = job.reads === 'input' ? input : previous!;
    if (previous && previous !== source) nameNode.delete(previous);
    runJob(world, job, source, (result, output) => {
      if (source !== input) nameNode.delete(source);
      jobs.push(result);
      if (job.iteration !== null) {
        addTo((iterations[job.iteration - 1] ??= emptyIteration(result.startSeconds, migratedShare)), result);
      }
      runNext(output);
    });
  }

  world.whenReady(input, () => runNext(undefined));
  return { ...world.run(), migration, iterations, jobs };
}

function emptyIteration(startSeconds: number, migratedShare: number): IterationResult {
  const phases = { seconds: 0, mapSeconds: 0, shuffleSeconds: 0, reduceSeconds: 0, overheadSeconds: 0 };
  return { startSeconds, ...phases, offPremiseMaps: 0, migratedShare };
}

function addTo(iteration: IterationResult, job: JobResult): void {
  iteration.seconds += job.seconds;
  iteration.mapSeconds += job.mapSeconds;
  iteration.shuffleSeconds += job.shuffleSeconds;
  iteration.reduceSeconds += job.reduceSeconds;
  iteration.overheadSeconds += job.overheadSeconds;
  iteration.offPremiseMaps += job.offPremiseMaps;
}
