import type { Host } from './host.ts';
import type { Machine, Site } from './layout.ts';
import { plainQueue, type Queueing } from './queues.ts';

/** Of a full Ethernet frame: 14 for Ethernet, 20 for IP and 32 for TCP with timestamps. */
const HEADER_BYTES = 66;
const FRAME_BYTES = 1514;

/** What is left for data of a shaped rate, which counts headers too. */
export function goodputMbps(shapedMbps: number): number {
  return shapedMbps * (1 - HEADER_BYTES / FRAME_BYTES);
}

/** Bytes of TCP payload that have crossed the link. Up is towards the cloud. */
export interface LinkBytes {
  up: number;
  down: number;
}

/** Two bridges, one a site, joined by a shaped veth pair. Nothing leads out of it. */
export class Network {
  private readonly hub: Host;
  private readonly linkEnds: ((mbps: number) => void)[];

  constructor(hub: Host, queueing: Queueing, linkMbps: number) {
    this.hub = hub;
    hub.run('ip', 'link', 'add', 'name', 'link-on', 'type', 'veth', 'peer', 'name', 'link-off');
    for (const site of ['on', 'off'] as const) {
      hub.run('ip', 'link', 'add', 'name', `site-${site}`, 'up', 'type', 'bridge');
      this.plugIn(`link-${site}`, site);
    }
    this.linkEnds = [queueing(hub, 'link-on'), queueing(hub, 'link-off')];
    this.shapeLink(linkMbps);
  }

  connect(host: Host, { name, address, site }: Machine, nicMbps: number): void {
    this.hub.addCable(name, host);
    this.plugIn(name, site);
    host.run('ip', 'address', 'add', `${address}/16`, 'dev', 'eth0');
    host.run('ip', 'link', 'set', 'eth0', 'up');
    plainQueue(host, 'eth0')(nicMbps);
    plainQueue(this.hub, name)(nicMbps);
  }

  shapeLink(mbps: number): void {
    for (const setRate of this.linkEnds) setRate(mbps);
  }

  linkBytes(): LinkBytes {
    return { up: this.payloadSent('link-on'), down: this.payloadSent('link-off') };
  }

  private plugIn(device: string, site: Site): void {
    this.hub.run('ip', 'link', 'set', 'dev', device, 'master', `site-${site}`, 'up');
  }

  private payloadSent(device: string): number {
    const [queue] = JSON.parse(this.hub.run('tc', '-s', '-j', 'qdisc', 'show', 'dev', device, 'root'));
    return queue.bytes - queue.packets * HEADER_BYTES;
  }
}
