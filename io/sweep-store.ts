import * as fs from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { isDeepStrictEqual } from 'node:util';
import { InputError, RunError } from '../model/errors.ts';
import { formatList } from '../model/format.ts';
import type { SweepResult } from '../study/sweep/result.ts';
import type { SweepDefinition, SweepStore } from '../study/sweep/store.ts';
import type { Row, RunRow } from '../study/sweep/tables.ts';
import { describeFileError } from './file-error.ts';
import { lockFolder } from './folder-lock.ts';
import { csvText } from './table/write.ts';
import { writeFileAtomic } from './write-file.ts';

/** docs/sweep.md describes the format. Fields may be added; any other change needs a new number. */
const FORMAT = { format: 'burstsim-sweep', formatVersion: 1 };
const FILES = { definition: 'sweep.json', runs: 'runs.ndjson', points: 'points.csv', result: 'result.json' };

/** A folder that holds no sweep yet, or the same one. */
export class SweepFolder implements SweepStore {
  readonly #folder: string;
  #definition?: SweepDefinition;
  #unlock?: () => void;

  constructor(folder: string) {
    this.#folder = folder;
  }

  open(definition: SweepDefinition): SweepResult | null {
    try {
      fs.mkdirSync(this.#folder, { recursive: true });
      this.#unlock = lockFolder(this.#folder);
    } catch (error) {
      if (error instanceof InputError) throw error;
      throw new InputError(`${this.#folder}: cannot hold a sweep: ${describeFileError(error)}`);
    }
    this.#definition = definition;
    if (fs.existsSync(this.#file('definition'))) this.#refuseAnother(definition);
    else this.#begin(definition);
    return fs.existsSync(this.#file('result')) ? readSweep(this.#folder) : null;
  }

  async *runs(): AsyncIterable<RunRow> {
    const file = this.#file('runs');
    if (!fs.existsSync(file)) return;
    dropTornLine(file);
    let number = 0;
    for await (const line of createInterface({ input: fs.createReadStream(file), crlfDelay: Infinity })) {
      number++;
      if (line.trim() === '') continue;
      const row = parseRun(line, this.#definition!);
      if (!row) throw new InputError(`${file}:${number}: is damaged: delete the line to have it run again`);
      yield row;
    }
  }

  append(rows: readonly RunRow[]): void {
    try {
      fs.appendFileSync(this.#file('runs'), rows.map((row) => `${JSON.stringify(row)}\n`).join(''));
    } catch (cause) {
      const advice = 'The runs so far are kept, and the same command goes on from them.';
      throw new RunError(`${this.#file('runs')}: cannot be written: ${describeFileError(cause)}\n${advice}`);
    }
  }

  /** The result goes last, since it marks the sweep as finished. */
  finish(result: SweepResult, points: readonly Row[]): void {
    writeFileAtomic(this.#file('points'), csvText(points));
    writeFileAtomic(this.#file('result'), `${JSON.stringify(result)}\n`);
  }

  close(): void {
    this.#unlock?.();
    this.#unlock = undefined;
  }

  #file(name: keyof typeof FILES): string {
    return join(this.#folder, FILES[name]);
  }

  #begin(definition: SweepDefinition): void {
    const taken = Object.values(FILES).find((name) => fs.existsSync(join(this.#folder, name)));
    if (taken)
      throw new InputError(`${this.#folder}: has a ${taken} of no known sweep: choose another folder`);
    writeFileAtomic(this.#file('definition'), `${JSON.stringify({ ...FORMAT, ...definition }, null, 2)}\n`);
  }

  #refuseAnother(definition: SweepDefinition): void {
    const stored = readDefinition(this.#folder);
    const wanted = JSON.parse(JSON.stringify(definition));
    const keys = Object.keys(wanted) as (keyof SweepDefinition)[];
    const differing = keys.filter((key) => !isDeepStrictEqual(stored[key], wanted[key]));
    if (differing.length === 0) return;
    const named = differing.filter((key) => key !== 'fingerprint');
    const what = named.length > 0 ? formatList(named) : 'points';
    throw new InputError(
      `${this.#folder}: holds another sweep, which differs in ${what}: choose another folder`,
    );
  }
}

/** The result of a finished sweep, stored by this release or any earlier one. */
export function readSweep(folder: string): SweepResult {
  readDefinition(folder);
  const file = join(folder, FILES.result);
  if (fs.existsSync(file)) return readJson(file) as SweepResult;
  throw new InputError(`${folder}: the sweep has not finished: run its command again to go on with it`);
}

export function readDefinition(folder: string): SweepDefinition {
  const file = join(folder, FILES.definition);
  const stored = readJson(file) as (SweepDefinition & typeof FORMAT) | null;
  if (stored?.format !== FORMAT.format) throw new InputError(`${file}: was not written by burstsim sweep`);
  if (stored.formatVersion > FORMAT.formatVersion) {
    throw new InputError(`${file}: was written by burstsim ${stored.version}, in a newer format: upgrade`);
  }
  return stored;
}

function readJson(file: string): unknown {
  try {
    return JSON.parse(fs.readFileSync(file, 'utf8'));
  } catch (error) {
    throw new InputError(`${file}: cannot be read: ${describeFileError(error)}`);
  }
}

function parseRun(line: string, { points, runs }: SweepDefinition): RunRow | undefined {
  const isBelow = (value: number, end: number): boolean =>
    Number.isInteger(value) && value >= 0 && value < end;
  const isFigure = (value: unknown): boolean => value === null || typeof value === 'number';
  try {
    const row: RunRow = JSON.parse(line);
    const sound =
      isBelow(row.point, points) &&
      isBelow(row.run, runs) &&
      typeof row.makespanSeconds === 'number' &&
      row.failure !== undefined &&
      [row.cost, row.lowerSeconds, row.upperSeconds].every(isFigure);
    return sound ? row : undefined;
  } catch {
    return undefined;
  }
}

/** A kill or a full disk can cut the last write short. What follows the last line break is no run. */
function dropTornLine(file: string): void {
  const descriptor = fs.openSync(file, 'r+');
  const byte = Buffer.alloc(1);
  let end = fs.fstatSync(descriptor).size;
  while (end > 0 && fs.readSync(descriptor, byte, 0, 1, end - 1) && byte.toString() !== '\n') end--;
  fs.ftruncateSync(descriptor, end);
  fs.closeSync(descriptor);
}
