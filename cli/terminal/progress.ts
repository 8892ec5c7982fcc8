import { formatCount, formatDuration } from '../../model/format.ts';
import { bar } from './table.ts';

export interface Progress {
  /** Cheap enough to call for every piece of work. The total may change. */
  update(done: number, total: number): void;
  /** Removes the bar. Call it before printing anything else. */
  clear(): void;
}

interface Screen {
  isTTY?: boolean;
  columns?: number;
  write(text: string): unknown;
}

const REDRAW_MS = 200;
const CLEAR_LINE = '\r\u001b[K';

/** A bar with the time left, on a terminal only. Work that ends within a blink never shows one. */
export function progressBar(unit: string, screen: Screen = process.stderr, now = Date.now): Progress {
  let first: { time: number; done: number } | undefined;
  let drawnAt: number | undefined;
  return {
    update(done, total) {
      if (!screen.isTTY) return;
      const time = now();
      first ??= { time, done };
      if (time - (drawnAt ?? first.time) < REDRAW_MS) return;
      drawnAt = time;
      // The pace counts only the work seen here, so resumed work does not flatter it.
      const secondsLeft = (((time - first.time) / 1000) * (total - done)) / (done - first.done);
      const left = done > first.done ? `, ${formatDuration(Math.ceil(secondsLeft))} left` : '';
      const line = `${bar(done / total, 24)} ${formatCount(done)} of ${formatCount(total)} ${unit}${left}`;
      screen.write(CLEAR_LINE + line.slice(0, (screen.columns || 80) - 1));
    },
    clear() {
      if (drawnAt !== undefined) screen.write(CLEAR_LINE);
      drawnAt = undefined;
    },
  };
}

/** Does some work under a bar, which is gone before its result or its error is printed. */
export async function withProgress<Result>(
  unit: string,
  work: (progress: Progress) => Result | Promise<Result>,
): Promise<Result> {
  const progress = progressBar(unit);
  try {
    return await work(progress);
  } finally {
    progress.clear();
  }
}
