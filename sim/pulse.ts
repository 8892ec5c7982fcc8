import type { Kernel, Timer } from './kernel.ts';

/** The first of `origin + k × interval` that is not before `now`. An interval of 0 ticks at every instant. */
export function nextTick(now: number, origin: number, interval: number): number {
  if (interval === 0) return now;
  return Math.max(now, origin + Math.ceil((now - origin) / interval) * interval);
}

/** A heartbeat that keeps its rhythm, but costs an event only for the beats that have something to do. */
export class Pulse {
  private timer: Timer | undefined = undefined;
  private lastBeat: number;

  /** The first beat comes one interval after `origin`. */
  constructor(
    private readonly kernel: Kernel,
    private readonly origin: number,
    private readonly interval: number,
    private readonly action: () => void,
  ) {
    this.lastBeat = origin;
  }

  /** Makes sure that the next beat happens. */
  request(): void {
    if (this.timer !== undefined) return;
    const earliest = Math.max(this.kernel.now, this.lastBeat + this.interval / 2);
    this.timer = this.kernel.at(nextTick(earliest, this.origin, this.interval), this.beat);
  }

  cancel(): void {
    this.timer?.cancel();
    this.timer = undefined;
  }

  private readonly beat = (): void => {
    this.timer = undefined;
    this.lastBeat = this.kernel.now;
    this.action();
  };
}
