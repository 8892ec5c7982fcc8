import { VERSION } from '../../model/package.ts';
import { toDocument } from '../../model/scenario/resolve.ts';
import type { Scenario } from '../../model/scenario/schema.ts';
import type { Observer } from '../../sim/events.ts';
import type { RunResult } from '../../sim/result.ts';
import { streamFileAtomic } from '../write-file.ts';
import { TRACE_FORMAT, TRACE_FORMAT_VERSION } from './format.ts';

/**
 * Stores each event of `run` as it happens. A run never yields to the event loop, so a stream would queue
 * the whole trace in memory: the lines are written synchronously.
 */
export function writeTrace(
  file: string,
  scenario: Scenario,
  run: (observer: Observer) => RunResult,
): RunResult {
  return streamFileAtomic(file, (write) => {
    const writeLine = (record: object): void => write(`${JSON.stringify(record)}\n`);
    writeLine({
      type: 'header',
      format: TRACE_FORMAT,
      formatVersion: TRACE_FORMAT_VERSION,
      version: VERSION,
      scenario: toDocument(scenario),
    });
    let events = 0;
    const result = run((event) => {
      events++;
      writeLine(event);
    });
    // The jobs are among the events already, and a million of them would make one enormous line.
    writeLine({ type: 'result', events, ...result, jobs: undefined });
    return result;
  });
}
