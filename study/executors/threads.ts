import { RunError } from '../../model/errors.ts';
import { packageFile } from '../../model/package.ts';
import type { Executor } from './task.ts';

/** A fixed pool whose threads live until it is closed, so that their code stays compiled. */
export function threadExecutor(threads: number): Executor {
  const pool = import('piscina').then(({ Piscina }) => {
    const filename = packageFile('dist/task.worker.js').href;
    const piscina = new Piscina({ filename, minThreads: threads, maxThreads: threads, recordTiming: false });
    // The error of a thread that has a task also rejects that task, and an idle thread is replaced.
    return piscina.on('error', () => {});
  });
  return {
    capacity: threads + 1,
    async perform(task) {
      try {
        return await (await pool).run(task);
      } catch (cause) {
        throw new RunError((cause as Error).message, { cause });
      }
    },
    close: async () => (await pool).destroy(),
  };
}
