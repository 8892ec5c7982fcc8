import type { Scenario } from '../../model/scenario/schema.ts';
import type { JobEvent, Observer } from '../../sim/events.ts';
import type { RunResult } from '../../sim/result.ts';
import { streamFileAtomic } from '../write-file.ts';
import { ACTIVITY_NAMES, type Attempt, attemptName, stepsOf } from './timeline/attempt.ts';
import { DIRECTION_NAMES, DIRECTIONS, LinkLog } from './timeline/link-log.ts';
import { sitesOf, Slots } from './timeline/slots.ts';
import { holds, type VmGroup } from './timeline/vm-group.ts';
import { binSecondsFor } from './timeline/step-series.ts';

/** The process of the jobs and the link. Each VM's comes after it. Viewers take 0 for the idle process. */
const RUN_PID = 1;

/** Streams a run as Trace Event JSON, for Perfetto: a process for each VM, and a thread for each slot. */
export function writePerfetto(
  file: string,
  scenario: Scenario,
  run: (observer: Observer) => RunResult,
): RunResult {
  return streamFileAtomic(file, (write) => {
    write('{"traceEvents":[');
    let count = 0;
    const tracks = new Tracks(sitesOf(scenario), (event) =>
      write(`${count++ > 0 ? ',' : ''}\n${JSON.stringify(event)}`),
    );
    const slots = new Slots(scenario);
    const link = new LinkLog();
    tracks.name('process_name', scenario.name, RUN_PID);
    const result = run((event) => {
      if (event.type === 'link' || event.type === 'traffic') link.add(event);
      if (event.type === 'job') tracks.job(event);
      if (event.type === 'job' || event.type === 'task') slots.place(event).forEach(tracks.attempt, tracks);
    });
    tracks.counters(link, result.makespanSeconds);
    write('\n]}\n');
    return result;
  });
}

class Tracks {
  /** By VM and slot. Perfetto wants a thread's id to be unique across processes. */
  private readonly threadIds: number[][] = [];
  private lastThreadId: number;

  constructor(
    private readonly sites: VmGroup[],
    private readonly emit: (event: object) => void,
  ) {
    this.lastThreadId = RUN_PID + sites.at(-1)!.first + sites.at(-1)!.vms;
  }

  name(what: 'process_name' | 'thread_name', name: string, pid: number, tid = pid): void {
    this.emit({ ph: 'M', name: what, pid, tid, args: { name } });
  }

  job({ job, name, iteration, startSeconds, seconds, maps, reducers }: JobEvent): void {
    if (job === 0) this.name('thread_name', 'Jobs', RUN_PID);
    const track = { pid: RUN_PID, tid: RUN_PID, cat: 'job' };
    this.slice(track, name, startSeconds, startSeconds + seconds, { job, iteration, maps, reducers });
  }

  attempt(attempt: Attempt): void {
    const { vm, slot, kind, times, ...args } = attempt;
    const track = { ...this.threadOf(vm, slot), cat: kind };
    this.slice(track, attemptName(attempt), times[0], times.at(-1)!, args);
    if (kind === 'master') return;
    for (const { activity, start, end } of stepsOf(attempt))
      this.slice(track, ACTIVITY_NAMES[activity], start, end);
  }

  counters(link: LinkLog, seconds: number): void {
    const [rates, binSeconds] = [link.means(seconds), binSecondsFor(seconds)];
    for (const direction of DIRECTIONS) {
      for (const [series, means] of Object.entries(rates[direction])) {
        const name = `${DIRECTION_NAMES[direction]}: ${series}`;
        means.forEach((mean, bin) => {
          if (mean === means[bin - 1]) return;
          const ts = microseconds(bin * binSeconds);
          this.emit({ ph: 'C', name, pid: RUN_PID, ts, args: { Mbps: (mean * 8) / 1e6 } });
        });
      }
    }
  }

  /** Both ends are rounded, not the length, so that a step never sticks out of its attempt. */
  private slice(track: object, name: string, start: number, end: number, args?: object): void {
    const ts = microseconds(start);
    this.emit({ ph: 'X', name, ...track, ts, dur: microseconds(end) - ts, args });
  }

  private threadOf(vm: number, slot: number): { pid: number; tid: number } {
    const pid = RUN_PID + 1 + vm;
    if (!this.threadIds[vm]) {
      this.threadIds[vm] = [];
      this.name('process_name', `${this.sites.find((site) => holds(site, vm))!.site} VM ${vm}`, pid);
    }
    const threads = this.threadIds[vm];
    if (!threads[slot]) this.name('thread_name', `Slot ${slot}`, pid, (threads[slot] = ++this.lastThreadId));
    return { pid, tid: threads[slot] };
  }
}

function microseconds(seconds: number): number {
  return Math.round(seconds * 1e6);
}
