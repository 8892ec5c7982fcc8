import type { Scenario } from '../../model/scenario/schema.ts';
import type { Application } from './application.ts';

/** Who is offered a slot first. Both lists are in order of submission, and sorting keeps that for ties. */
export type JobOrder = (bidders: Application[], all: readonly Application[]) => Application[];

type Settings = Scenario['scheduler'];

export const JOB_ORDERS: Record<Settings['jobs'], (queueWeights: Settings['queues']) => JobOrder> = {
  fifo: () => (bidders) => bidders,

  fair: () => (bidders) => bidders.sort((a, b) => a.heldSlots - b.heldSlots),

  /** The queue that uses least of its share; first in, first out within it. */
  capacity: (weights) => (bidders, all) => {
    if (bidders.every(({ queue }) => queue === bidders[0].queue)) return bidders;
    const use = new Map<string, number>();
    for (const { queue, heldSlots } of all) {
      use.set(queue, (use.get(queue) ?? 0) + heldSlots / (weights?.[queue] ?? 1));
    }
    return bidders.sort((a, b) => use.get(a.queue)! - use.get(b.queue)!);
  },
};
