import { Queue } from 'js-sdsl';
import { type Random, randomStream } from '../../model/random.ts';
import type { Vm } from '../cluster/vm.ts';
import type { Throttle } from '../network/network.ts';
import { Pulse } from '../pulse.ts';
import type { Substrate } from '../world.ts';
import type { Block } from './dataset.ts';

export interface Order {
  cause: 'migration' | 'repair';
  target: Vm;
}

export interface ReplicationPlan {
  /** The copy that the block needs next. It is parked if it needs one that no VM can take. */
  nextOrder(block: Block): Order | 'settled' | 'parked';
  copied(block: Block, order: Order): void;
}

interface Sender {
  readonly vm: Vm;
  /** A block waits at each of its holders, and the first with a free stream takes it. */
  readonly backlog: Queue<Block>;
  readonly heartbeat: Pulse;
  streams: number;
}

/**
 * Copies blocks in the background at the NameNode's pace. A DataNode starts copies only at its heartbeat, up
 * to its limit of streams, and all of them together start only so many in a round.
 */
export class Replicator {
  private readonly senders = new Map<Vm, Sender>();
  private readonly parked = new Set<Block>();
  private readonly throttle: Throttle | undefined;
  private readonly phases: Random;
  private round = { index: -1, ordersLeft: 0 };

  constructor(
    private readonly world: Substrate,
    private readonly plan: ReplicationPlan,
  ) {
    const { hdfs, seed } = world.scenario;
    if (hdfs.migrationBandwidth !== undefined)
      this.throttle = world.traffic.addThrottle(hdfs.migrationBandwidth);
    this.phases = randomStream(seed, 'hdfs', 'heartbeats');
  }

  request(block: Block): void {
    if (block.replication === 'copying') return;
    block.replication = 'queued';
    for (const vm of block.replicas) {
      const sender = this.senderOn(vm);
      sender.backlog.push(block);
      sender.heartbeat.request();
    }
  }

  retryParked(): void {
    for (const block of this.parked) this.request(block);
    this.parked.clear();
  }

  private senderOn(vm: Vm): Sender {
    const known = this.senders.get(vm);
    if (known) return known;
    const { kernel, scenario } = this.world;
    const interval = scenario.runtime.replicationInterval;
    // The first order waits half a round for the NameNode, then half a heartbeat for delivery, on average.
    const origin = kernel.now + (this.phases() - 0.5) * interval;
    const heartbeat = new Pulse(kernel, origin, interval, () => this.dispatch(sender));
    const sender: Sender = { vm, backlog: new Queue(), heartbeat, streams: 0 };
    this.senders.set(vm, sender);
    return sender;
  }

  private dispatch(sender: Sender): void {
    const { vm, backlog } = sender;
    while (!backlog.empty() && sender.streams < this.world.scenario.runtime.replicationStreams) {
      if (this.ordersLeft() === 0) return sender.heartbeat.request();
      const block = backlog.pop()!;
      if (block.replication !== 'queued' || !block.replicas.includes(vm)) continue;
      const order = this.plan.nextOrder(block);
      block.replication = 'settled';
      if (order === 'parked') this.parked.add(block);
      else if (order !== 'settled') this.copy(sender, block, order);
    }
  }

  private ordersLeft(): number {
    const { kernel, cluster, scenario } = this.world;
    const { replicationInterval, replicationWork } = scenario.runtime;
    if (replicationInterval === 0) return Infinity;
    const index = Math.floor(kernel.now / replicationInterval);
    if (index !== this.round.index)
      this.round = { index, ordersLeft: replicationWork * Math.max(1, cluster.size) };
    return this.round.ordersLeft;
  }

  private copy(sender: Sender, block: Block, order: Order): void {
    block.replication = 'copying';
    sender.streams++;
    this.round.ordersLeft--;
    const end = (arrived: boolean): void => {
      sender.streams--;
      sender.heartbeat.request();
      block.replication = 'settled';
      if (arrived) this.plan.copied(block, order);
      // It may need yet another copy.
      this.request(block);
    };
    this.world.traffic.start(
      { cause: order.cause, job: null, boundary: false, arrived: () => end(true), broken: () => end(false) },
      [sender.vm, order.target],
      block.bytes,
      order.cause === 'migration' ? this.throttle : undefined,
    );
  }
}
