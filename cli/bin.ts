#!/usr/bin/env node
// Starts the bundled program from V8's cached bytecode, which halves the time that start-up adds to Node's.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Script } from 'node:vm';

// Loading takes time in proportion to a bundle's size, so the two commonest requests have lean ones.
const [first, ...rest] = process.argv.slice(2);
const name =
  first === 'run' ? 'program-run' : first === '--help' && rest.length === 0 ? 'program-help' : 'program';
const program = join(__dirname, `${name}.cjs`);
// Bytecode suits one build of Node only. Under any other, the program is compiled from its source.
const cache = join(__dirname, `${name}.${process.version}-${process.platform}-${process.arch}.cache`);

const script = new Script(readFileSync(program, 'latin1'), {
  filename: program,
  cachedData: existsSync(cache) ? readFileSync(cache) : undefined,
});

// The build sets this. At exit, the cache holds each function that the command used.
if (process.env.BURSTSIM_SAVE_BYTECODE) {
  process.on('exit', () => writeFileSync(cache, script.createCachedData()));
}

script.runInThisContext()(require, program);
