import { PriorityQueue } from 'js-sdsl';
import { RunError } from '../model/errors.ts';

/** State that changes between events, such as bytes in flight, and knows when it next needs attention. */
export interface ContinuousModel {
  /** Brings the model's clock to `now` and reports all that has finished by then. */
  advanceTo(now: number): void;
  /** Asked once the instant has no events left: when the next thing finishes, or Infinity. */
  nextFinish(): number;
}

export class Stall extends RunError {}

export class Timer {
  constructor(
    readonly time: number,
    readonly sequence: number,
    public action: (() => void) | undefined,
  ) {}

  cancel(): void {
    this.action = undefined;
  }
}

/** Runs events in order of time, then of scheduling. At any instant the continuous model goes first. */
export class Kernel {
  now = 0;
  private scheduled = 0;
  private ambientTimers = 0;
  private stopped = false;
  private readonly timers = new PriorityQueue<Timer>(
    [],
    (a, b) => a.time - b.time || a.sequence - b.sequence,
  );
  /** Events that were scheduled for their own instant. They come after the others, and need no sorting. */
  private immediate: Timer[] = [];

  constructor(private readonly model: ContinuousModel) {}

  at(time: number, action: () => void): Timer {
    if (!(time >= this.now)) throw new RangeError(`An event for ${time} s was scheduled at ${this.now} s`);
    const timer = new Timer(time, this.scheduled++, action);
    if (time === this.now) this.immediate.push(timer);
    else this.timers.push(timer);
    return timer;
  }

  after(delay: number, action: () => void): Timer {
    return this.at(this.now + delay, action);
  }

  /** For what recurs without end, such as noise: it happens, but it is no reason to go on waiting. */
  ambient(delay: number, action: () => void): void {
    this.ambientTimers++;
    this.after(delay, () => {
      this.ambientTimers--;
      action();
    });
  }

  stop(): void {
    this.stopped = true;
  }

  /** Runs until `stop`. To run out of events first is a stall, which `whatWaits` explains. */
  run(whatWaits: () => string): void {
    while (!this.stopped) {
      const due = this.nextTimerTime();
      if (due === this.now) this.timers.pop()!.action!();
      else if (this.immediate.length > 0) this.runImmediate();
      else if (!this.advance(due)) throw new Stall(`The simulation stalled at ${this.now} s: ${whatWaits()}`);
    }
  }

  private runImmediate(): void {
    const { immediate } = this;
    for (let next = 0; next < immediate.length && !this.stopped; next++) immediate[next].action?.();
    this.immediate = [];
  }

  /** Moves on to the next timer or finish, unless there is nothing to wait for. */
  private advance(due: number): boolean {
    const finish = this.model.nextFinish();
    if (this.timers.size() === this.ambientTimers && finish === Infinity) return false;
    this.now = Math.min(due, finish);
    this.model.advanceTo(this.now);
    return true;
  }

  private nextTimerTime(): number {
    // Asking an empty queue for its top reads past its array, and V8 then discards the compiled loop.
    while (!this.timers.empty()) {
      const timer = this.timers.top()!;
      if (timer.action !== undefined) return timer.time;
      this.timers.pop();
    }
    return Infinity;
  }
}
