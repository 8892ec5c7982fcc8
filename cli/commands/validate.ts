import { isDeepStrictEqual } from 'node:util';
import { writeReport } from '../../io/report/write.ts';
import { openTrace } from '../../io/trace/read.ts';
import { InputError, RunError } from '../../model/errors.ts';
import type { Scenario } from '../../model/scenario/schema.ts';
import { validate, validateTrace, type Validation } from '../../study/validate/validate.ts';
import { defineCommand } from '../command.ts';
import { validationPage } from '../pages/validate.ts';
import { checkOutputs, REPORT_OPTION } from '../options/outputs.ts';
import { scenarioFrom, scenarioOptions } from '../options/scenario.ts';
import { printResult } from '../terminal/print.ts';
import { progressBar } from '../terminal/progress.ts';
import { validationText } from '../views/validate.ts';

const DEFAULT_RUNS = 20;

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
        describe: `How many seeds to simulate, from the scenario's own (${DEFAULT_RUNS})`,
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
        ? onFreshRuns(scenario, args.runs ?? DEFAULT_RUNS)
        : await onTrace(scenario, args.trace, args.seed);
    printResult(args, validation, () => validationText(scenario, validation));
    if (args.report !== undefined) await writeReport(args.report, validationPage(scenario, validation));
    if (validation.breaches.length > 0) throw new RunError('An invariant was broken');
    if (!validation.passed) throw new RunError('A guaranteed bound was broken');
  },
});

function onFreshRuns(scenario: Scenario, runs: number): Validation {
  const progress = progressBar('runs');
  const validation = validate(scenario, runs, (done) => progress.update(done, runs));
  progress.clear();
  return validation;
}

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
