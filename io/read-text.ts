import { closeSync, openSync, readSync } from 'node:fs';
import { InputError } from '../model/errors.ts';

/** A whole UTF-8 file without its byte order mark. Reading stops at the limit, even on an endless pipe. */
export function readText(file: string, limitMiB: number): string {
  const buffer = Buffer.allocUnsafeSlow(limitMiB * 2 ** 20 + 1);
  const length = fill(buffer, file);
  if (length === buffer.length) throw new InputError(`${file}: is larger than the limit of ${limitMiB} MiB`);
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
    throw new InputError(`${file}: ${describeFileError(error)}`);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

const CAUSES: Record<string, string> = {
  ENOENT: 'no such file or folder',
  ENOTDIR: 'no such file or folder',
  EISDIR: 'is a folder, not a file',
  EACCES: 'permission denied',
  EEXIST: 'exists already',
  ENOSPC: 'the disk is full',
};

export function describeFileError(error: unknown): string {
  const { code = '', message } = error as NodeJS.ErrnoException;
  return CAUSES[code] ?? message;
}
