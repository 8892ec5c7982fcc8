import { plural } from '../../model/format.ts';
import { VERSION } from '../../model/package.ts';
import { startWorker } from '../../study/executors/queue-worker.ts';
import { defineCommand } from '../command.ts';
import { WORKERS_OPTION } from '../options/study.ts';
import { warn } from '../terminal/print.ts';

const STOP_SIGNALS = ['SIGINT', 'SIGTERM'];

export default defineCommand({
  options: (cli) =>
    cli
      .option('queue', {
        type: 'string',
        demandOption: true,
        requiresArg: true,
        describe: 'The redis:// URL that sweep or plan is given',
      })
      .option('workers', WORKERS_OPTION),

  async run({ queue, workers }) {
    const worker = await startWorker(queue, { workers, onNotice: warn });
    const stopped = firstStopSignal();
    warn(`burstsim ${VERSION} is taking work from ${worker.address} on ${plural(worker.threads, 'thread')}.`);
    await stopped;
    await worker.close();
  },
});

/** A second signal finds no handler, and so ends the process at once. */
function firstStopSignal(): Promise<void> {
  return new Promise((resolve) => {
    function stop(): void {
      for (const signal of STOP_SIGNALS) process.off(signal, stop);
      resolve();
    }
    for (const signal of STOP_SIGNALS) process.on(signal, stop);
  });
}
