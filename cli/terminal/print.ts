import { printable } from './text.ts';

/** Prints a command's result to stdout: `value` under --json, and otherwise its text for people. */
export function printResult(args: { json?: boolean }, value: unknown, text: () => string): void {
  print(args.json ? JSON.stringify(value, null, 2) : text());
}

export function print(text: string): void {
  process.stdout.write(`${printable(text)}\n`);
}

/** Warnings and errors go to stderr, so that stdout holds the result alone. */
export function warn(text: string): void {
  process.stderr.write(`${printable(text)}\n`);
}

/** A reader that has seen enough, such as `head`, is no failure. */
export function endQuietlyOnClosedPipe(): void {
  for (const stream of [process.stdout, process.stderr]) {
    stream.on('error', (error: NodeJS.ErrnoException) => {
      if (error.code !== 'EPIPE') throw error;
    });
  }
}
