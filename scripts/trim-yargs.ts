import { readFile } from 'node:fs/promises';
import type { Plugin } from 'esbuild';

/** By file: text in the package, and what takes its place in the bundle. */
const EDITS: Record<string, [string, string][]> = {
  'yargs/lib/platform-shims/esm.mjs': [
    // node:assert and process.stdout each load Node's streams and sockets, which no command needs.
    [
      "import { notStrictEqual, strictEqual } from 'assert'",
      `const strictEqual = (a, b) => { if (a !== b) throw new Error('yargs: assertion failed') }
       const notStrictEqual = (a, b) => strictEqual(a === b, false)`,
    ],
    ["typeof process.stdout.columns !== 'undefined' ? process.stdout.columns : null", 'null'],
    // It would list each folder above the working one, to guess a version that it is then told.
    ['findUp: escalade', 'findUp: () => undefined'],
  ],
  // It would lay out the help before every command, in case the command asked for it later.
  'yargs/build/lib/command.js': [['yargs.getInternalMethods().getUsageInstance().cacheHelpMessage();', '']],
  // The ES build breaks lines in the middle of words.
  'cliui/index.mjs': [
    [
      '    wrap\n',
      "    wrap: (text, width) => text.replace(new RegExp(`(.{1,${width}})(?: +|\\\\n|$)`, 'g'), '$1\\n').trimEnd()\n",
    ],
  ],
};

/** Takes out of yargs the work that it does at every start. An edit that no longer fits fails the build. */
export const trimYargs: Plugin = {
  name: 'trim-yargs',
  setup(build) {
    for (const [file, edits] of Object.entries(EDITS)) {
      build.onLoad({ filter: new RegExp(`${file.replaceAll('/', '[/\\\\]')}$`) }, async ({ path }) => {
        let contents = await readFile(path, 'utf8');
        for (const [before, after] of edits) {
          if (!contents.includes(before)) throw new Error(`${file} no longer holds: ${before}`);
          contents = contents.replace(before, () => after);
        }
        return { contents };
      });
    }
  },
};
