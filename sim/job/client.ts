import { DEFAULT_QUEUE } from '../../model/workload/arrival.ts';
import type { DrawnJob } from '../../model/workload/draw.ts';
import type { Dataset } from '../hdfs/dataset.ts';
import { nextTick } from '../pulse.ts';
import type { JobResult } from '../result.ts';
import type { World } from '../world.ts';
import { Job, startsLaunched } from './job.ts';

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
  const jobSubmit = startsLaunched(world, drawn) ? 0 : world.scenario.runtime.jobSubmit;
  const startSeconds = kernel.now;

  kernel.after(jobSubmit, () => {
    const job = new Job(world, drawn, input, queue, () => {
      const finishSeconds = kernel.now + jobCleanup;
      kernel.at(nextTick(finishSeconds, startSeconds + jobSubmit, clientPoll), () =>
        report(job, finishSeconds),
      );
    });
    world.jobs.add(job);
    scheduler.submit(job);
  });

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
