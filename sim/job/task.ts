import type { TaskKind } from '../../model/scenario/sites.ts';
import type { Attempt } from './attempt.ts';

export class Task {
  /** Whether it asks for a container. A task with a running attempt asks for its backup. */
  waiting = false;
  done = false;
  running: Attempt[] = [];
  attempts = 0;
  failures = 0;

  constructor(
    readonly kind: TaskKind,
    readonly index: number,
  ) {}
}
