import type { TaskKind } from '../../../model/scenario/sites.ts';
import type { TaskEvent } from '../../../sim/events.ts';

/** What a slot can be doing. */
export const ACTIVITY_NAMES = {
  master: 'Application master',
  startUp: 'Start-up',
  read: 'Read input',
  map: 'Map',
  fetch: 'Shuffle',
  reduce: 'Sort and reduce',
  write: 'Write output',
  wasted: 'Failed or killed',
} as const;

export type Activity = keyof typeof ACTIVITY_NAMES;

export const ACTIVITIES = Object.keys(ACTIVITY_NAMES) as Activity[];

const STEPS: Record<Attempt['kind'], Activity[]> = {
  master: ['master'],
  map: ['startUp', 'read', 'map', 'write'],
  reduce: ['startUp', 'fetch', 'reduce', 'write'],
};

/** One stay in one slot. Fields that say nothing are left out, since a page holds many thousands of these. */
export interface Attempt {
  job: number;
  kind: TaskKind | 'master';
  task?: number;
  vm: number;
  slot: number;
  /** When each step began, then the end. */
  times: number[];
  locality?: NonNullable<TaskEvent['locality']>;
  speculative?: true;
  /** Absent if it succeeded. */
  setback?: Exclude<TaskEvent['outcome'], 'succeeded'>;
  inputBytes?: number;
  outputBytes?: number;
}

export interface Step {
  activity: Activity;
  start: number;
  end: number;
}

/** The steps that took any time. */
export function stepsOf({ kind, times }: Attempt): Step[] {
  return STEPS[kind]
    .map((activity, i) => ({ activity, start: times[i], end: times[i + 1] }))
    .filter(({ start, end }) => end > start);
}

/** The same as a chart colours them: an attempt that came to nothing is all waste. */
export function stretchesOf(attempt: Attempt): Step[] {
  const { setback, times } = attempt;
  return setback ? [{ activity: 'wasted', start: times[0], end: times.at(-1)! }] : stepsOf(attempt);
}

export function attemptName({ kind, task }: Attempt): string {
  return kind === 'master' ? ACTIVITY_NAMES.master : `${kind === 'map' ? 'Map' : 'Reducer'} ${task}`;
}
