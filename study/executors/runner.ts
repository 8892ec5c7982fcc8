import { availableParallelism } from 'node:os';
import { sum } from 'd3-array';
import { Queue } from 'js-sdsl';
import { InputError } from '../../model/errors.ts';
import type { Scenario } from '../../model/scenario/schema.ts';
import { planJobs } from '../../model/workload/plan.ts';
import type { PointBounds, RunRecord } from '../sweep/result.ts';
import type { Variant } from '../sweep/variant.ts';
import { localExecutor } from './local.ts';
import type { Executor, RunsTask } from './task.ts';

export interface RunnerOptions {
  /** The most threads to use. All cores by default. */
  workers?: number;
  /** In place of this machine's threads, such as `await queueExecutor(url)`. The caller closes it. */
  executor?: Executor;
  /** The total is an estimate, and may change. */
  onProgress?(done: number, total: number): void;
}

type Work = Omit<RunsTask, 'kind' | 'runs'> & { runs: number[] | Uint32Array };

/** Work that waits for the executor. A call starts one more task, and says whether any is left after it. */
type Request = () => boolean;

const MOST_WORKERS = 1024;
/** Long enough to hide the cost of a message, and short enough that an interruption loses little. */
const BATCH_SECONDS = 0.2;
const MOST_RUNS_PER_BATCH = 500;
/** Runs are several times slower until their code is compiled, and say little about those to come. */
const WARM_UP_SECONDS = 0.4;
/** A low guess, which matters only until runs have been timed. */
const SECONDS_PER_TASK = 5e-6;

/** Cuts runs into batches, first come first served, and keeps an executor busy with them. */
export class Runner {
  readonly #executor: Executor;
  readonly #options: RunnerOptions;
  readonly #waiting = new Queue<Request>();
  #stopped = false;
  #inFlight = 0;
  #unsent = 0;
  #done = 0;
  #total = 0;
  #secondsSpent = 0;
  #tasksPerRun = 0;

  constructor(options: RunnerOptions) {
    this.#options = options;
    this.#executor = options.executor ?? localExecutor(workerCount(options.workers));
  }

  /** Announces runs that will be asked for, like those of this scenario. */
  expect(runs: number, scenario?: Scenario): void {
    this.#total += runs;
    if (scenario === undefined) return;
    this.#tasksPerRun = sum(planJobs(scenario), (job) => job.maps + (job.spec.reduce?.tasks ?? 0));
    this.#forecast(this.#tasksPerRun * SECONDS_PER_TASK);
  }

  /** Hands over the records batch by batch, in no fixed order. */
  simulate(work: Work, onBatch: (records: RunRecord[]) => void): Promise<void> {
    if (work.runs.length === 0) return Promise.resolve();
    let [sent, received, secondsPerRun] = [0, 0, Infinity];
    this.#unsent += work.runs.length;
    return this.#request((resolve) => {
      const runs = [...work.runs.slice(sent, (sent += this.#batchSize(secondsPerRun)))];
      this.#unsent -= runs.length;
      const answer = this.#executor.perform({ ...work, kind: 'runs', runs }).then(({ records, seconds }) => {
        if (this.#stopped) return;
        secondsPerRun = seconds / runs.length;
        onBatch(records);
        this.#count(runs.length, seconds);
        if ((received += runs.length) === work.runs.length) resolve();
      });
      return { answer, more: sent < work.runs.length };
    });
  }

  bounds(variant: Variant): Promise<PointBounds> {
    return this.#request((resolve) => ({
      answer: this.#executor.perform({ kind: 'bounds', variant }).then(resolve),
      more: false,
    }));
  }

  /** Work that is still waiting or in flight is dropped. */
  async close(): Promise<void> {
    this.#stopped = true;
    if (!this.#options.executor) await this.#executor.close();
  }

  #request<Result>(
    send: (resolve: (result: Result) => void) => { answer: Promise<void>; more: boolean },
  ): Promise<Result> {
    return new Promise((resolve, reject) => {
      const next = (): boolean => {
        const { answer, more } = send(resolve);
        this.#inFlight++;
        answer.then(
          () => {
            this.#inFlight--;
            this.#dispatch();
          },
          (error) => {
            this.#stopped = true;
            reject(error);
          },
        );
        return more;
      };
      this.#waiting.push(next);
      this.#dispatch();
    });
  }

  #dispatch(): void {
    if (this.#stopped) return;
    while (this.#inFlight < this.#executor.capacity && !this.#waiting.empty()) {
      if (!this.#waiting.front()!()) this.#waiting.pop();
    }
  }

  /** Batches shrink towards the end, so that the workers finish together. */
  #batchSize(secondsPerRun: number): number {
    const fairShare = this.#unsent / this.#executor.capacity;
    return Math.max(1, Math.floor(Math.min(BATCH_SECONDS / secondsPerRun, fairShare, MOST_RUNS_PER_BATCH)));
  }

  #count(runs: number, seconds: number): void {
    this.#done += runs;
    this.#total = Math.max(this.#total, this.#done + this.#unsent);
    this.#secondsSpent += seconds;
    if (this.#secondsSpent > WARM_UP_SECONDS) this.#forecast(seconds / runs);
    this.#options.onProgress?.(this.#done, this.#total);
  }

  #forecast(secondsPerRun: number): void {
    const left = this.#total - this.#done;
    if (left > 1) this.#executor.expect?.(left * secondsPerRun, this.#tasksPerRun);
  }
}

export function workerCount(workers = availableParallelism()): number {
  if (Number.isInteger(workers) && workers >= 1 && workers <= MOST_WORKERS) return workers;
  throw new InputError(`workers: must be a whole number from 1 to ${MOST_WORKERS}`);
}
