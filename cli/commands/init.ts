import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { createFile } from '../../io/write-file.ts';
import { packageFile } from '../../model/package.ts';
import { defineCommand } from '../command.ts';
import { printResult } from '../terminal/print.ts';

export default defineCommand({
  options: (cli) =>
    cli.positional('file', {
      type: 'string',
      default: 'scenario.yaml',
      describe: 'A file that does not exist yet',
    }),

  run(args) {
    const { file } = args;
    const schema = packageFile('scenarios/scenario.schema.json');
    const starter = readFileSync(packageFile('scenarios/starter.yaml'), 'utf8');
    createFile(
      file,
      file.endsWith('.json')
        ? `${JSON.stringify({ $schema: schema, ...parse(starter) }, null, 2)}\n`
        : `# yaml-language-server: $schema=${schema}\n${starter}`,
    );
    printResult(args, { file }, () => `Wrote ${file}. Edit it, then pass it to burstsim run.`);
  },
});
