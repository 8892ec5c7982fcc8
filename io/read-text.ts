import { closeSync, openSync, readSync } from 'node:fs';
import { InputError } from '../model/errors.ts';
import { tooLarge, unreadable } from './file-error.ts';

/** A whole UTF-8 file without its byte order mark. Reading stops at the limit, even on an endless pipe. */
export function readText(file: string, limitMiB: number): string {
  const buffer = Buffer.allocUnsafeSlow(limitMiB * 2 ** 20 + 1);
  const length = fill(buffer, file);
  if (length === buffer.length) throw tooLarge(file, limitMiB);
  const text = new TextDecoder().decode(buffer.subarray(0, length));
  if (text.includes('\0')) throw new InputError(`${file}: is not UTF-8 text: save it as plain text in UTF-8`);
  return text;
}

function fill(buffer: Buffer, file: string): number {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(file, 'r');
    for (let length = 0; ;) {
      const count = readSync(descriptor, buffer, length, buffer.length - length, null);
      if (count === 0) return length;
      length += count;
    }
  } catch (error) {
    throw unreadable(file, error);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
