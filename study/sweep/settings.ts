import * as z from 'zod';
import { positiveDuration } from '../../model/scenario/fields.ts';
import { ScenarioError, toProblems, wordIssue } from '../../model/scenario/problems.ts';

/** Seconds, or text such as `1h 30min`. */
export const deadline = z.preprocess(
  (value) => (typeof value === 'number' ? `${value} s` : value),
  positiveDuration.optional(),
);

/** A caller's options are checked as a scenario's fields are. */
export function checkSettings<Schema extends z.ZodType>(schema: Schema, given: object): z.output<Schema> {
  const { data, error } = schema.safeParse(given, { error: wordIssue, jitless: true });
  if (error) throw new ScenarioError(toProblems(error.issues, given));
  return data;
}
