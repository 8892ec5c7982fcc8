import type { Type } from 'avsc';
import { InputError } from '../../model/errors.ts';
import type { ObservedJob } from '../../model/history/observed-job.ts';
import { type Chunks, MAX_RECORD_BYTES, RECORD_TOO_LONG } from '../chunks.ts';
import { MAX_ATTEMPTS, TOO_MANY_ATTEMPTS } from './fields.ts';
import { JobEvents } from './job-events.ts';

export const JHIST_HEADER = /^\s*Avro-(Json|Binary)[ \r]*\n/;

const NEWLINE = 0x0a;
/** These repeat their attempt's counters and are half of a history's bytes, so they go unparsed. */
const TASK_FINISHED = Buffer.from('{"type":"TASK_FINISHED"');

/** Reads a .jhist file: a line that names the encoding, a line of schema, then one job's events. */
export async function readJhist(file: string, chunks: Chunks): Promise<ObservedJob> {
  const reader = new JhistReader(file);
  for await (const chunk of chunks) await reader.write(chunk);
  return reader.end();
}

class JhistReader {
  private readonly events: JobEvents;
  private buffer: Buffer = Buffer.alloc(0);
  private unread: Buffer = Buffer.alloc(0);
  private encoding: string | undefined;
  private schemaSeen = false;
  private binaryType: Type | undefined;
  private line = 1;
  private binaryEvent = 1;

  constructor(private readonly file: string) {
    this.events = new JobEvents(file);
  }

  async write(chunk: Buffer): Promise<void> {
    const bytes = this.afterUnread(chunk);
    let start = 0;
    for (let end; !this.binaryType && (end = bytes.indexOf(NEWLINE, start)) >= 0; start = end + 1) {
      if (end > start && this.schemaSeen) this.readJsonEvent(bytes.subarray(start, end));
      else if (end > start) await this.readHeader(bytes.toString('utf8', start, end).trim());
      this.line++;
    }
    if (this.binaryType) start = this.readBinaryEvents(this.binaryType, bytes, start);
    this.unread = bytes.subarray(start);
    if (this.unread.length > MAX_RECORD_BYTES) this.fail(RECORD_TOO_LONG);
  }

  /** Bytes left over are an event that was being written when the file was cut off, or a last line. */
  end(): ObservedJob {
    if (!this.binaryType) this.events.add(parseJson(this.unread.toString()));
    return this.events.toJob() ?? this.fail('the history ends before it names its job');
  }

  /** Joins the two in one reused buffer: a new one for each chunk adds 20 MB to the peak. */
  private afterUnread(chunk: Buffer): Buffer {
    const length = this.unread.length + chunk.length;
    if (length > this.buffer.length) this.buffer = Buffer.alloc(2 * length);
    chunk.copy(this.buffer, this.unread.copy(this.buffer));
    return this.buffer.subarray(0, length);
  }

  private async readHeader(line: string): Promise<void> {
    if (line === '') return;
    if (this.encoding === undefined) {
      this.encoding = line;
      return;
    }
    this.schemaSeen = true;
    if (this.encoding === 'Avro-Json') return;
    const { eventType } = await import('./avro.ts');
    try {
      this.binaryType = eventType(line);
    } catch {
      this.fail('not a valid Avro schema');
    }
  }

  private readJsonEvent(bytes: Buffer): void {
    if (bytes.subarray(0, TASK_FINISHED.length).equals(TASK_FINISHED)) return;
    const line = bytes.toString();
    if (line.trim() !== '') this.add(parseJson(line) ?? this.fail('the event is not valid JSON'));
  }

  private readBinaryEvents(type: Type, bytes: Buffer, from: number): number {
    for (let start = from; ; this.binaryEvent++) {
      let decoded;
      try {
        decoded = type.decode(bytes, start);
      } catch {
        this.fail('the bytes do not match the schema on line 2');
      }
      if (decoded.offset <= start) return start;
      this.add(decoded.value);
      start = decoded.offset;
    }
  }

  private add(event: unknown): void {
    this.events.add(event);
    if (this.events.attemptCount > MAX_ATTEMPTS) this.fail(TOO_MANY_ATTEMPTS);
  }

  private fail(cause: string): never {
    const place = this.binaryType ? `binary event ${this.binaryEvent}` : `line ${this.line}`;
    throw new InputError(`${this.file}, ${place}: ${cause}`);
  }
}

function parseJson(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}
