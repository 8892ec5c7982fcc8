#!/usr/bin/env node
// Starts the bundled program from V8's cached bytecode, which halves the time that start-up adds to Node's.
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Script } from 'node:vm';

/** Linux lists a process's threads here, and gives each its own priority. */
const THREADS = '/proc/self/task';

// Loading takes time in proportion to a bundle's size, so the two commonest requests have lean ones.
const [first, ...rest] = process.argv.slice(2);
const name =
  first === 'run' ? 'program-run' : first === '--help' && rest.length === 0 ? 'program-help' : 'program';
const program = join(__dirname, `${name}.cjs`);
// Bytecode suits one build of Node only. Under any other, the program is compiled from its source.
const cache = join(__dirname, `${name}.${process.version}-${process.platform}-${process.arch}.cache`);

const script = new Script(`(function (require, __filename) {${readFileSync(program, 'utf8')}\n})`, {
  filename: program,
  cachedData: existsSync(cache) ? readFileSync(cache) : undefined,
});

// The build sets this. At exit, the cache holds each function that the command used.
if (process.env.BURSTSIM_SAVE_BYTECODE) {
  process.on('exit', () => writeFileSync(cache, script.createCachedData()));
} else if (name === 'program-run') {
  // A short run mostly waits for V8 to compile it. Less inlining saves a fifth of its processor time.
  // The cache is valid only under V8's default flags, so this must come after it is read.
  require('node:v8').setFlagsFromString('--max-inlined-bytecode-size-cumulative=150');
  if (existsSync(THREADS)) putMainThreadFirst();
}

script.runInThisContext()(require, program);

/** V8 compiles on four threads. On two cores they push the simulation aside for a tenth of a short run. */
function putMainThreadFirst(): void {
  const { getPriority, setPriority } = require('node:os');
  const lower = Math.min(19, getPriority() + 10);
  for (const thread of readdirSync(THREADS).map(Number))
    if (thread !== process.pid) setPriority(thread, lower);
}
