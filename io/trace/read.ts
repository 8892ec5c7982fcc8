import ndjson from 'ndjson';
import type * as z from 'zod';
import { InputError } from '../../model/errors.ts';
import { valueAt } from '../../model/scenario/overrides.ts';
import { ScenarioError } from '../../model/scenario/problems.ts';
import { resolveScenario } from '../../model/scenario/resolve.ts';
import type { Scenario } from '../../model/scenario/schema.ts';
import type { RunEvent } from '../../sim/events.ts';
import type { JobResult, RunResult } from '../../sim/result.ts';
import { peek, readChunks } from '../chunks.ts';
import { TRACE_FORMAT, TRACE_FORMAT_VERSION } from './format.ts';
import { closingLine, event, header, jobResult } from './records.ts';

export interface Trace {
  /** Of the burstsim that wrote it. */
  version: string;
  scenario: Scenario;
  /** Can be read once. Throws an InputError at a damaged line, or at the end of a trace that is cut off. */
  events: AsyncIterable<RunEvent>;
  /** Known once `events` has been read to its end. */
  result(): RunResult;
}

interface Line {
  /** `file:line` */
  place: () => string;
  value: unknown;
}

const LONGEST_LINE = 32 * 2 ** 20;
const HEAD_BYTES = 256;
const CUT_OFF = 'the trace is cut off: it lacks its closing result line. Run it again with --trace';

/** Streams a file that `writeTrace` wrote, gzipped since or not. */
export async function openTrace(file: string): Promise<Trace> {
  const lines = readLines(file);
  const first: Line = (await lines.next()).value;
  let result: RunResult | undefined;

  async function* events(): AsyncGenerator<RunEvent> {
    const jobs: JobResult[] = [];
    let [count, last] = [0, first];
    for await (const line of lines) {
      last = line;
      if (result) throw new InputError(`${line.place()}: follows the result line, which ends a trace`);
      if (valueAt(line.value, ['type']) === 'result') {
        const { events: written, ...rest } = checked(closingLine, line);
        if (written !== count)
          throw new InputError(`${line.place()}: the run had ${written} events, but the file has ${count}`);
        result = { ...rest, jobs };
        continue;
      }
      const next = checked(event, line);
      if (next.type === 'job') jobs.push(jobResult.parse(next));
      count++;
      yield next;
    }
    if (!result) throw new InputError(`${last.place()}: ${CUT_OFF}`);
  }

  try {
    return {
      ...readHeader(first),
      events: events(),
      result() {
        if (!result) throw new Error("A trace's result is known only after its last event");
        return result;
      },
    };
  } catch (error) {
    await lines.return(undefined);
    throw error;
  }
}

function readHeader(line: Line): Pick<Trace, 'version' | 'scenario'> {
  const { formatVersion, version, scenario } = checked(header, line);
  if (formatVersion !== TRACE_FORMAT_VERSION) {
    const readable = `this burstsim reads format ${TRACE_FORMAT_VERSION}`;
    throw new InputError(
      `${line.place()}: has trace format ${formatVersion}, from burstsim ${version}; ${readable}`,
    );
  }
  try {
    return { version, scenario: resolveScenario(scenario) };
  } catch (error) {
    if (!(error instanceof ScenarioError)) throw error;
    throw new ScenarioError(error.problems.map((problem) => ({ ...problem, place: line.place() })));
  }
}

function checked<Value>(schema: z.ZodType<Value>, { value, place }: Line): Value {
  const { data, error } = schema.safeParse(value);
  if (!error) return data;
  const [{ path, message }] = error.issues;
  throw new InputError(`${place()}: is damaged: ${[...path, message].join(': ')}`);
}

/** Yields at least one line. The parser is driven by hand, so that its errors keep their line numbers. */
async function* readLines(file: string): AsyncGenerator<Line> {
  const { head, chunks } = await peek(readChunks(file), HEAD_BYTES);
  const parser = ndjson.parse({ maxLength: LONGEST_LINE } as object);
  let count = 0;
  let brokenLine = Infinity;
  parser.on('error', () => (brokenLine = Math.min(brokenLine, count + parser.readableLength + 1)));

  function* parse(chunk: Buffer | string, fault: string): Generator<Line> {
    parser.write(chunk);
    while (count + 1 < brokenLine && parser.readableLength > 0) {
      const number = ++count;
      yield { place: () => `${file}:${number}`, value: parser.read() };
    }
    if (brokenLine < Infinity) throw new InputError(`${file}:${brokenLine}: ${fault}`);
  }

  const foreign = new InputError(`${file}: is not a burstsim trace: make one with burstsim run --trace`);
  for await (const chunk of chunks) {
    if (!head.subarray(0, HEAD_BYTES).includes(`"${TRACE_FORMAT}"`)) throw foreign;
    yield* parse(chunk, 'is damaged: it is not a line of JSON');
  }
  yield* parse('\n', CUT_OFF);
  if (count === 0) throw foreign;
}
