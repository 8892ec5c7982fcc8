#!/usr/bin/env node
// Starts the bundled program from V8's cached bytecode, which halves the time that start-up adds to Node's.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Script } from 'node:vm';

const program = join(__dirname, 'program.cjs');
// Bytecode suits one build of Node only. Under any other, the program is compiled from its source.
const cache = join(__dirname, `program.${process.version}-${process.platform}-${process.arch}.cache`);

const script = new Script(`(function (require, __filename) {${readFileSync(program, 'utf8')}\n})`, {
  filename: program,
  cachedData: existsSync(cache) ? readFileSync(cache) : undefined,
});

// The build sets this. At exit, the cache holds each function that the command used.
if (process.env.BURSTSIM_SAVE_BYTECODE)
  process.on('exit', () => writeFileSync(cache, script.createCachedData()));

script.runInThisContext()(require, program);
