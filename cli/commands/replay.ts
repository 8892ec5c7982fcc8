import { readArrivals } from '../../io/arrivals/read.ts';
import { TimelineRecorder } from '../../io/report/timeline/recorder.ts';
import { writeReport } from '../../io/report/write.ts';
import { RunError } from '../../model/errors.ts';
import { replay } from '../../study/replay.ts';
import { defineCommand } from '../command.ts';
import { checkOutputs, REPORT_OPTION } from '../options/outputs.ts';
import { scenarioFrom, scenarioOptions } from '../options/scenario.ts';
import { replayPage } from '../pages/replay.ts';
import { printResult, warn } from '../terminal/print.ts';
import { withProgress } from '../terminal/progress.ts';
import { replayText } from '../views/replay.ts';

export default defineCommand({
  options: (cli) =>
    scenarioOptions(cli)
      .positional('trace', {
        type: 'string',
        demandOption: true,
        describe: 'A SWIM, SLS or Rumen trace, or a folder of job histories',
      })
      .option('report', REPORT_OPTION)
      .option('compare', {
        type: 'boolean',
        default: true,
        describe: 'Also replay without the burst; --no-compare replays once',
      }),

  async run(args) {
    const { scenario, files } = scenarioFrom(args);
    checkOutputs(args.report, [...files, args.trace]);
    const recorder = args.report === undefined ? undefined : new TimelineRecorder(scenario);
    const arrivals = await readArrivals(args.trace, (reason) => warn(`Skipped ${reason}`));
    const result = await withProgress('jobs', ({ update }) =>
      replay(scenario, arrivals, { compare: args.compare, observe: recorder?.observe, onProgress: update }),
    );
    printResult(args, result, () => replayText(scenario, result));
    if (recorder)
      await writeReport(args.report!, replayPage(scenario, result, recorder.finish(result), args.trace));
    if (result.failure) throw new RunError(`The replay failed: ${result.failure.message}`);
  },
});
