import { readdir, stat } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { InputError } from '../../model/errors.ts';
import type { ObservedJob } from '../../model/history/observed-job.ts';
import { type Chunks, peek, readChunks } from '../chunks.ts';
import { unreadable } from '../file-error.ts';
import { JHIST_HEADER, readJhist } from './jhist.ts';
import { readRumen } from './rumen.ts';
import { readSettings } from './settings.ts';

const FORMATS =
  'burstsim reads .jhist files (Avro-Json or Avro-Binary) with their _conf.xml, and Rumen JSON traces, gzipped or not';
const SNIFF_BYTES = 1024;
const BYTE_ORDER_MARK = Buffer.from('\ufeff');
const CONF_NAME = /^(.+)_conf\.xml(\.gz)?$/;
/** What Hadoop and its copying tools leave beside histories. */
const SIDE_FILE = /\.(summary|crc)$/;

/** Thrown for a file that is no history at all, as opposed to a damaged one. */
export class UnknownFormatError extends InputError {}

/**
 * The jobs in some files and folders, one at a time, each with the settings of its _conf.xml.
 *
 * A file that was named must be readable. One that was merely found in a folder is passed over, and
 * `onSkipped` is told why, so that one stray file does not cost the user a year of histories.
 */
export async function* readHistories(
  paths: readonly string[],
  onSkipped: (file: string, reason: InputError) => void = () => {},
): AsyncGenerator<ObservedJob> {
  const files = await listFiles(paths);
  const confs = new Map(files.map(({ file }) => [CONF_NAME.exec(basename(file))?.[1], file]));
  let jobs = 0;
  let damage: InputError | undefined;
  for (const { file, named } of files) {
    if (CONF_NAME.test(basename(file)) || SIDE_FILE.test(file)) continue;
    try {
      for await (const job of readFile(file, confs)) {
        jobs++;
        yield job;
      }
    } catch (error) {
      if (named || !(error instanceof InputError)) throw error;
      if (!(error instanceof UnknownFormatError)) damage ??= error;
      onSkipped(file, error);
    }
  }
  if (jobs === 0) throw damage ?? new UnknownFormatError(`${paths.join(', ')}: no jobs found; ${FORMATS}`);
}

async function* readFile(file: string, confs: Map<unknown, string>): AsyncGenerator<ObservedJob> {
  const { head, chunks } = await peek(withoutByteOrderMark(readChunks(file)), SNIFF_BYTES);
  const start = head.toString('latin1', 0, SNIFF_BYTES);
  if (JHIST_HEADER.test(start)) {
    const job = await readJhist(file, chunks);
    const conf = (await confBeside(file, job.id)) ?? confs.get(job.id);
    yield conf ? { ...job, settings: await readSettings(conf) } : job;
    return;
  }
  let found = false;
  if (/^\s*(\[\s*)?\{/.test(start)) {
    for await (const job of readRumen(file, chunks)) {
      found = true;
      yield job;
    }
  } else {
    for await (const _ of chunks) break; // Leaving the loop closes the file.
  }
  if (!found) throw new UnknownFormatError(`${file}, line 1: not the start of a job history; ${FORMATS}`);
}

async function* withoutByteOrderMark(source: Chunks): AsyncGenerator<Buffer> {
  let first = true;
  for await (const chunk of source) {
    const marked = first && chunk.subarray(0, BYTE_ORDER_MARK.length).equals(BYTE_ORDER_MARK);
    yield marked ? chunk.subarray(BYTE_ORDER_MARK.length) : chunk;
    first = false;
  }
}

async function confBeside(history: string, jobId: string): Promise<string | undefined> {
  for (const suffix of ['_conf.xml', '_conf.xml.gz']) {
    const conf = join(dirname(history), basename(jobId) + suffix);
    if (await isFile(conf)) return conf;
  }
  return undefined;
}

/** Each file once: those named in the order given, and a folder's in the order of their paths. */
async function listFiles(paths: readonly string[]): Promise<{ file: string; named: boolean }[]> {
  const files = new Map<string, { file: string; named: boolean }>();
  for (const path of paths) {
    try {
      const named = !(await stat(path)).isDirectory();
      for (const file of named ? [path] : await filesUnder(path)) files.set(resolve(file), { file, named });
    } catch (error) {
      throw unreadable(path, error);
    }
  }
  return [...files.values()];
}

/** Links to files are followed, but not links to folders, which can form a loop. */
async function filesUnder(folder: string): Promise<string[]> {
  const files: string[][] = [];
  for (const entry of await readdir(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    if (entry.name.startsWith('.')) continue;
    if (entry.isDirectory()) files.push(await filesUnder(path));
    else if (await isFile(path)) files.push([path]);
  }
  return files.flat().sort();
}

function isFile(path: string): Promise<boolean> {
  return stat(path).then(
    (entry) => entry.isFile(),
    () => false,
  );
}
