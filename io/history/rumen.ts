import { InputError } from '../../model/errors.ts';
import type { ObservedAttempt, ObservedJob } from '../../model/history/observed-job.ts';
import type { Chunks } from '../chunks.ts';
import { JsonObjects, type OuterObject } from '../json/objects.ts';
import { fields, type Fields, list, text } from '../json/values.ts';
import {
  amount,
  blankAttempt,
  frameworkOf,
  instant,
  interner,
  jobStatus,
  MAX_ATTEMPTS,
  outcome,
  TOO_MANY_ATTEMPTS,
} from './fields.ts';
import { settingsFrom } from './settings.ts';

/** Reads a Rumen trace. Yields nothing if the JSON is something else, such as a topology. */
export async function* readRumen(file: string, chunks: Chunks): AsyncGenerator<ObservedJob> {
  let tasks = new RumenTasks(file);
  const objects = new JsonObjects(file, (task, line) => tasks.condense(task, line));
  let jobs = 0;
  for await (const chunk of chunks) {
    for (const object of objects.write(chunk)) {
      if (typeof object.shell.jobID !== 'string') {
        if (jobs === 0) return;
        throw new InputError(`${file}, line ${object.line}: the job has no jobID`);
      }
      yield toJob(file, object, tasks.inputHosts);
      tasks = new RumenTasks(file);
      jobs++;
    }
  }
  objects.end();
}

function toJob(file: string, object: OuterObject<ObservedAttempt[]>, inputHosts: Set<string>): ObservedJob {
  const { shell: job, items } = object;
  const attemptsOf = (tasks: unknown) =>
    list(tasks).flatMap((index) => (typeof index === 'number' && items[index]) || []);
  const properties = fields(job.jobProperties);
  return {
    file,
    id: text(job.jobID),
    name: typeof job.jobName === 'string' ? job.jobName : null,
    queue: text(job.queue),
    status: jobStatus(job.outcome),
    framework: frameworkOf(text(job.jobID)),
    submitMs: instant(job.submitTime),
    launchMs: instant(job.launchTime),
    finishMs: instant(job.finishTime),
    masterHost: undefined,
    uber: false,
    maps: attemptsOf(job.mapTasks),
    reduces: attemptsOf(job.reduceTasks),
    inputHosts,
    settings: settingsFrom((key) => text(properties[key])),
  };
}

/** Condenses one job's tasks as they stream past. */
class RumenTasks {
  readonly inputHosts = new Set<string>();
  private readonly intern = interner();
  private taskCount = 0;
  private attemptCount = 0;

  constructor(private readonly file: string) {}

  condense(task: Fields, line: number): ObservedAttempt[] {
    const attempts = list(task.attempts);
    this.attemptCount += attempts.length;
    if (this.attemptCount > MAX_ATTEMPTS) {
      throw new InputError(`${this.file}, line ${line}: ${TOO_MANY_ATTEMPTS}`);
    }
    for (const location of list(task.preferredLocations)) {
      const host = text(list(fields(location).layers).at(-1));
      if (host) this.inputHosts.add(host);
    }
    const index = this.taskCount++;
    return attempts.map((attempt) => this.toAttempt(index, fields(attempt)));
  }

  private toAttempt(task: number, logged: Fields): ObservedAttempt {
    const attempt = blankAttempt(task);
    const path = text(logged.hostName);
    const lastSlash = path.lastIndexOf('/');
    attempt.outcome = outcome(logged.result);
    attempt.host = this.intern(path.slice(lastSlash + 1));
    attempt.rack = this.intern(path.slice(0, Math.max(lastSlash, 0)));
    attempt.startMs = instant(logged.startTime);
    attempt.shuffleFinishMs = instant(logged.shuffleFinished);
    attempt.sortFinishMs = instant(logged.sortFinished);
    attempt.finishMs = instant(logged.finishTime);
    attempt.hdfsBytesRead = amount(logged.hdfsBytesRead);
    attempt.hdfsBytesWritten = amount(logged.hdfsBytesWritten);
    // Rumen keeps a map's output only as it was before the combiner and compression.
    attempt.shuffleBytes = amount(logged.reduceShuffleBytes);
    return attempt;
  }
}
