import { readHistories } from '../../io/history/read.ts';
import { InputError } from '../../model/errors.ts';
import { plural } from '../../model/format.ts';
import type { ObservedJob } from '../../model/history/observed-job.ts';
import { calibrate } from '../../study/calibrate/calibrate.ts';
import { defineCommand } from '../command.ts';
import { scenarioFrom, scenarioOptions } from '../options/scenario.ts';
import { printResult, warn } from '../terminal/print.ts';
import { oneLine } from '../terminal/text.ts';
import { calibrationDocument, calibrationText } from '../views/calibrate.ts';

const BENCHMARK_NAME = 'burstsim-calibration';

export default defineCommand({
  options: (cli) =>
    scenarioOptions(cli)
      .positional('history', {
        type: 'string',
        array: true,
        default: [] as string[],
        describe: 'Histories of the synthetic benchmark on a real cluster: files or folders',
      })
      .option('piecewise', {
        type: 'boolean',
        describe: 'Fit piecewise linear functions, not straight lines',
      }),

  async run(args) {
    const { scenario } = scenarioFrom(args);
    if (args.piecewise) scenario.calibration = { ...scenario.calibration, regression: 'piecewise' };
    const { parameters, sources, fits } = calibrate(scenario, await benchmarkJobs(args.history));
    const calibration = calibrationDocument(parameters);
    printResult(args, { calibration, sources, fits }, () => calibrationText(calibration, sources, fits));
  },
});

/** A history folder may hold any job, and the compute of another would pass for overhead. */
async function benchmarkJobs(paths: string[]): Promise<ObservedJob[]> {
  const jobs: ObservedJob[] = [];
  if (paths.length === 0) return jobs;
  let others = 0;
  for await (const job of readHistories(paths, (_, reason) => warn(`Skipped ${reason.message}`))) {
    if (job.name !== BENCHMARK_NAME) others++;
    else if (job.status === 'SUCCEEDED') jobs.push(job);
    else warn(`Left out ${oneLine(job.id)}: ${job.status ?? 'its history is cut off'}`);
  }
  if (jobs.length === 0) {
    throw new InputError(
      `${paths.join(', ')}: no successful job is named ${BENCHMARK_NAME}. ` +
        "calibrate reads the synthetic benchmark's histories; for those of your own jobs, use profile.",
    );
  }
  if (others > 0) warn(`Left out ${plural(others, 'job')} not named ${BENCHMARK_NAME}`);
  return jobs;
}
