/** The user's input is at fault. The message names the file, the place and the cause. Exit status 2. */
export class InputError extends Error {
  override name = 'InputError';
}

/** The input was sound, but the work could not be finished. Exit status 1. */
export class RunError extends Error {
  override name = 'RunError';
}
