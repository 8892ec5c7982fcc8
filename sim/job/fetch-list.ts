import { type Random, randomIndex } from '../../model/random.ts';
import type { MapOutputs, Output, Source } from './map-outputs.ts';

/**
 * How far one reducer has got with each source of map outputs. An output goes by its place in the job's log.
 * The list is kept small, since on 1,000 VMs the reducers' lists decide what fits in the processor's cache.
 */
export class FetchList {
  /** Outputs that it has learnt of: the first so many in the log. */
  known = 0;
  readyCount = 0;
  /** The first missing output of each source that has known outputs to fetch, and no copier. */
  private ready: Int32Array;
  /** The same, of each source that was found dead. */
  private readonly stranded: number[] = [];
  /** One bit for each source that is ready, has a copier or is stranded. */
  private listed: Int32Array;

  constructor(
    private readonly outputs: MapOutputs,
    expectedSources: number,
  ) {
    this.ready = new Int32Array(expectedSources);
    this.listed = new Int32Array(Math.ceil(expectedSources / 32));
  }

  learnUpTo(time: number): void {
    const { sources, sourceLog, anyLost } = this.outputs;
    const end = this.outputs.countAt(time);
    if (sources.length > this.ready.length) this.grow(2 * sources.length);
    for (; this.known < end; this.known++) {
      const source = sourceLog[this.known];
      if (this.isListed(source) || (anyLost && this.has(sources[source].replaces))) continue;
      this.listed[source >> 5] |= 1 << source;
      this.ready[this.readyCount++] = this.known;
    }
  }

  /** Takes a ready source at random, and gives its first missing output. The batch is then received or stranded. */
  claim(random: Random): number {
    const { ready } = this;
    const pick = randomIndex(random, this.readyCount);
    const place = ready[pick];
    ready[pick] = ready[--this.readyCount];
    return place;
  }

  batchEnd(source: Source, start: number, mostOutputs: number): number {
    let end = Math.min(start + mostOutputs, source.logPlaces.length);
    while (!this.knows(source, end - 1)) end--;
    return end;
  }

  receive(source: Source, end: number): void {
    if (this.knows(source, end)) this.ready[this.readyCount++] = source.logPlaces[end];
    else this.listed[source.index >> 5] &= ~(1 << source.index);
  }

  strand(source: Source, start: number): void {
    this.stranded.push(source.logPlaces[start]);
  }

  private isListed(source: number): boolean {
    return (this.listed[source >> 5] & (1 << source)) !== 0;
  }

  private knows({ logPlaces }: Source, position: number): boolean {
    return position < logPlaces.length && logPlaces[position] < this.known;
  }

  /** Whether a lost output had arrived. Its source is dead, so no copier is at work on it. */
  private has(output: Output | undefined): boolean {
    if (output === undefined) return false;
    const { index, logPlaces } = output.source;
    if (!this.isListed(index)) return true;
    const isOfSource = (place: number): boolean => this.outputs.sourceLog[place] === index;
    const firstMissing =
      this.stranded.find(isOfSource) ?? this.ready.subarray(0, this.readyCount).find(isOfSource)!;
    return logPlaces[output.position] < firstMissing;
  }

  private grow(sources: number): void {
    const { ready, listed } = this;
    (this.ready = new Int32Array(sources)).set(ready);
    (this.listed = new Int32Array(Math.ceil(sources / 32))).set(listed);
  }
}
