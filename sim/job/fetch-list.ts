import { type Random, randomIndex } from '../../model/random.ts';
import type { MapOutputs, Output, Source } from './map-outputs.ts';

/**
 * How far one reducer has got with each source of map outputs. Every reducer learns of every map, so that
 * step reads just one byte: a count for each source would not fit in the cache on 1,000 VMs.
 */
export class FetchList {
  /** Outputs that it has learnt of: the first so many in the job's log. */
  known = 0;
  readyCount = 0;
  /** The sources with known outputs to fetch and no copier. */
  private ready = new Int32Array(16);
  /** By source: outputs that have arrived, and whether it is ready or has a copier. */
  private fetched = new Int32Array(16);
  private listed = new Uint8Array(16);

  constructor(private readonly outputs: MapOutputs) {}

  learnUpTo(time: number): void {
    const { sources, sourceLog, anyLost } = this.outputs;
    const end = this.outputs.countAt(time);
    if (sources.length > this.listed.length) this.grow(2 * sources.length);
    const { ready, listed } = this;
    for (; this.known < end; this.known++) {
      const source = sourceLog[this.known];
      if (listed[source] === 1 || (anyLost && this.has(sources[source].replaces))) continue;
      listed[source] = 1;
      ready[this.readyCount++] = source;
    }
  }

  /** Takes a ready source at random. It is not ready again until its batch is received. */
  claim(random: Random): Source {
    const { ready } = this;
    const pick = randomIndex(random, this.readyCount);
    const source = ready[pick];
    ready[pick] = ready[--this.readyCount];
    return this.outputs.sources[source];
  }

  /** The position of the source's first output that has not arrived. */
  batchStart(source: Source): number {
    return this.fetched[source.index];
  }

  batchEnd(source: Source, mostOutputs: number): number {
    let end = Math.min(this.batchStart(source) + mostOutputs, source.logPlaces.length);
    while (!this.knows(source, end - 1)) end--;
    return end;
  }

  receive(source: Source, end: number): void {
    this.fetched[source.index] = end;
    if (this.knows(source, end)) this.ready[this.readyCount++] = source.index;
    else this.listed[source.index] = 0;
  }

  private knows({ logPlaces }: Source, position: number): boolean {
    return position < logPlaces.length && logPlaces[position] < this.known;
  }

  private has(output: Output | undefined): boolean {
    if (output === undefined) return false;
    return this.fetched[output.source.index] > output.position || this.has(output.source.replaces);
  }

  private grow(length: number): void {
    const { ready, fetched, listed } = this;
    (this.ready = new Int32Array(length)).set(ready);
    (this.fetched = new Int32Array(length)).set(fetched);
    (this.listed = new Uint8Array(length)).set(listed);
  }
}
