import { connect, QUEUE_NAME, workerName } from './redis.ts';
import { workerCount } from './runner.ts';
import type { Task } from './task.ts';
import { threadExecutor } from './threads.ts';

export interface QueueWorker {
  address: string;
  threads: number;
  /** Finishes the tasks in hand, and takes no more. */
  close(): Promise<void>;
}

/** Performs the tasks of any sweep or plan of this version that uses the queue. */
export async function startWorker(
  url: string,
  { workers, onNotice }: { workers?: number; onNotice?(text: string): void } = {},
): Promise<QueueWorker> {
  const threads = workerCount(workers);
  const { redis, address, describe } = await connect(url);
  const { Worker } = await import('bullmq');
  // Even one thread is a pool, since this thread must stay free to renew BullMQ's locks.
  const executor = threadExecutor(threads);
  const worker = new Worker<Task>(QUEUE_NAME, (job) => executor.perform(job.data), {
    connection: redis,
    name: workerName(threads),
    concurrency: executor.capacity,
    // A task that is run twice gives the same answer, so a silent worker need not be waited for long.
    lockDuration: 5000,
    stalledInterval: 2000,
    maxStalledCount: 10,
    runRetryDelay: 1000,
  });
  let lastNotice = '';
  worker.on('error', (error) => {
    const notice = `Redis at ${address}: ${describe(error)}`;
    if (notice !== lastNotice) onNotice?.(notice);
    lastNotice = notice;
  });
  await worker.waitUntilReady();
  return {
    address,
    threads,
    async close() {
      // Answers in hand cannot be delivered to a Redis that has gone, so its return is not waited for.
      redis.once('reconnecting', () => setImmediate(() => redis.disconnect()));
      await worker.close(redis.status !== 'ready');
      await executor.close();
      redis.disconnect();
    },
  };
}
