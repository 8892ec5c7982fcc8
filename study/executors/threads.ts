import { RunError } from '../../model/errors.ts';
import { packageFile } from '../../model/package.ts';
import type { Executor } from './task.ts';

/**
 * Garbage is cheap while a whole run fits in V8's young generation: with 2,200 tasks, half the default
 * size took 14% longer, and four times it 13% less. Tiny runs would only fill the room with garbage.
 */
function youngGenerationMb(tasksPerRun: number): number {
  return tasksPerRun < 200 ? 12 : 96;
}

/** A fixed pool whose threads live until it is closed, so that their code stays compiled. */
export function threadExecutor(threads: number, tasksPerRun = Infinity): Executor {
  const pool = import('piscina').then(({ Piscina }) => {
    const filename = packageFile('dist/task.worker.js').href;
    const piscina = new Piscina({
      filename,
      minThreads: threads,
      maxThreads: threads,
      recordTiming: false,
      resourceLimits: { maxYoungGenerationSizeMb: youngGenerationMb(tasksPerRun) },
    });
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
