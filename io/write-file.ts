import {
  accessSync,
  closeSync,
  constants,
  fsyncSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { InputError, RunError } from '../model/errors.ts';
import { describeFileError } from './file-error.ts';

const BUFFERED_CHARACTERS = 2 ** 16;

/** Replaces the file with the whole text, or leaves it as it was. */
export function writeFileAtomic(file: string, text: string): void {
  streamFileAtomic(file, (write) => write(text));
}

/** The same for text that comes in pieces, in bounded memory. A bad path is refused before `produce` runs. */
export function streamFileAtomic<Result>(
  file: string,
  produce: (write: (text: string) => void) => Result,
): Result {
  const { descriptor, draft, target } = attempt(file, InputError, () => openDraft(file));
  let pending = '';
  function flush(): void {
    attempt(file, RunError, () => writeFileSync(descriptor, pending));
    pending = '';
  }
  try {
    const result = produce((text) => {
      pending += text;
      if (pending.length >= BUFFERED_CHARACTERS) flush();
    });
    flush();
    attempt(file, RunError, () => {
      if (draft === undefined) return;
      fsyncSync(descriptor);
      renameSync(draft, target);
    });
    return result;
  } finally {
    closeSync(descriptor);
    if (draft !== undefined) rmSync(draft, { force: true });
  }
}

/** Writes a file that must not exist yet. */
export function createFile(file: string, text: string): void {
  attempt(file, InputError, () => writeFileSync(file, text, { flag: 'wx' }));
}

/** Refuses now, before long work, a path that could not be written after it. */
export function refuseUnwritable(file: string): void {
  attempt(file, InputError, () => {
    const existing = statSync(file, { throwIfNoEntry: false });
    // Opening a named pipe and closing it again would end its reader.
    if (existing?.isFIFO()) return;
    const { descriptor, draft } = openDraft(file);
    closeSync(descriptor);
    if (draft !== undefined) rmSync(draft);
  });
}

/** Refuses an output that is one of the command's inputs, by whatever name or link. */
export function refuseOverwriting(output: string, inputs: readonly string[]): void {
  const identity = (file: string): string | undefined => {
    const stats = attempt(file, InputError, () => statSync(file, { throwIfNoEntry: false, bigint: true }));
    return stats?.isFile() ? `${stats.dev}/${stats.ino}` : undefined;
  };
  const written = identity(output);
  if (written !== undefined && inputs.some((input) => identity(input) === written)) {
    throw new InputError(`${output}: is an input of this command: choose another name for the output`);
  }
}

/** A device or a named pipe has no content to lose and cannot be renamed over, so it gets no draft. */
function openDraft(file: string): { descriptor: number; draft?: string; target: string } {
  if (file === '') throw new Error('the name is empty');
  const existing = statSync(file, { throwIfNoEntry: false });
  if (existing && !existing.isFile()) return { descriptor: openSync(file, 'w'), target: file };
  if (existing) accessSync(file, constants.W_OK);
  const target = existing ? realpathSync(file) : file;
  const draft = `${target}.${Math.random().toString(36).slice(2, 8)}.partial`;
  return { descriptor: openSync(draft, 'wx', existing?.mode), draft, target };
}

function attempt<Result>(file: string, Failure: typeof RunError, action: () => Result): Result {
  try {
    return action();
  } catch (cause) {
    throw new Failure(`${file}: cannot be written: ${describeFileError(cause)}`, { cause });
  }
}
