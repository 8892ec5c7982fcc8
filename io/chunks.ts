import { createReadStream } from 'node:fs';
import { pipeline, Readable } from 'node:stream';
import { constants, createGunzip } from 'node:zlib';
import { unreadable } from './file-error.ts';

/** The longest line, event or task that a reader holds in memory. Real ones are a few kilobytes. */
export const MAX_RECORD_BYTES = 16 * 2 ** 20;
export const RECORD_TOO_LONG = `a record is longer than the limit of ${MAX_RECORD_BYTES / 2 ** 20} MiB`;

const CHUNK_BYTES = 2 ** 18;
const GZIP_MAGIC = Buffer.from([0x1f, 0x8b]);
/** Histories and traces shrink 10 to 100 times under gzip; only filler nears deflate's ceiling of 1,032. */
const MAX_EXPANSION = 400;

export type Chunks = AsyncIterable<Buffer>;

/** A file's content, unpacked if it is gzipped. A cut-off gzip file reads as cut-off content. */
export async function* readChunks(file: string): AsyncGenerator<Buffer> {
  try {
    const { head, chunks } = await peek(createReadStream(file, { highWaterMark: CHUNK_BYTES }), 2);
    yield* head.subarray(0, 2).equals(GZIP_MAGIC) ? gunzip(chunks) : chunks;
  } catch (error) {
    throw unreadable(file, error);
  }
}

/** At least the first `length` bytes, if there are so many, and the whole stream again from its start. */
export async function peek(source: Chunks, length: number): Promise<{ head: Buffer; chunks: Chunks }> {
  const rest = source[Symbol.asyncIterator]();
  let head = Buffer.alloc(0);
  while (head.length < length) {
    const next = await rest.next();
    if (next.done) break;
    head = Buffer.concat([head, next.value]);
  }
  async function* again() {
    try {
      yield head;
      yield* { [Symbol.asyncIterator]: () => rest };
    } finally {
      await rest.return?.();
    }
  }
  return { head, chunks: again() };
}

async function* gunzip(packed: Chunks): AsyncGenerator<Buffer> {
  const unpacker = createGunzip({ chunkSize: CHUNK_BYTES, finishFlush: constants.Z_SYNC_FLUSH });
  let unpackedBytes = 0;
  // A failure on either side destroys the unpacker, and so surfaces in this loop.
  for await (const chunk of pipeline(Readable.from(packed, { objectMode: false }), unpacker, () => {})) {
    unpackedBytes += chunk.length;
    if (unpackedBytes > CHUNK_BYTES + MAX_EXPANSION * unpacker.bytesWritten) {
      throw new Error(`it unpacks to over ${MAX_EXPANSION} times its size, which is the limit`);
    }
    yield chunk;
  }
}
