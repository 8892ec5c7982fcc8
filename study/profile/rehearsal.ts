import { RunError } from '../../model/errors.ts';
import type { Timeline } from '../../model/history/timeline.ts';
import type { Scenario } from '../../model/scenario/schema.ts';
import type { TaskEvent } from '../../sim/events.ts';
import { simulate } from '../../sim/simulate.ts';
import type { Transfers } from './tasks.ts';

/** A simulated job, as its history would have it, and what its tasks spent on the network. */
export interface RehearsedJob extends Timeline {
  transfers: Transfers;
}

/** Simulates the scenario to see what the simulator adds by itself, so that none of it is counted twice. */
export function rehearse(scenario: Scenario): RehearsedJob[] {
  const jobs: RehearsedJob[] = [];
  let tally = new Tally();
  const { failure } = simulate(scenario, (event) => {
    if (event.type === 'task' && event.outcome === 'succeeded') tally.add(event);
    if (event.type !== 'job') return;
    jobs.push({
      submitMs: (event.startSeconds + scenario.runtime.jobSubmit) * 1000,
      launchMs: event.launchSeconds * 1000,
      finishMs: event.finishSeconds * 1000,
      maps: tally.maps,
      reduces: tally.reduces,
      transfers: tally.means(),
    });
    tally = new Tally();
  });
  if (failure) throw new RunError(`the inferred scenario does not run: ${failure.message}`);
  return jobs;
}

class Tally {
  readonly maps: Timeline['maps'] = [];
  readonly reduces: Timeline['reduces'] = [];
  private readonly total: Transfers = { map: 0, shuffle: 0, write: 0 };
  private lastMapEnd = 0;

  add(task: TaskEvent): void {
    const end = task.endSeconds;
    const writeStart = task.writeStartSeconds ?? end;
    const readEnd = task.sortStartSeconds ?? task.computeStartSeconds ?? writeStart;
    const readStart = task.readStartSeconds ?? readEnd;
    const span = { host: task.vm, startMs: task.startSeconds! * 1000, finishMs: end * 1000 };
    if (task.kind === 'map') {
      this.maps.push(span);
      this.lastMapEnd = end;
      this.total.map += readEnd - readStart + (end - writeStart);
    } else {
      this.reduces.push(span);
      this.total.shuffle += readEnd - Math.max(readStart, this.lastMapEnd);
      this.total.write += end - writeStart;
    }
  }

  means(): Transfers {
    const { map, shuffle, write } = this.total;
    const reducers = Math.max(1, this.reduces.length);
    return { map: map / this.maps.length, shuffle: shuffle / reducers, write: write / reducers };
  }
}
