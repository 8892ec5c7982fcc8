import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { writeFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readArrivals } from '../../../io/arrivals/read.ts';
import { parseSwim } from '../../../io/arrivals/swim.ts';
import { InputError } from '../../../model/errors.ts';
import { scratch } from '../../scratch.ts';

const SWIM = 'job0\t4\t4\t5000000000\t200\t30\tlogs\t\t\njob1\t9\t5\t7\t0\t1\n';

function read(content) {
  const file = join(scratch({}), 'a trace');
  writeFileSync(file, content);
  return readArrivals(file);
}

test.each([
  ['as SWIM writes it', SWIM],
  ['gzipped', gzipSync(SWIM)],
  ['with a BOM, CRLF and blank rows', `\ufeff${SWIM.replaceAll('\n', '\r\n\r\n')}`],
  ['with commas', SWIM.replaceAll('\t', ',')],
  ['with spaces', SWIM.replaceAll('\t', '  ')],
  [
    'with a title, a header and semicolons',
    `Jobs of May\nid;at;gap;in;shuffle;out\n${SWIM.replaceAll('\t', ';')}`,
  ],
  ['with spaces between thousands', SWIM.replace('5000000000', '5 000 000 000')],
  ['with empty columns', SWIM.replace(/^(job\d)/gm, '\t$1\t')],
  ['with a row of totals', `${SWIM}Total\t13\t9\t5000000007\t200\t31\n`],
  ['with totals of the bytes alone', `${SWIM}Total\t\t\t5000000007\t200\t31\n`],
  ['with commas in its total', `${SWIM}Total\t13\t9\t5,000,000,007\t200\t31\n`],
  ['with an exponent', SWIM.replace('5000000000', '5E+09')],
])('a SWIM table is read %s', async (_, content) => {
  expect(await read(content)).toMatchObject([
    {
      name: 'job0',
      submitSeconds: 4,
      inputBytes: 5e9,
      shuffleBytes: 200,
      outputBytes: 30,
      inputPath: 'logs',
    },
    { name: 'job1', submitSeconds: 9, inputBytes: 7, shuffleBytes: 0, outputBytes: 1, inputPath: undefined },
  ]);
});

test('a last job is not taken for a total by its name alone', async () => {
  expect(await read(`${SWIM}sum\t13\t4\t800\t0\t1\n`)).toHaveLength(3);
});

test.each([
  ['sum-1', 'sum-2'],
  ['sum', 'sum'],
])('equal jobs named %s and %s are both jobs', async (...names) => {
  expect(await read(names.map((name) => `${name}\t1\t1\t800\t0\t1\n`).join(''))).toHaveLength(2);
});

test('a bad SWIM row is named by its line and column', async () => {
  await expect(read(`${SWIM}job2\t9\t0\tlots\t0\t0`)).rejects.toThrow(
    /line 3, input bytes: "lots" is not a number/,
  );
  await expect(read(`${SWIM}job2\t9\t0\t1`)).rejects.toThrow(/line 3, shuffle bytes: is missing/);
});

const SLS = `{ "num.nodes": 3, "num.racks": 1 }
{ "job.id": "j", "job.start.ms": 1500, "job.queue.name": "etl", "job.count": 2, "job.tasks": [
  { "count": 2, "container.duration.ms": "3000" },
  { "container.start.ms": 1000, "container.end.ms": 5000, "container.type": "reduce" } ] }`;

test('an SLS trace is read with its counts, queues and both ways to give a time', async () => {
  const job = { submitSeconds: 1.5, queue: 'etl', recorded: { mapSeconds: [3, 3], reduceSeconds: [4] } };
  expect(await read(SLS)).toMatchObject([job, job]);
});

test('an SLS trace with a missing time or absurd counts is refused by its line', async () => {
  await expect(read(SLS.replace('container.end.ms', 'end'))).rejects.toThrow(
    'line 4: container.end.ms is missing',
  );
  await expect(read(SLS.replace('"count": 2', '"count": 1e12'))).rejects.toThrow(
    /line 2: job.tasks must hold/,
  );
  await expect(read(SLS.replace('"job.count": 2', '"job.count": 1e12'))).rejects.toThrow(/limit/);
});

test('any other file is told which formats are read', async () => {
  for (const content of ['', 'hello', '{ "rand_seed": 2,\n "a": "1 2 3 4 5" }']) {
    await expect(read(content)).rejects.toThrow(/no jobs found; replay reads SWIM/);
  }
});

test('a damaged SWIM table gives finite jobs or an input error', () => {
  const damage = fc.tuple(
    fc.nat(SWIM.length),
    fc.nat(9),
    fc.string({ unit: fc.constantFrom(...'\t\n;,. "-e9x') }),
  );
  fc.assert(
    fc.property(damage, ([at, cut, text]) => {
      try {
        const jobs = parseSwim(SWIM.slice(0, at) + text + SWIM.slice(at + cut), 'file');
        return jobs.every((job) => Number.isFinite(job.submitSeconds + job.inputBytes + job.outputBytes));
      } catch (error) {
        return error instanceof InputError;
      }
    }),
    { seed: 1, numRuns: 500 },
  );
});
