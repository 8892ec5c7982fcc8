import { setImmediate } from 'node:timers/promises';
import { type Executor, perform } from './task.ts';
import { threadExecutor } from './threads.ts';

/** A thread takes about this long to start and to compile the simulator. */
const WORTH_THREADS_SECONDS = 1.5;

const thisThread: Executor = {
  capacity: 1,
  async perform(task) {
    await setImmediate();
    return perform(task);
  },
  async close() {},
};

/** Works in this thread, and moves to a pool once enough work is left to repay starting one. */
export function localExecutor(workers: number): Executor {
  let current = thisThread;
  return {
    get capacity() {
      return current.capacity;
    },
    perform: (task) => current.perform(task),
    expect(seconds, tasksPerRun) {
      if (current !== thisThread || workers === 1 || seconds < WORTH_THREADS_SECONDS) return;
      current = threadExecutor(workers, tasksPerRun);
    },
    close: () => current.close(),
  };
}
