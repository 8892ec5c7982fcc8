import type { Host } from './host.ts';

/** Puts a queue on a device, and returns the means to set its rate. */
export type Queueing = (host: Host, device: string) => (mbps: number) => void;

/** Two of the kernel's 64 KiB packets, which it would otherwise have to cut up. */
const BURST_BYTES = 140 * 1024;
const QUEUE_SECONDS = 0.05;

function queueBytes(mbps: number): number {
  return BURST_BYTES + Math.round(((mbps * 1e6) / 8) * QUEUE_SECONDS);
}

function trafficControl(host: Host, line: string): void {
  host.run('tc', ...line.split(' '));
}

/** First in, first out. When it is full, calls and acknowledgements wait behind the bulk, or are dropped. */
export const plainQueue: Queueing = (host, device) => (mbps) => {
  const bucket = `tbf rate ${mbps}mbit burst ${BURST_BYTES} limit ${queueBytes(mbps)}`;
  trafficControl(host, `qdisc replace dev ${device} root ${bucket}`);
};

/** Packets under 1 KiB go first, much as they would under fq_codel, which some kernels lack. */
export const smallPacketsFirst: Queueing = (host, device) => {
  trafficControl(host, `qdisc add dev ${device} root handle 1: htb default 20`);
  // Bytes 2 and 3 of an IP header hold the packet's length.
  trafficControl(
    host,
    `filter add dev ${device} parent 1: protocol ip u32 match u16 0 0xfc00 at 2 flowid 1:10`,
  );
  return (mbps) => {
    const limits = `ceil ${mbps}mbit burst ${BURST_BYTES} cburst ${BURST_BYTES} quantum 60000`;
    const setClass = (place: string, terms: string): void =>
      trafficControl(host, `class replace dev ${device} ${place} htb ${terms} ${limits}`);
    setClass('parent 1: classid 1:1', `rate ${mbps}mbit`);
    setClass('parent 1:1 classid 1:10', `prio 0 rate ${mbps / 10}mbit`);
    setClass('parent 1:1 classid 1:20', `prio 1 rate ${mbps / 50}mbit`);
    trafficControl(
      host,
      `qdisc replace dev ${device} parent 1:20 handle 20: bfifo limit ${queueBytes(mbps)}`,
    );
  };
};
