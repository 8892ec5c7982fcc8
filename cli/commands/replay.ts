import { readArrivals } from '../../io/arrivals/read.ts';
import { RunError } from '../../model/errors.ts';
import { replay } from '../../study/replay.ts';
import { defineCommand } from '../command.ts';
import { scenarioFrom, scenarioOptions } from '../scenario-options.ts';
import { printResult, warn } from '../terminal/print.ts';
import { progressBar } from '../terminal/progress.ts';
import { replayText } from '../views/replay.ts';

export default defineCommand({
  options: (cli) =>
    scenarioOptions(cli)
      .positional('trace', {
        type: 'string',
        demandOption: true,
        describe: 'A SWIM, SLS or Rumen trace, or a folder of job histories',
      })
      .option('compare', {
        type: 'boolean',
        default: true,
        describe: 'Also replay without the burst; --no-compare replays once',
      }),

  async run(args) {
    const { scenario } = scenarioFrom(args);
    const arrivals = await readArrivals(args.trace, (reason) => warn(`Skipped ${reason}`));
    const progress = progressBar('jobs');
    const result = replay(scenario, arrivals, { compare: args.compare, onProgress: progress.update });
    progress.clear();
    printResult(args, result, () => replayText(scenario, result));
    if (result.failure) throw new RunError(`The replay failed: ${result.failure.message}`);
  },
});
