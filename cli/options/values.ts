import type * as z from 'zod';
import { InputError } from '../../model/errors.ts';

/** Reads an option's text as a scenario would read a field of that kind. */
export function optionValue<Value>(option: string, field: z.ZodType<Value>, text: string): Value {
  const { data, error } = field.safeParse(text);
  if (error) throw new InputError(`--${option}: ${error.issues[0].message}`);
  return data;
}

/** The two sides of `name=value`. `form` says what to write instead of anything else. */
export function splitAssignment(option: string, text: string, form: string): [name: string, value: string] {
  const at = text.indexOf('=');
  const [name, value] = [text.slice(0, at).trim(), text.slice(at + 1).trim()];
  if (at < 0 || name === '' || value === '') throw new InputError(`--${option}: ${text}: write ${form}`);
  return [name, value];
}
