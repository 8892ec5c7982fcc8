import { bisectRight, group, max, mean, median, min } from 'd3-array';
import { secondsBetween } from './observed-job.ts';

/** The time for which an attempt held a slot. */
export interface Span {
  host: string | number;
  startMs: number;
  finishMs: number;
}

/** When a job and its tasks ran. An observed job and a simulated one are measured through this alike. */
export interface Timeline {
  submitMs: number;
  launchMs: number;
  finishMs: number;
  maps: Span[];
  reduces: Span[];
}

/** A finish can be stamped a little after the start of the task that took its slot. */
const STAMP_SLACK_MS = 250;

/** The most attempts that each host ran at once. */
export function peakPerHost(spans: readonly Span[]): Map<Span['host'], number> {
  return new Map(hostTimes(spans).map(({ host, peak }) => [host, peak]));
}

/** The median time for which a slot stood empty between two tasks; undefined if no slot was used twice. */
export function slotGapSeconds(pools: readonly (readonly Span[])[]): number | undefined {
  const gaps = pools
    .flatMap(hostTimes)
    .flatMap(({ starts, finishes, peak }) =>
      Array.from(starts.subarray(peak), (start, earlier) => secondsBetween(finishes[earlier], start)),
    );
  return median(gaps, (gap) => Math.max(0, gap));
}

/** The mean time from a job's launch to the start of a map that did not have to wait for a slot. */
export function firstWaveSeconds({ launchMs, maps, reduces }: Timeline, slots: number): number | undefined {
  const starts = inOrder(maps.length > 0 ? maps : reduces, 'startMs');
  return mean(starts.subarray(0, slots), (start) => secondsBetween(launchMs, start));
}

/** Tasks that start on one host within this time came with one heartbeat. */
const BURST_MS = 150;

/** The most maps that one host was given at once, and in all, before any map had ended. */
export function openingGrants({ maps }: Timeline): { atOnce: number; inAll: number } {
  const firstFinish = min(maps, (map) => map.finishMs)!;
  const hosts = hostTimes(maps.filter((map) => map.startMs < firstFinish));
  const bursts = hosts.flatMap(({ starts }) =>
    Array.from(starts, (start, index) => bisectRight(starts, start + BURST_MS) - index),
  );
  return { atOnce: max(bursts) ?? 0, inAll: max(hosts, ({ starts }) => starts.length) ?? 0 };
}

export function inOrder(spans: readonly Span[], instant: 'startMs' | 'finishMs'): Float64Array {
  return new Float64Array(spans.map((span) => span[instant])).sort();
}

function hostTimes(spans: readonly Span[]) {
  const timed = spans.filter((span) => span.finishMs >= span.startMs);
  return Array.from(
    group(timed, (span) => span.host),
    ([host, own]) => {
      const starts = inOrder(own, 'startMs');
      const finishes = inOrder(own, 'finishMs');
      let [peak, finished] = [1, 0];
      for (let earlier = 0; earlier < starts.length; earlier++) {
        while (finishes[finished] <= starts[earlier] + STAMP_SLACK_MS) finished++;
        peak = Math.max(peak, earlier + 1 - finished);
      }
      return { host, starts, finishes, peak };
    },
  );
}
