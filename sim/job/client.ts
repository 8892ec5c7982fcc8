import { DEFAULT_QUEUE } from '../../model/workload/arrival.ts';
import type { DrawnJob } from '../../model/workload/draw.ts';
import type { Dataset } from '../hdfs/dataset.ts';
import { nextTick } from '../pulse.ts';
import type { JobResult } from '../result.ts';
import type { World } from '../world.ts';
import { Job, startsLaunched } from './job.ts';
import { stageFiles } from './staging.ts';

/** Submits a job and polls until it has ended, as a program that calls `waitForCompletion` does. */
export function runJob(
  world: World,
  drawn: DrawnJob,
  input: Dataset,
  done: (result: JobResult, output: Dataset) => void,
  queue = DEFAULT_QUEUE,
): void {
  const { kernel, scheduler } = world;
  const { jobCleanup, clientPoll } = world.scenario.runtime;
  const startSeconds = kernel.now;

  if (startsLaunched(world, drawn)) kernel.after(0, submit);
  else kernel.after(world.scenario.runtime.jobSubmit, () => stageFiles(world, drawn.index, submit));

  function submit(): void {
    const submitSeconds = kernel.now;
    const job = new Job(world, drawn, input, queue, () => {
      const finishSeconds = kernel.now + jobCleanup;
      kernel.at(nextTick(finishSeconds, submitSeconds, clientPoll), () => report(job, finishSeconds));
    });
    world.jobs.add(job);
    scheduler.submit(job);
  }

  function report(job: Job, finishSeconds: number): void {
    const result: JobResult = {
      name: drawn.spec.name,
      iteration: drawn.iteration,
      startSeconds,
      launchSeconds: job.launchedAt!,
      finishSeconds,
      ...job.clock.read(startSeconds, kernel.now),
      maps: drawn.maps,
      reducers: drawn.reducers,
      offPremiseMaps: job.clock.offPremiseMaps,
    };
    const { container, slots } = job.master;
    world.jobs.delete(job);
    world.observe?.({
      type: 'job',
      job: job.id,
      ...result,
      masterVm: container?.vm.id ?? null,
      masterSlots: slots,
    });
    done(result, job.output);
  }
}
