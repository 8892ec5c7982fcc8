import type { Job, QueueEvents } from 'bullmq';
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
  queue.setMaxListeners(0).on('error', () => {});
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
          .then((job) => collect(job, events, () => fault !== undefined))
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

/** Each wait begins by asking for the job's state, so waiting in turns makes up for any lost event. */
async function collect<Result>(job: Job<Task, Result>, events: QueueEvents, gaveUp: () => boolean) {
  for (;;) {
    try {
      const answer = await job.waitUntilFinished(events, 2 * CHECK_MS);
      // The worker may not have let go of it yet, and then it goes with the orphans.
      await job.remove().catch(() => {});
      return answer;
    } catch (error) {
      if (gaveUp() || !(error as Error).message?.includes('timed out before finishing')) throw error;
    }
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
