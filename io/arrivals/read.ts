import { stat } from 'node:fs/promises';
import { min } from 'd3-array';
import { InputError } from '../../model/errors.ts';
import { formatCount } from '../../model/format.ts';
import { LIMITS } from '../../model/scenario/limits.ts';
import type { Arrival } from '../../model/workload/arrival.ts';
import { type Chunks, peek, readChunks } from '../chunks.ts';
import { tooLarge, unreadable } from '../file-error.ts';
import { readHistories, UnknownFormatError } from '../history/read.ts';
import { arrivalOf } from './observed.ts';
import { readSls } from './sls.ts';
import { parseSwim } from './swim.ts';

const SNIFF_BYTES = 4096;
const SLS_KEY = /"(job\.(tasks|start\.ms)|am\.type)"\s*:/;
const SWIM_LIMIT_MIB = 128;

/** The jobs of a SWIM, SLS or Rumen trace, or of job histories, with times counted from the trace's start. */
export async function readArrivals(
  path: string,
  onSkipped: (reason: string) => void = () => {},
): Promise<Arrival[]> {
  const arrivals = await readObserved(path, onSkipped).catch(async (error: unknown) => {
    if (!(error instanceof UnknownFormatError)) throw error;
    const entry = await stat(path).catch((cause: unknown) => Promise.reject(unreadable(path, cause)));
    return entry.isDirectory() ? [] : readSynthetic(path);
  });
  if (arrivals.length > 0) return arrivals;
  throw new InputError(
    `${path}: no jobs found; replay reads SWIM tables, SLS and Rumen JSON traces and .jhist files, gzipped or not`,
  );
}

async function readObserved(path: string, onSkipped: (reason: string) => void): Promise<Arrival[]> {
  const arrivals: Arrival[] = [];
  for await (const job of readHistories([path], (_, reason) => onSkipped(reason.message))) {
    const arrival = arrivalOf(job);
    if (arrival) arrivals.push(arrival);
    else onSkipped(`${job.file}: job ${job.id} has no finished task to replay`);
  }
  const start = min(arrivals, (arrival) => arrival.submitSeconds)!;
  return arrivals.map((arrival) => ({ ...arrival, submitSeconds: arrival.submitSeconds - start }));
}

async function readSynthetic(file: string): Promise<Arrival[]> {
  const { head, chunks } = await peek(readChunks(file), SNIFF_BYTES);
  if (!SLS_KEY.test(head.toString('latin1', 0, SNIFF_BYTES)))
    return parseSwim(await textOf(file, chunks), file);
  const arrivals: Arrival[] = [];
  for await (const arrival of readSls(file, chunks)) {
    if (arrivals.push(arrival) <= LIMITS.jobRuns) continue;
    throw new InputError(
      `${arrival.place}: makes more than ${formatCount(LIMITS.jobRuns)} jobs, which is the limit`,
    );
  }
  return arrivals;
}

async function textOf(file: string, chunks: Chunks): Promise<string> {
  const parts: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of chunks) {
    parts.push(chunk);
    bytes += chunk.length;
    if (bytes > SWIM_LIMIT_MIB * 2 ** 20) throw tooLarge(file, SWIM_LIMIT_MIB);
  }
  return new TextDecoder().decode(Buffer.concat(parts));
}
