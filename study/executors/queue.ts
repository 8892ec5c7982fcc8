import type { EventEmitter } from 'node:events';
import type { Queue, QueueEvents } from 'bullmq';
import { sum } from 'd3-array';
import { RunError } from '../../model/errors.ts';
import { formatList } from '../../model/format.ts';
import { VERSION } from '../../model/package.ts';
import { type Connection, connect, listWorkers, QUEUE_NAME } from './redis.ts';
import type { Answer, Executor, Task } from './task.ts';

const CHECK_MS = 1000;
const PATIENCE_MS = 30_000;
const LEAST_CAPACITY = 8;
/** For a server that does not say how many workers it has. */
const BLIND_CAPACITY = 128;
/** The answers to a sweep that was killed are collected by no one. */
const ORPHANS = { age: 3600 };

/** Hands tasks to `burstsim worker` processes through BullMQ. `onNotice` hears why nothing is happening. */
export async function queueExecutor(
  url: string,
  onNotice: (text: string) => void = () => {},
): Promise<Executor> {
  const connection = await connect(url);
  const { redis, address, describe } = connection;
  const { Queue, QueueEvents } = await import('bullmq');
  const queue = new Queue(QUEUE_NAME, {
    connection: redis,
    defaultJobOptions: { removeOnComplete: ORPHANS, removeOnFail: ORPHANS },
    streams: { events: { maxLen: 1000 } },
  });
  const events = new QueueEvents(QUEUE_NAME, { connection: redis });
  // These report lost connections, which the watch handles.
  queue.on('error', () => {});
  events.on('error', () => {});

  const pending = new Set<(error: Error) => void>();
  let fault: Error | undefined;
  const watch = new FleetWatch(connection, onNotice, (error) => {
    fault = error;
    for (const reject of pending) reject(error);
  });
  await watch.check();

  return {
    get capacity() {
      return watch.capacity;
    },
    perform: <Given extends Task>(task: Given) =>
      new Promise<Answer<Given>>((resolve, reject) => {
        if (fault) throw fault;
        pending.add(reject);
        queue
          .add(task.kind, task)
          .then((job) => collect<Answer<Given>>(job.id!, queue, events))
          .then(resolve, (error) => reject(new RunError(`The queue at ${address}: ${describe(error)}`)))
          .finally(() => pending.delete(reject));
      }),
    async close() {
      fault ??= new RunError(`The queue at ${address} is closed`);
      watch.stop();
      await Promise.allSettled([events.close(), queue.close()]);
      redis.disconnect();
    },
  };
}

/**
 * An event only prompts a look at the job, and so does a timer, so a lost event loses nothing. BullMQ's own
 * `waitUntilFinished` leaves a rejection unhandled if the connection closes beneath it.
 */
async function collect<Result>(id: string, queue: Queue, events: QueueEvents): Promise<Result> {
  const endings = [`completed:${id}`, `failed:${id}`];
  const emitter: EventEmitter = events;
  let wake = (): void => {};
  const prompt = (): void => wake();
  const timer = setInterval(prompt, 2 * CHECK_MS).unref();
  for (const ending of endings) emitter.on(ending, prompt);
  try {
    for (;;) {
      const prompted = new Promise<void>((resolve) => (wake = resolve));
      const job = await queue.getJob(id);
      if (job === undefined) throw new Error('a task has vanished, as when Redis restarts');
      if (job.finishedOn) {
        await queue.remove(id);
        if (!job.returnvalue) throw new Error(job.failedReason);
        return job.returnvalue;
      }
      await prompted;
    }
  } finally {
    clearInterval(timer);
    for (const ending of endings) emitter.off(ending, prompt);
  }
}

/** Follows the workers that are connected, and gives up when waiting cannot help. */
class FleetWatch {
  capacity = BLIND_CAPACITY;
  readonly #timer = setInterval(() => void this.check(), CHECK_MS);
  readonly #said = new Set<string>();
  #answeredAt = Date.now();
  #hadWorkers = false;

  constructor(
    private readonly connection: Connection,
    private readonly onNotice: (text: string) => void,
    private readonly onFault: (error: Error) => void,
  ) {}

  async check(): Promise<void> {
    const { redis, address } = this.connection;
    if (Date.now() - this.#answeredAt > PATIENCE_MS) {
      return this.onFault(new RunError(`Redis at ${address} has not answered for ${PATIENCE_MS / 1000} s`));
    }
    const workers = await listWorkers(redis);
    this.#answeredAt = Date.now();
    if (workers === undefined) return;
    const threads = sum(workers, (worker) => (worker.version === VERSION ? worker.threads : 0));
    this.capacity = Math.max(LEAST_CAPACITY, 3 * threads);
    this.#hadWorkers ||= threads > 0;
    const others = new Set(workers.map(({ version }) => version).filter((version) => version !== VERSION));
    const refusal = `Workers of version ${formatList([...others])} are refused: this is burstsim ${VERSION}.`;
    if (others.size > 0 && !this.#hadWorkers) return this.onFault(new RunError(refusal));
    if (others.size > 0) this.#say(refusal);
    if (threads === 0)
      this.#say(`Waiting for workers at ${address}: start one with burstsim worker --queue URL`);
  }

  stop(): void {
    clearInterval(this.#timer);
  }

  #say(text: string): void {
    if (!this.#said.has(text)) this.onNotice(text);
    this.#said.add(text);
  }
}
