import type { Argv } from 'yargs';
import { labelledSchedules } from '../../io/scenario/bandwidth-table.ts';
import { parseValue } from '../../io/scenario/yaml.ts';
import { atPlace, InputError } from '../../model/errors.ts';
import { queueExecutor } from '../../study/executors/queue.ts';
import type { RunnerOptions } from '../../study/executors/runner.ts';
import type { Vary } from '../../study/sweep/grid.ts';
import { warn } from '../terminal/print.ts';
import { withProgress } from '../terminal/progress.ts';
import { splitAssignment } from './values.ts';

export interface StudyArgs {
  vary: string[] | undefined;
  workers: number | undefined;
  queue: string | undefined;
}

export const WORKERS_OPTION = {
  type: 'number',
  requiresArg: true,
  describe: 'Threads to use (default: all cores)',
} as const;

/** What sweep and plan share: the fields to vary, and where the runs are done. */
export function studyOptions<Options>(cli: Argv<Options>): Argv<Options & StudyArgs> {
  return cli
    .option('vary', {
      type: 'string',
      array: true,
      requiresArg: true,
      describe: 'path=A,B,C or A..B, A..B:STEP, A..B:lin5, A..B:log7, or "uniform(A,B)"; repeatable',
    })
    .option('workers', WORKERS_OPTION)
    .option('queue', {
      type: 'string',
      requiresArg: true,
      conflicts: 'workers',
      describe: 'Hand the runs to burstsim workers, through this redis:// URL',
    });
}

/** Adds to `files` each table that it reads. */
export function varyFrom({ vary }: StudyArgs, files: string[]): Vary | undefined {
  if (vary === undefined) return undefined;
  function noted(table: string): string {
    files.push(table);
    return table;
  }
  const fields = new Map<string, Vary[string]>();
  for (const assignment of vary) {
    const [path, text] = splitAssignment(
      'vary',
      assignment,
      'a path and values, such as link.bandwidth=100Mbps,1Gbps',
    );
    if (fields.has(path)) throw new InputError(`--vary: ${path}: is given twice: list all its values in one`);
    const list = text.startsWith('{') ? `[${text}]` : text;
    const values = list.startsWith('[')
      ? atPlace(`--vary: ${path}`, () => parseValue(list) as unknown[])
      : text;
    fields.set(path, (path === 'link.schedule' && labelledSchedules(values, noted)) || values);
  }
  return Object.fromEntries(fields);
}

/** Runs a study on threads or through the queue, under a progress bar. */
export function runStudy<Result>(
  { workers, queue }: StudyArgs,
  study: (options: RunnerOptions) => Promise<Result>,
): Promise<Result> {
  return withProgress('runs', async (progress) => {
    function notify(text: string): void {
      progress.clear();
      warn(text);
    }
    const executor = queue === undefined ? undefined : await queueExecutor(queue, notify);
    try {
      return await study({ workers, executor, onProgress: progress.update });
    } finally {
      await executor?.close();
    }
  });
}
