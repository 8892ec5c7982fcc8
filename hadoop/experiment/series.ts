import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../../model/errors.ts';
import { install } from '../cluster/install.ts';
import { isMeasured, measure } from './measure.ts';
import { trialOf } from './reading.ts';
import { RECORDS } from './records.ts';
import { GROUPS, ON_PREMISE, TRIALS } from './trials.ts';

/** The runs that some names stand for. A name is a group's, a trial's, or a repeat's such as `TRIAL.2`. */
export function runsNamed(names: readonly string[]): string[] {
  return names.flatMap((name) => {
    if (Object.hasOwn(GROUPS, name)) return GROUPS[name].map(([trial]) => trial);
    if (TRIALS.has(trialOf(name))) return name;
    const choices = [...Object.keys(GROUPS), ...TRIALS.keys()].join(', ');
    throw new InputError(`${name}: is no group or trial. There are: ${choices}`);
  });
}

/** Does each run that `folder` lacks, so that a series that was cut short goes on where it stopped. */
export async function runSeries(runs: readonly string[], folder: string): Promise<void> {
  const frozen = GROUPS.frozen.find(([trial]) => runs.map(trialOf).includes(trial));
  if (frozen && !existsSync(RECORDS.predictions)) {
    throw new InputError(`${frozen[0]}: is in the frozen half, so \`predict\` must come first`);
  }
  if (process.getuid?.() !== 0)
    throw new InputError('The test cluster needs Linux and root, for its namespaces');
  await install(ON_PREMISE, join(folder, 'install'));
  for (const run of runs) {
    if (isMeasured(join(folder, run))) continue;
    console.error(`Running ${run}, with logs in ${join(folder, run, 'logs')}`);
    await measure(TRIALS.get(trialOf(run))!, join(folder, run));
  }
}
