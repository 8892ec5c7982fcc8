import { isDeepStrictEqual } from 'node:util';
import { writeReport } from '../../io/report/write.ts';
import { openTrace } from '../../io/trace/read.ts';
import { InputError, RunError } from '../../model/errors.ts';
import type { Scenario } from '../../model/scenario/schema.ts';
import { DEFAULT_RUNS, validate, validateTrace, type Validation } from '../../study/validate/validate.ts';
import { defineCommand } from '../command.ts';
import { checkOutputs, REPORT_OPTION } from '../options/outputs.ts';
import { scenarioFrom, scenarioOptions } from '../options/scenario.ts';
import { validationPage } from '../pages/validate.ts';
import { printResult } from '../terminal/print.ts';
import { withProgress } from '../terminal/progress.ts';
import { validationText } from '../views/validate.ts';

/** The sections that decide what a run does. The seed is taken from the trace. */
const SIMULATED = [
  'onPremise',
  'offPremise',
  'link',
  'hdfs',
  'scheduler',
  'runtime',
  'workload',
  'faults',
] as const;

export default defineCommand({
  options: (cli) =>
    scenarioOptions(cli)
      .option('report', REPORT_OPTION)
      .option('runs', {
        type: 'number',
        requiresArg: true,
        describe: `How many seeds to simulate, from the scenario's own (default ${DEFAULT_RUNS})`,
      })
      .option('trace', {
        type: 'string',
        requiresArg: true,
        conflicts: 'runs',
        describe: 'Judge the run that this trace stores',
      }),

  async run(args) {
    const { scenario, files } = scenarioFrom(args);
    checkOutputs(args.report, files);
    const validation =
      args.trace === undefined
        ? await withProgress('runs', ({ update }) => validate(scenario, args.runs, update))
        : await onTrace(scenario, args.trace, args.seed);
    printResult(args, validation, () => validationText(scenario, validation));
    if (args.report !== undefined) await writeReport(args.report, validationPage(scenario, validation));
    if (validation.breaches.length > 0) throw new RunError('An invariant was broken');
    if (!validation.passed) throw new RunError('A guaranteed bound was broken');
  },
});

async function onTrace(scenario: Scenario, file: string, seed: number | undefined): Promise<Validation> {
  const trace = await openTrace(file);
  const plain = (value: unknown): unknown => JSON.parse(JSON.stringify(value ?? null));
  const other = SIMULATED.find(
    (section) => !isDeepStrictEqual(plain(scenario[section]), plain(trace.scenario[section])),
  );
  if (other !== undefined) {
    throw new InputError(
      `${file}: is a run of another scenario: ${other} differs. Give the --set options that the run had.`,
    );
  }
  if (seed !== undefined && seed !== trace.scenario.seed) {
    throw new InputError(`${file}: is a run with seed ${trace.scenario.seed}, not ${seed}`);
  }
  return validateTrace({ ...scenario, seed: trace.scenario.seed }, trace);
}
