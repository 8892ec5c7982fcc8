/** The user's input is at fault. The message names the file, the place and the cause. Exit status 2. */
export class InputError extends Error {
  override name = 'InputError';
}

/** The input was sound, but the work could not be finished. Exit status 1. */
export class RunError extends Error {
  override name = 'RunError';
}

/** Runs `read`, and puts `place` in front of the message of any InputError that it throws. */
export function atPlace<Value>(place: string, read: () => Value): Value {
  try {
    return read();
  } catch (cause) {
    throw cause instanceof InputError ? new InputError(`${place}: ${cause.message}`, { cause }) : cause;
  }
}
