import type { TaskKind } from '../../model/scenario/sites.ts';
import type { Attempt } from './attempt.ts';

const NONE: readonly Attempt[] = [];

export class Task {
  /** Whether it asks for a container. A task with a running attempt asks for its backup. */
  waiting = false;
  done = false;
  running: readonly Attempt[] = NONE;
  attempts = 0;
  failures = 0;

  constructor(
    readonly kind: TaskKind,
    readonly index: number,
  ) {}
}
