import { randomNormal } from 'd3-random';
import { type Random, randomStream } from '../model/random.ts';
import type { PerDirection } from '../model/scenario/fields.ts';
import type { LinkSpec } from '../model/scenario/link.ts';
import type { Observer } from './events.ts';
import { Gauge } from './gauge.ts';
import type { Kernel } from './kernel.ts';
import type { Network } from './network/network.ts';

const DIRECTIONS = ['up', 'down'] as const;

/** What the link offers over time: (scheduled bandwidth - background) × noise, and nothing in an outage. */
export class WeakLink {
  readonly capacity: Record<keyof PerDirection, Gauge>;
  private bandwidth: PerDirection;
  private outages = 0;
  private noiseFactor = 1;

  constructor(
    private readonly spec: LinkSpec,
    seed: number,
    private readonly kernel: Kernel,
    private readonly network: Pick<Network<unknown>, 'setLinkCapacity'>,
    private readonly observe: Observer | undefined,
  ) {
    this.capacity = { up: new Gauge(kernel), down: new Gauge(kernel) };
    this.bandwidth = spec.bandwidth;
    this.follow(0);
    for (const outage of spec.outages) {
      kernel.at(outage.at, () => this.countOutage(+1));
      kernel.at(outage.at + outage.for, () => this.countOutage(-1));
    }
    if (spec.noise) this.addNoise(spec.noise, randomStream(seed, 'link noise'));
    else this.apply();
  }

  /** One step at a time, since a measured series can be far longer than the run. */
  private follow(step: number): void {
    const next = this.spec.schedule.at(step);
    if (next === undefined) return;
    this.kernel.at(next.at, () => {
      this.bandwidth = next.bandwidth;
      this.apply();
      this.follow(step + 1);
    });
  }

  private countOutage(change: number): void {
    this.outages += change;
    this.apply();
  }

  /** The factor's logarithm is a stationary first-order autoregressive process. */
  private addNoise({ sigma, every, correlation }: NonNullable<LinkSpec['noise']>, random: Random): void {
    const shock = randomNormal.source(random)();
    const step = (level: number): void => {
      this.noiseFactor = Math.exp(sigma * level - (sigma * sigma) / 2);
      this.apply();
      this.kernel.ambient(every, () => step(correlation * level + Math.sqrt(1 - correlation ** 2) * shock()));
    };
    step(shock());
  }

  private apply(): void {
    for (const direction of DIRECTIONS) {
      const spare = Math.max(0, this.bandwidth[direction] - this.spec.background[direction]);
      const capacity = this.outages > 0 ? 0 : spare * this.noiseFactor;
      this.capacity[direction].set(capacity);
      this.network.setLinkCapacity(direction, capacity);
    }
    this.observe?.({
      type: 'link',
      upBytesPerSecond: this.capacity.up.level,
      downBytesPerSecond: this.capacity.down.level,
      timeSeconds: this.kernel.now,
    });
  }
}
