import type { ArgumentsCamelCase, Argv } from 'yargs';

/** The parser as each command receives it. */
export type Cli = Argv<{ json: boolean | undefined }>;

/** The default export of each file in commands/. To end with status 1 or 2, throw RunError or InputError. */
export interface Command<Options> {
  options(cli: Cli): Argv<Options>;
  run(args: ArgumentsCamelCase<Options>): void | Promise<void>;
}

/** Infers the type of `args` from the options. */
export function defineCommand<Options>(command: Command<Options>): Command<Options> {
  return command;
}
