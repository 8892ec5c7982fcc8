import { max, mean, range, sum } from 'd3-array';
import { findLoop, type Loop } from '../../model/history/iterations.ts';
import { type Stage, STAGES } from '../../model/scenario/workload.ts';
import { writeQuantity } from '../../model/units.ts';
import { partsOf } from '../../model/workload/splits.ts';
import { assumed, type Found, inferred, rounded } from './findings.ts';
import type { Run } from './runs.ts';

/** One job of the scenario: the runs that it stands for, and how data flows through it. */
export interface Step {
  stage: Stage;
  position: number;
  runs: Run[];
  flow: { reads?: Found<'input' | 'previous'>; portion?: number };
  splitting: { tasks?: number; splitSize?: string };
  /** Whether the scenario's maps all read alike, whatever the observed ones did. */
  evenSplits: boolean;
  shuffle?: string;
  output?: string;
}

export interface DataFlow {
  input: Found<string>;
  fileSize?: Found<string>;
  iterations: Found<number>;
  steps: Step[];
}

/** Sizes within this share of each other are taken for the same data. */
const TOLERANCE = 0.05;
/** What a map's counter holds beyond its split: the split's description, and the rest of its last record. */
const READ_AHEAD_BYTES = 2 ** 17;

/** A run with the data that it read. */
interface Link {
  run: Run;
  /** The run just before, if this one read its output. */
  feeder: Run | undefined;
  /** The input as the scenario will have it, so that the counters' small excess does not compound. */
  bytes: number;
}

/** Which jobs repeat, what each reads, and every size as a multiple of the input. */
export function inferDataFlow(runs: readonly Run[], blockBytes: number): DataFlow {
  const links = runs.map((run, index) => toLink(run, runs[index - 1]));
  const loop = withoutUnlikeFirstRound(findLoop(runs), links);
  const end = loop.start + loop.period * loop.repeats;
  const groups: Record<Stage, Link[][]> = {
    before: links.slice(0, loop.start).map((link) => [link]),
    jobs: range(loop.period).map((first) => range(loop.start + first, end, loop.period).map((i) => links[i])),
    after: links.slice(end).map((link) => [link]),
  };

  const inputReaders = STAGES.flatMap((stage) => groups[stage]).flatMap((group) => {
    if (!isFed(group)) return [group];
    return group[0] === links[0] ? [[links[0]]] : [];
  });
  const largest = inputReaders.reduce((most, group) => (meanBytes(group) > meanBytes(most) ? group : most));
  const input = layOutInput(largest, blockBytes);
  return {
    input: inferred(writeQuantity(input.bytes, 'size'), 'bytes that the maps read'),
    fileSize:
      input.files > 1
        ? inferred(
            partSize(input.bytes, input.files),
            `${input.files} maps that one file's blocks would not give`,
          )
        : undefined,
    iterations: inferred(loop.repeats, loop.repeats > 1 ? 'a repeating sequence of jobs' : 'no job repeats'),
    steps: STAGES.flatMap((stage) =>
      groups[stage].map((group, position) => ({ stage, position, ...toStep(group, input, blockBytes) })),
    ),
  };
}

function toLink(run: Run, previous: Run | undefined): Link {
  if (!previous || !feeds(previous, run)) return { run, feeder: undefined, bytes: run.input };
  const readsAll = run.input > previous.output * (1 - TOLERANCE);
  return { run, feeder: previous, bytes: readsAll ? previous.output : run.input };
}

/** A job that reads much else beside the previous output, such as a graph beside its ranks, reads the input. */
function feeds(previous: Run, run: Run): boolean {
  const slack = previous.output * TOLERANCE + Math.min(READ_AHEAD_BYTES * run.maps.length, previous.output);
  if (run.input === 0 || run.input > previous.output + slack) return false;
  const [written, read] = [previous.settings.outputPath, run.settings.inputPaths];
  if (written && read) return read.some((path) => `${pathOnly(path)}/`.includes(`${pathOnly(written)}/`));
  return run.input >= previous.output * (1 - TOLERANCE);
}

function pathOnly(uri: string): string {
  return uri.replace(/^\w+:(\/\/[^/]*)?/, '').replace(/\/+$/, '');
}

/** In a loop, the last round shows the habit: the first may start from the input. */
function isFed(group: Link[]): boolean {
  return group.at(-1)!.feeder !== undefined;
}

/**
 * Where each round feeds the next, growth compounds. A first round that grows its data differently from the
 * rest, as when it adds ranks to a graph, must therefore run once, before them.
 */
