import { writeTrace } from '../../io/trace/write.ts';
import { refuseOverwriting } from '../../io/write-file.ts';
import { bill, tariffOf } from '../../model/cost.ts';
import { RunError } from '../../model/errors.ts';
import { simulate } from '../../sim/simulate.ts';
import { findBottleneck } from '../../study/bottleneck.ts';
import { compare } from '../../study/compare.ts';
import { defineCommand } from '../command.ts';
import { scenarioFrom, scenarioOptions } from '../scenario-options.ts';
import { printResult } from '../terminal/print.ts';
import { type RunSummary, runText } from '../views/run.ts';

export default defineCommand({
  options: (cli) =>
    scenarioOptions(cli)
      .option('trace', {
        type: 'string',
        requiresArg: true,
        describe: 'Write every event to this NDJSON file',
      })
      .option('compare', {
        type: 'boolean',
        default: true,
        describe: 'Add the closed forms and the on-premise baseline; --no-compare simulates once',
      }),

  run(args) {
    const { scenario, files } = scenarioFrom(args);
    if (args.trace !== undefined) refuseOverwriting(args.trace, files);
    const tariff = tariffOf(scenario);
    const result =
      args.trace === undefined
        ? simulate(scenario)
        : writeTrace(args.trace, scenario, (observer) => simulate(scenario, observer));
    const summary: RunSummary = {
      ...result,
      cost: tariff && bill(tariff, result),
      bottleneck: result.failure ? null : findBottleneck(scenario, result),
      ...(args.compare && !result.failure ? compare(scenario, result) : {}),
    };
    printResult(args, summary, () => runText(scenario, summary));
    if (result.failure) throw new RunError(`The run failed: ${result.failure.message}`);
  },
});
