import type { LinkEvent, TrafficEvent } from '../../../sim/events.ts';
import type { Cause } from '../../../sim/result.ts';
import { type Levels, SeriesSet } from './step-series.ts';

export const DIRECTION_NAMES = { up: 'Link to the cloud', down: 'Link from the cloud' } as const;

export type Direction = keyof typeof DIRECTION_NAMES;

export const DIRECTIONS = Object.keys(DIRECTION_NAMES) as Direction[];

/** Bytes per second over time. */
export type LinkRates = Record<Direction, Levels<Cause | 'capacity'>>;

/** What the link offered and what it carried. */
export class LinkLog {
  private readonly capacity = { up: 0, down: 0 };
  private readonly rates: Record<Direction, SeriesSet<Cause | 'capacity'>> = {
    up: new SeriesSet(),
    down: new SeriesSet(),
  };

  add(event: LinkEvent | TrafficEvent): void {
    if (event.type === 'link') return this.setCapacity(event);
    const { direction, cause, bytes, startSeconds: start, endSeconds: end } = event;
    if (end > start) this.rates[direction].of(cause).hold(start, end, bytes / (end - start));
  }

  means(seconds: number): LinkRates {
    return { up: this.rates.up.means(seconds), down: this.rates.down.means(seconds) };
  }

  private setCapacity(event: LinkEvent): void {
    for (const direction of DIRECTIONS) {
      const capacity = event[`${direction}BytesPerSecond`];
      this.rates[direction].of('capacity').step(event.timeSeconds, capacity - this.capacity[direction]);
      this.capacity[direction] = capacity;
    }
  }
}
