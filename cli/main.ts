import yargs, { type Arguments } from 'yargs';
import { InputError, RunError } from '../model/errors.ts';
import { VERSION } from '../model/package.ts';
import type { Cli } from './command.ts';
import { COMMANDS } from './commands.ts';
import { print, warn } from './terminal/print.ts';

/** Runs one command line, and returns its exit status. */
export async function main(argv: string[]): Promise<number> {
  try {
    await parser(argv[0]).parseAsync(argv.length > 0 ? argv : ['--help'], {}, (error, _, output) => {
      if (output && !error) print(output);
    });
    return 0;
  } catch (error) {
    if (!(error instanceof InputError || error instanceof RunError)) throw error;
    warn(error.message);
    return error instanceof InputError ? 2 : 1;
  }
}

function parser(commandName: string): Cli {
  const cli = yargs()
    .scriptName('burstsim')
    .usage('$0 <command>\n\nPredicts the time and cost of MapReduce jobs that burst to the cloud.')
    .parserConfiguration({ 'greedy-arrays': false, 'dot-notation': false, 'parse-positional-numbers': false })
    .detectLocale(false)
    .option('json', { type: 'boolean', describe: 'Print the result as JSON' })
    .version(VERSION)
    .alias('help', 'h')
    .demandCommand(1, 'Name a command')
    .recommendCommands()
    .strict()
    .check(checkValues)
    .fail((message, error) => {
      throw error && error.name !== 'YError' ? error : usageError(message, commandName);
    });
  for (const [usage, summary, load] of COMMANDS) {
    cli.command(
      usage,
      summary,
      async (commandCli) => (await load()).default.options(commandCli),
      async (args) => (await load()).default.run(args),
    );
  }
  return cli;
}

function usageError(message: string, commandName: string): InputError {
  // yargs quotes an argument that it does not know, and that may be a URL with a password.
  const cause = message
    .replace(/(rediss?:\/\/)\S+/gi, '$1...')
    .replace(/^Not enough non-option.*/, 'An argument is missing');
  const usage = COMMANDS.find(([line]) => line.split(' ')[0] === commandName)?.[0] ?? '<command>';
  return new InputError(`${cause}\nUsage: burstsim ${usage}; add --help for more.`);
}

/** yargs lets through a number that is none, and makes a list of any option that is given twice. */
function checkValues(args: Arguments, declared: object): true {
  const { key: options, array: lists } = declared as { key: object; array: string[] };
  for (const name of Object.keys(options)) {
    if (Number.isNaN(args[name])) throw new InputError(`--${name}: needs a number`);
    if (Array.isArray(args[name]) && !lists.includes(name)) throw new InputError(`--${name}: is given twice`);
  }
  return true;
}
