import { SITES, type Vm } from './cluster/vm.ts';
import type { Observer, TransferEvent } from './events.ts';
import type { Kernel } from './kernel.ts';
import type { Flow, Network, Throttle } from './network/network.ts';
import { type Cause, CAUSES, noBytes } from './result.ts';

/** Whoever a transfer is made for. */
export interface Consignor {
  readonly cause: Cause;
  readonly job: number | null;
  /** True while the transfer only finishes a record in the next block. */
  readonly boundary: boolean;
  arrived(): void;
  /** A VM on the path is gone, after so many bytes. */
  broken(sent: number): void;
}

/** Bytes sent from the first VM of the path to the last, through any between. It may be sent again once it ends. */
export class Transfer {
  flow: Flow | undefined = undefined;
  bytes = NaN;
  startSeconds = NaN;
  /** In the list of transfers under way, or -1. */
  place = -1;
  /** Where its cause stands in `CAUSES`. */
  readonly account: number;

  constructor(
    readonly consignor: Consignor,
    readonly path: Vm[],
  ) {
    this.account = CAUSES.indexOf(consignor.cause);
  }
}

/** Hadoop's transfers on the network, and the account of what crossed the link and why. */
export class Traffic {
  flows = 0;
  /** Of the transfers that have ended, by account and then by the site that sent them. */
  private readonly crossed = new Float64Array(CAUSES.length * SITES.length);
  private readonly underWay: Transfer[] = [];

  constructor(
    private readonly kernel: Kernel,
    private readonly network: Network<Transfer>,
    private readonly observe: Observer | undefined,
  ) {}

  start(consignor: Consignor, path: Vm[], bytes: number, throttle?: Throttle): Transfer {
    const transfer = new Transfer(consignor, path);
    this.send(transfer, bytes, throttle);
    return transfer;
  }

  send(transfer: Transfer, bytes: number, throttle?: Throttle): void {
    const { path } = transfer;
    transfer.bytes = bytes;
    transfer.startSeconds = this.kernel.now;
    transfer.place = this.underWay.push(transfer) - 1;
    this.flows += path.length - 1;
    transfer.flow =
      path.length === 2
        ? this.network.send(path[0].id, path[1].id, bytes, transfer, throttle)
        : this.network.relay(idsOf(path), bytes, transfer);
  }

  addThrottle(capacity: number): Throttle {
    return this.network.addThrottle(capacity);
  }

  sent(transfer: Transfer): number {
    return transfer.bytes - this.network.remaining(transfer.flow!);
  }

  /** The bytes that have crossed the link, by the site that sent them. */
  crossedSoFar(): Record<Cause, number>[] {
    const totals = this.crossed.slice();
    for (const transfer of this.underWay) addCrossings(totals, transfer, this.sent(transfer));
    return SITES.map((site) => {
      const bytes = noBytes();
      CAUSES.forEach((cause, account) => (bytes[cause] = totals[account * SITES.length + site]));
      return bytes;
    });
  }

  finish(transfer: Transfer): void {
    this.close(transfer, transfer.bytes, true);
    transfer.consignor.arrived();
  }

  cancel(transfer: Transfer): void {
    if (transfer.place < 0) return;
    this.close(transfer, Math.max(0, transfer.bytes - this.network.cancel(transfer.flow!)), false);
  }

  breakAt(vm: Vm): void {
    for (const transfer of this.underWay.filter(({ path }) => path.includes(vm))) {
      if (transfer.place < 0) continue;
      const sent = this.sent(transfer);
      this.cancel(transfer);
      transfer.consignor.broken(sent);
    }
  }

  cancelAll(): void {
    while (this.underWay.length > 0) this.cancel(this.underWay[0]);
  }

  private close(transfer: Transfer, bytes: number, complete: boolean): void {
    const last = this.underWay.pop()!;
    if (last !== transfer) this.underWay[(last.place = transfer.place)] = last;
    transfer.place = -1;

    addCrossings(this.crossed, transfer, bytes);
    this.observe?.(this.describe(transfer, bytes, complete));
  }

  private describe(
    { path, consignor, startSeconds }: Transfer,
    bytes: number,
    complete: boolean,
  ): TransferEvent {
    return {
      type: 'transfer',
      cause: consignor.cause,
      job: consignor.job,
      path: idsOf(path),
      bytes,
      complete,
      boundary: consignor.boundary,
      startSeconds,
      endSeconds: this.kernel.now,
    };
  }
}

function addCrossings(totals: Float64Array, { path, account }: Transfer, bytes: number): void {
  for (let hop = 1; hop < path.length; hop++) {
    const { site } = path[hop - 1];
    if (site !== path[hop].site) totals[account * SITES.length + site] += bytes;
  }
}

export function idsOf(vms: readonly Vm[]): number[] {
  return vms.map((vm) => vm.id);
}
