import { spawnSync } from 'node:child_process';
import { appendFileSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build, type BuildOptions } from 'esbuild';
import manifest from '../package.json' with { type: 'json' };
import { asComment, licencesOf } from './notices.ts';
import { trimYargs } from './trim-yargs.ts';

const SOURCE_FOLDERS = ['model', 'sim', 'study', 'io', 'cli'];

/** Every run needs these, and finding their many files in node_modules would take longer than the run. */
const BUNDLED_PACKAGES = /^(d3-.*|fastest-levenshtein|js-sdsl|seedrandom|yaml|yargs|zod)$/;

const forNode: BuildOptions = {
  bundle: true,
  platform: 'node',
  target: 'node20.19',
  mainFields: ['module', 'main'],
  // The package's ES build, unlike its build for Node, lets the bundler drop what is not used.
  alias: { yaml: './node_modules/yaml/browser/index.js' },
  external: Object.keys(manifest.dependencies).filter((name) => !BUNDLED_PACKAGES.test(name)),
  outdir: 'dist',
  entryNames: '[name]',
  metafile: true,
};

/** CommonJS, since Node's loader of ES modules alone takes a tenth of a small run. */
const forCli: BuildOptions = {
  ...forNode,
  format: 'cjs',
  outExtension: { '.js': '.cjs' },
  supported: { 'dynamic-import': false },
};

/** The bundles among which cli/bin.ts chooses, each with the commands that it leaves out. */
const PROGRAMS: Record<string, string[]> = {
  program: [],
  'program-help': ['./cli/commands/*'],
  'program-run': readdirSync('cli/commands')
    .filter((file) => file !== 'run.ts')
    .map((file) => `./cli/commands/${file}`),
};

function programOptions(name: string, leftOut: string[]): BuildOptions {
  return {
    ...forCli,
    entryPoints: { [name]: 'cli/program.ts' },
    external: [...forCli.external!, ...leftOut],
    plugins: [trimYargs],
    // Names stay, for stack traces.
    minifyWhitespace: true,
    minifySyntax: true,
    lineLimit: 200,
    legalComments: 'none',
    define: { 'import.meta.url': 'bundleUrl' },
    banner: { js: "'use strict'; const bundleUrl = require('node:url').pathToFileURL(__filename).href;" },
  };
}

/** Fills dist/ with the CLI, the library, and a bundle for each `*.worker.ts` and `*.browser.ts`. */
export async function bundle(): Promise<void> {
  // dist/types is the compiler's.
  for (const name of existsSync('dist') ? readdirSync('dist') : [])
    if (name !== 'types') rmSync(join('dist', name));
  const builds = await Promise.all([
    build({ ...forCli, entryPoints: { burstsim: 'cli/bin.ts' } }),
    ...Object.entries(PROGRAMS).map(([name, leftOut]) => build(programOptions(name, leftOut))),
    build({
      ...forNode,
      entryPoints: ['index.ts', ...sourcesEndingIn('.worker.ts')],
      format: 'esm',
      splitting: true,
    }),
    build({
      entryPoints: sourcesEndingIn('.browser.ts'),
      bundle: true,
      minify: true,
      format: 'iife',
      target: 'es2022',
      outdir: 'dist',
      entryNames: '[name]',
      metafile: true,
    }),
  ]);
  const outputs = builds.flatMap(({ metafile }) => Object.entries(metafile!.outputs));
  writeFileSync('dist/THIRD-PARTY-LICENSES.txt', licencesOf(outputs.map(([, output]) => output)));
  for (const [file, output] of outputs) {
    if (file.endsWith('.browser.js')) appendFileSync(file, asComment(licencesOf([output])));
  }
  for (const name of Object.keys(PROGRAMS)) wrapProgram(`dist/${name}.cjs`);
  cacheBytecode();
}

/** Makes it the function that cli/bin.ts calls, in ASCII: esbuild leaves other characters in patterns. */
function wrapProgram(file: string): void {
  const escape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  const source = readFileSync(file, 'utf8').replace(/[\u0080-\uffff]/g, escape);
  writeFileSync(file, `(function (require, __filename) {${source}\n})`);
}

/** Runs the commonest commands, each of which leaves a cache for cli/bin.ts to start from. */
function cacheBytecode(): void {
  const env = { ...process.env, BURSTSIM_SAVE_BYTECODE: '1' };
  for (const command of ['--help', 'run scenarios/starter.yaml', 'bounds scenarios/starter.yaml']) {
    spawnSync(process.execPath, ['dist/burstsim.cjs', ...command.split(' ')], { env });
  }
}

function sourcesEndingIn(suffix: string): string[] {
  return readdirSync('.')
    .filter((name) => SOURCE_FOLDERS.includes(name))
    .flatMap((folder) =>
      readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((file) => join(folder, file)),
    )
    .filter((file) => file.endsWith(suffix));
}
