import { InputError } from '../../model/errors.ts';
import { MAX_RECORD_BYTES, RECORD_TOO_LONG } from '../chunks.ts';
import type { Fields } from './values.ts';

const [NEWLINE, SPACE, QUOTE, COMMA, BACKSLASH] = Buffer.from('\n ",\\');
const [OPEN_ARRAY, CLOSE_ARRAY, OPEN_OBJECT, CLOSE_OBJECT] = Buffer.from('[]{}');
/** 1 for each byte that can matter to where a record ends, or to its line. */
const IS_MARK = new Uint8Array(256);
for (const byte of Buffer.from('\n"\\[]{}')) IS_MARK[byte] = 1;
/** Inside an outer object and one of its arrays. */
const ITEM_DEPTH = 2;

export interface OuterObject<Item> {
  line: number;
  /** The object, with each item of its arrays replaced by an index into `items`. */
  shell: Fields;
  items: Item[];
}

/**
 * Splits a stream of JSON objects, in an array or one after another, without ever holding a whole one.
 * The objects inside an outer object's arrays (a job's tasks) are parsed one at a time and condensed at once.
 *
 * This only finds boundaries and leaves the parsing to JSON.parse. On an 11 MB trace, stream-json took
 * over twice as long just to tokenise as this takes to deliver the jobs.
 */
export class JsonObjects<Item> {
  private depth = 0;
  private inString = false;
  private escaped = false;
  private inArray = false;
  private line = 1;
  private shell = new PendingText(1);
  private item: PendingText | undefined;
  private items: Item[] = [];

  constructor(
    private readonly file: string,
    private readonly condense: (item: Fields, line: number) => Item,
  ) {}

  /** The outer objects that this chunk completes. */
  *write(chunk: Buffer): Generator<OuterObject<Item>> {
    let from = 0;
    for (let at = this.nextBracket(chunk, 0); at < chunk.length; at = this.nextBracket(chunk, at + 1)) {
      const byte = chunk[at];
      if (this.depth === 0) {
        if (byte !== OPEN_OBJECT) continue;
        this.shell = new PendingText(this.line);
        from = at;
      }
      if (byte === OPEN_OBJECT || byte === OPEN_ARRAY) {
        if (this.depth === 1) this.inArray = byte === OPEN_ARRAY;
        if (this.depth++ !== ITEM_DEPTH || !this.inArray || byte !== OPEN_OBJECT) continue;
        this.append(this.shell, `${chunk.toString('latin1', from, at).trimEnd()} ${this.items.length} `);
        this.item = new PendingText(this.line);
        from = at;
      } else if (--this.depth === ITEM_DEPTH && this.item) {
        this.items.push(this.condense(this.parse(this.item, chunk, from, at + 1), this.item.line));
        this.item = undefined;
        from = at + 1;
      } else if (this.depth === 0) {
        yield {
          line: this.shell.line,
          shell: this.parse(this.shell, chunk, from, at + 1),
          items: this.items,
        };
        this.items = [];
      }
    }
    if (this.depth > 0) this.append(this.item ?? this.shell, chunk.toString('latin1', from));
  }

  end(): void {
    if (this.depth > 0) this.fail(this.line, `cut off in the record that starts on line ${this.shell.line}`);
  }

  /** The index of the next bracket or brace outside a string, or the chunk's length. */
  private nextBracket(chunk: Buffer, from: number): number {
    const { length } = chunk;
    const inRecord = this.depth > 0;
    let { inString } = this;
    let at = this.escaped ? from + 1 : from;
    for (; at < length; at++) {
      const byte = chunk[at];
      if (inRecord && IS_MARK[byte] === 0) continue;
      if (inString) {
        if (byte === QUOTE) inString = false;
        else if (byte === BACKSLASH) at++;
      } else if (byte <= SPACE) {
        if (byte === NEWLINE) this.line++;
      } else if (
        byte === OPEN_OBJECT ||
        byte === CLOSE_OBJECT ||
        byte === OPEN_ARRAY ||
        byte === CLOSE_ARRAY
      ) {
        break;
      } else if (!inRecord && byte !== COMMA) {
        this.fail(this.line, 'expected a JSON object');
      } else if (byte === QUOTE) {
        inString = true;
      }
    }
    this.inString = inString;
    this.escaped = at > length;
    return Math.min(at, length);
  }

  private append(pending: PendingText, bytes: string): void {
    pending.bytes += bytes;
    if (pending.bytes.length > MAX_RECORD_BYTES) this.fail(pending.line, RECORD_TOO_LONG);
  }

  private parse(pending: PendingText, chunk: Buffer, from: number, to: number): Fields {
    const tail = chunk.subarray(from, to);
    const whole = pending.bytes ? Buffer.concat([Buffer.from(pending.bytes, 'latin1'), tail]) : tail;
    try {
      return JSON.parse(whole.toString());
    } catch {
      // The parser's own message quotes the text, which may be a password in the job's configuration.
      return this.fail(pending.line, 'the record that starts here is not valid JSON');
    }
  }

  private fail(line: number, cause: string): never {
    throw new InputError(`${this.file}, line ${line}: ${cause}`);
  }
}

/** A record's bytes so far, one to a character, since a chunk may end in the middle of a UTF-8 sequence. */
class PendingText {
  bytes = '';
  constructor(readonly line: number) {}
}
