import { InputError } from '../model/errors.ts';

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
  return CAUSES[code] ?? (code.startsWith('Z_') ? `damaged gzip data: ${message}` : message);
}

export function unreadable(file: string, error: unknown): InputError {
  return new InputError(`${file}: ${describeFileError(error)}`);
}

export function tooLarge(file: string, limitMiB: number): InputError {
  return new InputError(`${file}: is larger than the limit of ${limitMiB} MiB`);
}
