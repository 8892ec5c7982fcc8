import { readHistories, UnknownFormatError } from '../../io/history/read.ts';
import { writeScenario } from '../../io/scenario/write.ts';
import { refuseOverwriting } from '../../io/write-file.ts';
import { InputError } from '../../model/errors.ts';
import { plural } from '../../model/format.ts';
import type { ObservedJob } from '../../model/history/observed-job.ts';
import { rate } from '../../model/scenario/fields.ts';
import { profile } from '../../study/profile/profile.ts';
import { defineCommand } from '../command.ts';
import { optionValue } from '../options/values.ts';
import { printResult, warn } from '../terminal/print.ts';
import { profileText, scenarioComments } from '../views/profile.ts';

const MOST_WARNINGS = 5;

export default defineCommand({
  options: (cli) =>
    cli
      .positional('history', {
        type: 'string',
        array: true,
        demandOption: true,
        describe: '.jhist files, Rumen traces, or folders of them',
      })
      .option('out', { type: 'string', requiresArg: true, describe: 'Save the scenario to this file' })
      .option('job', {
        type: 'string',
        array: true,
        requiresArg: true,
        describe: 'Take only jobs whose id or name contains this (repeatable)',
      })
      .option('nic', { type: 'string', requiresArg: true, describe: "Each host's network, such as 10Gbps" })
      .option('vms', {
        type: 'number',
        requiresArg: true,
        describe: 'Worker hosts, if the jobs did not use all',
      })
      .option('slots', { type: 'number', requiresArg: true, describe: 'Containers per host' }),

  async run(args) {
    const { history, out } = args;
    const known = {
      vms: wholeNumber('vms', args.vms),
      slots: wholeNumber('slots', args.slots),
      nic: args.nic === undefined ? undefined : optionValue('nic', rate, args.nic),
    };
    const { jobs, files } = await readJobs(history, args.job);
    if (out) refuseOverwriting(out, [...history, ...files]);
    const result = profile(jobs, known);
    if (out && result.scenario) writeScenario(out, result.scenario, scenarioComments(result));
    printResult(args, result, () => profileText(result, out));
    if (out && !result.scenario) throw new InputError(`${out}: not written. ${result.caveats[0]}`);
  },
});

async function readJobs(paths: string[], wanted: string[] | undefined) {
  const jobs: ObservedJob[] = [];
  const files = new Set<string>();
  let strays = 0;
  const onSkipped = (file: string, reason: Error) => {
    if (reason instanceof UnknownFormatError) {
      if (++strays <= MOST_WARNINGS) warn(`Skipped ${file}: not a job history`);
      return;
    }
    // A damaged history leaves a hole in the scenario, so each one is named.
    files.add(file);
    warn(`Skipped ${reason.message}`);
  };
  for await (const job of readHistories(paths, onSkipped)) {
    files.add(job.file);
    if (wanted?.some((part) => job.id.includes(part) || job.name?.includes(part)) ?? true) jobs.push(job);
  }
  if (strays > MOST_WARNINGS) warn(`Skipped ${plural(strays - MOST_WARNINGS, 'more such file')}`);
  if (jobs.length === 0) throw new InputError(`--job: no job's id or name contains ${wanted?.join(' or ')}`);
  return { jobs, files };
}

function wholeNumber(option: string, value: number | undefined): number | undefined {
  if (value === undefined || (Number.isInteger(value) && value > 0)) return value;
  throw new InputError(`--${option}: must be a whole number above 0, not ${value}`);
}
