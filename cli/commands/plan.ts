import { writeReport } from '../../io/report/write.ts';
import { plan } from '../../study/plan/plan.ts';
import { defineCommand } from '../command.ts';
import { checkOutputs, REPORT_OPTION } from '../options/outputs.ts';
import { scenarioFrom, scenarioOptions } from '../options/scenario.ts';
import { runStudy, studyOptions, varyFrom } from '../options/study.ts';
import { planPage } from '../pages/plan.ts';
import { printResult } from '../terminal/print.ts';
import { planText } from '../views/plan.ts';

export default defineCommand({
  options: (cli) =>
    studyOptions(scenarioOptions(cli))
      .option('deadline', {
        type: 'string',
        requiresArg: true,
        describe: 'Find the cheapest set-up that finishes within this, such as 1h',
      })
      .option('budget', {
        type: 'number',
        requiresArg: true,
        describe: 'The most to pay; without --deadline, find the fastest set-up within it',
      })
      .option('probability', {
        type: 'string',
        requiresArg: true,
        describe: 'With which the deadline and the budget must hold (default 95%)',
      })
      .option('runs', {
        type: 'number',
        requiresArg: true,
        describe: 'Seeds on which set-ups are compared (default 40 at 95%)',
      })
      .option('report', REPORT_OPTION)
      .option('exhaustive', { type: 'boolean', describe: 'Run every set-up on every seed' }),

  async run(args) {
    const { deadline, budget, probability, runs, exhaustive } = args;
    const source = scenarioFrom(args);
    const vary = varyFrom(args, source.files);
    checkOutputs(args.report, source.files);
    const settings = { vary, deadline, budget, probability, runs, exhaustive };
    const result = await runStudy(args, (options) => plan(source, { ...settings, ...options }));
    printResult(args, result, () => planText(result));
    if (args.report !== undefined)
      await writeReport(args.report, planPage(source.scenario, result, settings));
  },
});
