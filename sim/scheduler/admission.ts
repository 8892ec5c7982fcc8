import { sum } from 'd3-array';
import { Queue } from 'js-sdsl';
import { masterSlotsAt } from '../../model/scenario/sites.ts';
import type { Substrate } from '../world.ts';

/** maximum-am-resource-percent, and the Fair scheduler's maxAMShare. */
const MASTER_SHARES = { capacity: 0.1, fair: 0.5, fifo: 0.5 };

interface Line {
  readonly waiting: Queue<() => void>;
  /** Of the cluster. */
  readonly share: number;
  running: number;
}

/** Holds jobs back so that their masters leave room for tasks. Each queue may always run one job. */
export class Admission {
  private readonly lines: Map<string, Line>;

  constructor(
    private readonly world: Substrate,
    queues: ReadonlySet<string>,
  ) {
    const { jobs, queues: weights, masterShare = MASTER_SHARES[jobs] } = world.scenario.scheduler;
    const line = (share: number): Line => ({ waiting: new Queue(), share: share * masterShare, running: 0 });
    const common = line(1);
    const total = weights ? sum(Object.values(weights)) : queues.size;
    this.lines = new Map(
      [...queues].map((queue) => [
        queue,
        jobs === 'capacity' ? line((weights?.[queue] ?? 1) / total) : common,
      ]),
    );
  }

  enter(queue: string, start: () => void): void {
    this.lines.get(queue)!.waiting.push(start);
    this.admit();
  }

  leave(queue: string): void {
    this.lines.get(queue)!.running--;
    this.admit();
  }

  private admit(): void {
    const { scenario, cluster } = this.world;
    const masterSlots = masterSlotsAt(scenario.onPremise, scenario.runtime.masterSlots);
    const slots = sum(cluster.slots, (gauge) => gauge.level);
    for (const line of this.lines.values()) {
      while (
        !line.waiting.empty() &&
        (line.running === 0 || (line.running + 1) * masterSlots <= line.share * slots)
      ) {
        line.running++;
        line.waiting.pop()!();
      }
    }
  }
}
