import { join, resolve } from 'node:path';
import yargs from 'yargs';
import { hideBin } from 'yargs/helpers';
import { InputError } from '../model/errors.ts';
import { collectCalibrations, collectProfiles, collectReadings } from './experiment/collect.ts';
import { publishComparison, publishPredictions } from './experiment/publish.ts';
import { runSeries, runsNamed } from './experiment/series.ts';

const program = yargs(hideBin(process.argv))
  .scriptName('npm run hadoop --')
  .option('runs', {
    describe: "The folder of the runs' histories and logs",
    default: join(import.meta.dirname, '..', '.cache', 'hadoop-runs'),
    defaultDescription: '.cache/hadoop-runs',
    coerce: (folder: string) => resolve(folder),
  })
  .command(
    'run <names..>',
    'Run groups or single trials, each on a new cluster; finished ones are skipped',
    (command) => command.positional('names', { type: 'string', array: true, demandOption: true }),
    ({ names, runs }) => runSeries(runsNamed(names), runs),
  )
  .command(
    'profile',
    'Make the scenarios and the calibration from their runs',
    (command) => command,
    ({ runs }) => collectProfiles(runs).then(() => collectCalibrations(runs)),
  )
  .command(
    'predict',
    'Record the predictions for the frozen half',
    (command) => command,
    ({ runs }) => publishPredictions(runs),
  )
  .command(
    'collect',
    'Record the measurements of all finished runs',
    (command) => command,
    ({ runs }) => collectReadings(runs),
  )
  .command('compare', 'Hold the simulator against the recorded measurements', {}, publishComparison)
  .demandCommand(1, 'Name a command')
  .strict()
  .version(false)
  .fail((message, error) => {
    throw error ?? new InputError(`${message}; --help lists them`);
  });

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof InputError)) throw error;
  console.error(error.message);
  process.exitCode = 2;
}
