import { openScenario } from '../../io/scenario/load.ts';
import { writeScenario } from '../../io/scenario/write.ts';
import { parseValue } from '../../io/scenario/yaml.ts';
import { fieldNamed, readRuns } from '../../io/table/runs.ts';
import { refuseOverwriting } from '../../io/write-file.ts';
import { InputError } from '../../model/errors.ts';
import { positiveSize, rate } from '../../model/scenario/fields.ts';
import { fitCloudModel } from '../../study/fit/cloud.ts';
import type { RunConditions } from '../../study/fit/runs.ts';
import { fitScenario } from '../../study/fit/scenario.ts';
import { defineCommand } from '../command.ts';
import { overrideOptions, overridesFrom } from '../options/scenario.ts';
import { optionValue, splitAssignment } from '../options/values.ts';
import { printResult } from '../terminal/print.ts';
import { withProgress } from '../terminal/progress.ts';
import { cloudFitText, fittedComments, scenarioFitText } from '../views/fit.ts';

const text = (describe: string) => ({ type: 'string', requiresArg: true, describe }) as const;
const texts = (describe: string) => ({ ...text(`${describe}; repeatable`), array: true }) as const;

export default defineCommand({
  options: (cli) =>
    overrideOptions(cli)
      .positional('table', { type: 'string', demandOption: true, describe: 'Measured runtimes, as CSV' })
      .option('scenario', text('Fit this scenario through the simulator, and not the cloud model'))
      .option('field', texts('A field to fit, or several joined by + that scale together'))
      .option('runs', { type: 'number', requiresArg: true, describe: 'Seeds to average over (default 3)' })
      .option('out', text('Save the fitted scenario to this file'))
      .option('where', texts('Take only the rows with this value, such as app=kmeans'))
      .option('column', texts('What a column holds, such as Hosts=onPremise.vms or Wall=runtime'))
      .option('predict', texts('A set-up to predict, such as input=50GB,nodes=20'))
      .option('bandwidth', text("Cloud model: the network's bandwidth, which adds the shuffle term"))
      .option('chunk-size', text('Cloud model: the block size in that term (default 64 MiB)')),

  async run(args) {
    const { table, scenario, out } = args;
    const misplaced = (
      scenario === undefined ? ['field', 'runs', 'out', 'set', 'seed'] : ['bandwidth', 'chunk-size']
    ).find((option) => args[option] !== undefined);
    if (misplaced)
      throw new InputError(`--${misplaced}: ${scenario ? 'does not go with' : 'needs'} --scenario`);
    const { runs, unmeasured, ignored } = readRuns(table, {
      columns: pairsIn('column', args.column),
      where: pairsIn('where', args.where),
    });
    const predict = [...unmeasured, ...(args.predict ?? []).map(setupIn)];

    if (scenario === undefined) {
      const fit = fitCloudModel(runs, { predict, network: networkOf(args.bandwidth, args.chunkSize) });
      return printResult(args, { ...fit, ignoredColumns: ignored }, () => cloudFitText(fit, ignored));
    }
    const { document, files } = openScenario(scenario, overridesFrom(args), '--set');
    if (out) refuseOverwriting(out, [table, ...files]);
    const fields = (args.field ?? []).map((group) => group.split('+').map((field) => field.trim()));
    const fit = await withProgress('trials', ({ update }) =>
      fitScenario(document, runs, { fields, seeds: args.runs, predict, onProgress: update }),
    );
    // Printed first, so that a path that cannot be written does not cost the fit.
    printResult(args, { ...fit, ignoredColumns: ignored }, () => scenarioFitText(fit, ignored));
    if (out) writeScenario(out, fit.scenario, fittedComments(fit));
  },
});

function pairsIn(option: string, assignments: string[] = []): Record<string, string> {
  const pairs = assignments.map((assignment) => splitAssignment(option, assignment, 'it as name=value'));
  const repeated = pairs.find(([name], i) => pairs.findIndex(([other]) => other === name) < i);
  if (repeated) throw new InputError(`--${option}: ${repeated[0]} is given twice`);
  return Object.fromEntries(pairs);
}

/** A comma starts a new setting only where a name and `=` follow it. */
function setupIn(assignments: string): RunConditions {
  const pairs = Object.entries(pairsIn('predict', assignments.split(/,(?=[^,=]+=)/)));
  const settings = pairs.map(([name, value]) => [fieldNamed(name) ?? name, parseValue(value)]);
  return { settings: Object.fromEntries(settings), place: `--predict ${assignments}` };
}

function networkOf(bandwidth: string | undefined, chunkSize: string | undefined) {
  if (bandwidth === undefined) {
    if (chunkSize !== undefined) throw new InputError('--chunk-size: needs --bandwidth');
    return undefined;
  }
  return {
    bandwidth: optionValue('bandwidth', rate, bandwidth),
    chunkSize: optionValue('chunk-size', positiveSize, chunkSize ?? '64 MiB'),
  };
}
