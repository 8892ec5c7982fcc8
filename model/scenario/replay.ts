import * as z from 'zod';
import { count, positiveSize } from './fields.ts';
import { LIMITS } from './limits.ts';

/** The defaults are Pig's. */
export const replay = z.strictObject({
  bytesPerReducer: positiveSize.prefault('1 GB').describe('A job gets one reducer for this much shuffle.'),
  maxReducers: count(1, LIMITS.tasksPerJob).default(999).describe('The most reducers that a job gets.'),
});
