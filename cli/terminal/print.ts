import { writeSync } from 'node:fs';
import { describeFileError } from '../../io/file-error.ts';
import { RunError } from '../../model/errors.ts';
import { printable } from './text.ts';

/** Prints a command's result to stdout: `value` under --json, and otherwise its text for people. */
export function printResult(args: { json?: boolean }, value: unknown, text: () => string): void {
  print(args.json ? JSON.stringify(value, null, 2) : text());
}

export function print(text: string): void {
  writeLine(1, text);
}

/** Warnings and errors go to stderr, so that stdout holds the result alone. */
export function warn(text: string): void {
  writeLine(2, text);
}

/** Straight to the descriptor: setting up process.stdout for a pipe takes 3 ms, as long as a tiny run. */
function writeLine(descriptor: 1 | 2, text: string): void {
  const line = `${printable(text)}\n`;
  // A Windows console shows anything beyond ASCII rightly only through Node's own stream.
  if (process.platform === 'win32')
    return (descriptor === 1 ? console.log : console.error)(line.slice(0, -1));
  for (let rest = Buffer.from(line); rest.length > 0;) {
    try {
      rest = rest.subarray(writeSync(descriptor, rest));
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      // A full pipe that does not block is waited for. A reader that has seen enough is no failure.
      if (code === 'EAGAIN') Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
      else if (code === 'EPIPE' || descriptor === 2) return;
      else throw new RunError(`The result cannot be written: ${describeFileError(error)}`);
    }
  }
}
