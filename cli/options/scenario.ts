import type { Argv } from 'yargs';
import { type OpenScenario, openScenario } from '../../io/scenario/load.ts';
import { parseValue } from '../../io/scenario/yaml.ts';
import { atPlace, InputError } from '../../model/errors.ts';
import type { Overrides } from '../../model/scenario/overrides.ts';
import { splitAssignment } from './values.ts';

export interface OverrideArgs {
  set: string[] | undefined;
  seed: number | undefined;
}

export interface ScenarioArgs extends OverrideArgs {
  scenario: string;
}

/** The `<scenario>` positional, with --set and --seed. */
export function scenarioOptions<Options>(cli: Argv<Options>): Argv<Options & ScenarioArgs> {
  return overrideOptions(cli).positional('scenario', {
    type: 'string',
    demandOption: true,
    describe: 'A YAML or JSON file, or the name of a bundled scenario',
  }) as Argv<Options & ScenarioArgs>;
}

export function overrideOptions<Options>(cli: Argv<Options>): Argv<Options & OverrideArgs> {
  return cli
    .option('set', {
      type: 'string',
      array: true,
      requiresArg: true,
      describe: 'Change a field: link.bandwidth=1Gbps (repeatable)',
    })
    .option('seed', { type: 'number', requiresArg: true, describe: "Replace the scenario's seed" });
}

export function scenarioFrom(args: ScenarioArgs): OpenScenario {
  return openScenario(args.scenario, overridesFrom(args), '--set');
}

export function overridesFrom({ set = [], seed }: OverrideArgs): Overrides {
  if (seed !== undefined && !(Number.isSafeInteger(seed) && seed >= 0)) {
    throw new InputError('--seed: must be a whole number from 0 up');
  }
  const entries = set.map((assignment): [string, unknown] => {
    const [path, value] = splitAssignment(
      'set',
      assignment,
      'a path and a value, such as link.bandwidth=1Gbps',
    );
    return [path, atPlace(`--set: ${path}`, () => parseValue(value))];
  });
  if (seed !== undefined) entries.push(['seed', seed]);
  // A path that is set twice takes its last place in the order, as well as its last value.
  return Object.fromEntries(
    entries.filter(([path], index) => index === entries.findLastIndex(([other]) => other === path)),
  );
}