function withoutUnlikeFirstRound(loop: Loop, links: Link[]): Loop {
  const { start, period, repeats } = loop;
  if (repeats < 2 || !links[start + period].feeder) return loop;
  const growth = (first: number) => links[first + period - 1].run.output / links[first].bytes;
  // The very first job takes the input for the previous output, and would read the same portion of it.
  const second = links[start + period];
  const continues = start === 0 ? second.bytes === second.feeder!.output : links[start].feeder !== undefined;
  const alike = continues && Math.abs(growth(start) / growth(start + period) - 1) <= TOLERANCE;
  return alike ? loop : { start: start + period, period, repeats: repeats - 1 };
}

interface Input {
  bytes: number;
  files: number;
}

/** One file if its blocks would give the maps that were seen, or splits span blocks; else a file per map. */
function layOutInput(readers: Link[], blockBytes: number): Input {
  const [read, maps] = [rounded(meanBytes(readers)), meanMaps(readers)];
  // Read-ahead, and Hadoop's rule that lets a last split run 10% over, can add a block that no map had.
  const bytes = read < 1.1 * maps * blockBytes ? Math.min(read, maps * blockBytes) : read;
  const largestSplit = max(readers[0].run.maps, (map) => map.hdfsBytesRead) ?? 0;
  const blocks = partsOf(bytes, blockBytes);
  const fullBlocks = blocks === maps && largestSplit >= blockBytes * (1 - TOLERANCE);
  return { bytes, files: bytes === 0 || blocks > maps || fullBlocks ? 1 : maps };
}

/** The roundest size that cuts the bytes into exactly so many parts. */
function partSize(bytes: number, parts: number): string {
  const sizes = range(3, 16).map((digits) => {
    const unit = 10 ** (Math.floor(Math.log10(bytes / parts)) + 1 - digits);
    return Number((Math.ceil(bytes / parts / unit) * unit).toPrecision(digits));
  });
  return writeQuantity(sizes.find((size) => partsOf(bytes, size) === parts) ?? bytes / parts, 'size');
}

function toStep(group: Link[], input: Input, blockBytes: number): Omit<Step, 'stage' | 'position'> {
  const runs = group.map((link) => link.run);
  const fed = group.filter((link) => link.feeder);
  const typical = isFed(group) ? fed : group;
  const [bytes, maps] = [meanBytes(typical), meanMaps(typical)];
  const source = isFed(group)
    ? { bytes: mean(fed, (link) => link.feeder!.output)!, files: max(fed, (link) => filesOf(link.feeder!))! }
    : input;
  const whole = bytes >= source.bytes * (1 - TOLERANCE);
  const onePerBlock = whole && maps === source.files * partsOf(source.bytes / source.files, blockBytes);

  const relative = (size: 'shuffle' | 'output') => {
    const total = sum(typical, (link) => link.run[size]) / typical.length;
    if (total === 0) return undefined;
    return bytes === 0 ? writeQuantity(rounded(total), 'size') : `${rounded(total / bytes)}x`;
  };
  return {
    runs,
    flow: { reads: origin(group), portion: whole ? undefined : rounded(bytes / source.bytes) },
    splitting: splitting(whole ? source.bytes : bytes, maps, onePerBlock),
    evenSplits: !onePerBlock || (!isFed(group) && input.files > 1),
    shuffle: relative('shuffle'),
    output: relative('output'),
  };
}

function origin(group: Link[]): Found<'previous'> | undefined {
  if (!isFed(group)) return undefined;
  return group.at(-1)!.run.settings.inputPaths
    ? inferred('previous', 'its input path is the output path of the job before')
    : assumed('previous', 'it read as many bytes as the job before wrote');
}

/** Maps follow the blocks where that gives their number, or else keep their size, so that they scale. */
function splitting(bytes: number, maps: number, onePerBlock: boolean): Step['splitting'] {
  if (bytes === 0) return { tasks: maps };
  if (onePerBlock) return {};
  // Rounded ratios move a job's input a little; some room in each split keeps their number.
  const roomy = bytes * (1 + Math.min(0.01, 0.5 / maps));
  return { splitSize: partSize(roomy, maps) };
}

function filesOf(run: Run): number {
  return run.reducers || run.maps.length;
}

function meanBytes(group: Link[]): number {
  return mean(group, (link) => link.bytes)!;
}

function meanMaps(group: Link[]): number {
  return Math.max(1, Math.round(mean(group, (link) => link.run.maps.length)!));
}
