import { readFileSync } from 'node:fs';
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
    const schemaLine = `# yaml-language-server: $schema=${packageFile('scenarios/scenario.schema.json')}\n`;
    createFile(file, schemaLine + readFileSync(packageFile('scenarios/starter.yaml'), 'utf8'));
    printResult(args, { file }, () => `Wrote ${file}. Edit it, then pass it to burstsim run.`);
  },
});
