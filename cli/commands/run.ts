import { writePerfetto } from '../../io/report/perfetto.ts';
import { TimelineRecorder } from '../../io/report/timeline/recorder.ts';
import { writeReport } from '../../io/report/write.ts';
import { writeTrace } from '../../io/trace/write.ts';
import { tariffOf } from '../../model/cost.ts';
import { RunError } from '../../model/errors.ts';
import type { Observer } from '../../sim/events.ts';
import type { RunResult } from '../../sim/result.ts';
import { simulate } from '../../sim/simulate.ts';
import { summariseRun } from '../../study/run-summary.ts';
import { defineCommand } from '../command.ts';
import { COMPARE_OPTION } from '../options/compare.ts';
import { checkOutputs, REPORT_OPTION } from '../options/outputs.ts';
import { scenarioFrom, scenarioOptions } from '../options/scenario.ts';
import { hurryIfShort } from '../short-run.ts';
import { printResult } from '../terminal/print.ts';
import { runText } from '../views/run.ts';

export default defineCommand({
  options: (cli) =>
    scenarioOptions(cli)
      .option('report', REPORT_OPTION)
      .option('trace', {
        type: 'string',
        requiresArg: true,
        describe: 'Write every event to this NDJSON file',
      })
      .option('perfetto', {
        type: 'string',
        requiresArg: true,
        describe: 'Write the timeline to this JSON file, in the Trace Event format',
      })
      .option('compare', COMPARE_OPTION),

  async run(args) {
    const { report, trace, perfetto } = args;
    const { scenario, files } = scenarioFrom(args);
    checkOutputs(report, files, [trace, perfetto]);
    // Prices that do not cover the set-up are refused before the run.
    tariffOf(scenario);
    await hurryIfShort(scenario);

    const traced = (observer?: Observer): RunResult =>
      trace === undefined
        ? simulate(scenario, observer)
        : writeTrace(trace, scenario, (store) => simulate(scenario, both(store, observer)));
    const recorder = report === undefined ? undefined : new TimelineRecorder(scenario);
    const result =
      perfetto === undefined
        ? traced(recorder?.observe)
        : writePerfetto(perfetto, scenario, (store) => traced(both(store, recorder?.observe)));

    const summary = summariseRun(scenario, result, args.compare);
    printResult(args, summary, () => runText(scenario, summary));
    if (recorder) {
      // Loaded late, since start-up is much of a small run's time.
      const { runPage } = await import('../pages/run.ts');
      await writeReport(report!, runPage(scenario, summary, recorder.finish(result)));
    }
    if (result.failure) throw new RunError(`The run failed: ${result.failure.message}`);
  },
});

function both(first: Observer, second: Observer | undefined): Observer {
  return (event) => {
    first(event);
    second?.(event);
  };
}
