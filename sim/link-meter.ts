import type { Observer, TrafficEvent } from './events.ts';
import type { ContinuousModel } from './kernel.ts';
import type { Cause } from './result.ts';
import type { Traffic } from './traffic.ts';

/** A reading visits every transfer under way, so changes of rate are told apart only to this share of the time. */
const RESOLUTION = 1 / 1000;
/** By the site that sends. */
const DIRECTIONS: TrafficEvent['direction'][] = ['up', 'down'];

/**
 * Reports what crosses the link as time passes, which transfers cannot tell: their rates change on the way.
 * It stands between the kernel and the network, and leaves the run as it would be without it.
 */
export class LinkMeter implements ContinuousModel {
  private now = 0;
  private readAt = 0;
  private readonly reported: Partial<Record<Cause, number>>[] = [{}, {}];

  constructor(
    private readonly network: ContinuousModel,
    private readonly crossed: Traffic['crossedSoFar'],
    private readonly observe: Observer,
  ) {}

  nextFinish(): number {
    return this.network.nextFinish();
  }

  /** Looks ahead, so that a stretch between two readings is either short or at one rate throughout. */
  advanceTo(now: number): void {
    if (this.now > this.readAt && now > this.readAt * (1 + RESOLUTION)) this.read();
    this.now = now;
    this.network.advanceTo(now);
  }

  read(): void {
    const [startSeconds, endSeconds] = [this.readAt, this.now];
    this.readAt = this.now;
    this.crossed().forEach((totals, site) => {
      for (const [cause, total] of Object.entries(totals) as [Cause, number][]) {
        const bytes = Math.round(total) - (this.reported[site][cause] ?? 0);
        if (bytes <= 0) continue;
        this.reported[site][cause] = Math.round(total);
        this.observe({
          type: 'traffic',
          direction: DIRECTIONS[site],
          cause,
          bytes,
          startSeconds,
          endSeconds,
        });
      }
    });
  }
}
