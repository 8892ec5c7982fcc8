import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { afterAll, describe, expect, test } from 'vitest';
import { readHistories } from '../../../io/history/read.ts';
import { JsonObjects } from '../../../io/json/objects.ts';
import { InputError } from '../../../model/errors.ts';
import { summariseJob } from '../../../model/history/summary.ts';
import { bytesOf, confXml, jhistBinary, jhistJson, rumen, SCHEMA, WORD_COUNT } from './write-history.ts';

const scratch = mkdtempSync(join(tmpdir(), 'burstsim-history-'));
afterAll(() => rmSync(scratch, { recursive: true }));

function save(name, content) {
  const file = join(scratch, name);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, content);
  return file;
}

async function read(paths, onSkipped?) {
  const jobs = [];
  for await (const job of readHistories([paths].flat(), onSkipped)) jobs.push(job);
  return jobs;
}

const summaries = async (path) => (await read(path)).map(summariseJob);
const json = bytesOf(jhistJson(WORD_COUNT));
const binary = bytesOf(jhistBinary(WORD_COUNT));
const trace = bytesOf(rumen(WORD_COUNT));
const windows = (bytes) => `\ufeff${String(bytes).replaceAll('\n', '\r\n')}`;

const BY_HAND = {
  jobId: WORD_COUNT.id,
  jobName: WORD_COUNT.name,
  status: 'SUCCEEDED',
  successfulMaps: 2,
  successfulReduces: 1,
  mapMeanSec: 12,
  mapMaxSec: 14,
  shuffleMeanSec: 6,
  sortMeanSec: 1,
  reduceMeanSec: 5,
  reduceShuffleBytes: 400,
  mapHdfsBytesRead: 5_000_002_000,
  reduceHdfsBytesWritten: 50,
  mapHdfsBytesWritten: 0,
  launchToFinishSec: 27,
  failedMapAttempts: 1,
  killedMapAttempts: 0,
  failedReduceAttempts: 0,
  killedReduceAttempts: 0,
  hosts: 2,
};

describe('one job gives the same figures', () => {
  test.each([
    ['as Avro-JSON', json],
    ['as Avro-JSON without a last newline', json.subarray(0, -1)],
    ['as Avro-JSON saved on Windows', windows(json)],
    ['as Avro-binary', binary],
    ['as a Rumen object', trace],
    ['as a Rumen array saved on Windows', windows(`[\n${trace}]`)],
  ])('%s, gzipped or not', async (_, content) => {
    expect(await summaries(save('plain', content))).toEqual([BY_HAND]);
    expect(await summaries(save('packed', gzipSync(content)))).toEqual([BY_HAND]);
  });
});

test('records that straddle the chunks of a long file are read whole', async () => {
  const maps = Array.from({ length: 1500 }, (_, task) => ({
    task,
    host: 'é',
    start: 5,
    finish: 7,
    read: 10,
  }));
  for (const format of [jhistJson, jhistBinary, rumen]) {
    const [job] = await summaries(save('long', bytesOf(format({ ...WORD_COUNT, maps }))));
    expect(job).toMatchObject({ successfulMaps: 1500, mapHdfsBytesRead: 15_000, hosts: 2 });
  }
});

test('JSON objects come out as JSON.parse reads them, wherever the chunks end', () => {
  const object = fc.dictionary(fc.string({ unit: 'grapheme' }), fc.jsonValue({ maxDepth: 3 }));
  const property = fc.property(fc.array(object), fc.integer({ min: 1, max: 40 }), (objects, step) => {
    const bytes = Buffer.from(JSON.stringify(objects, null, 1));
    const splitter = new JsonObjects('file', (item) => item);
    const found = [];
    for (let at = 0; at < bytes.length; at += step)
      found.push(...splitter.write(bytes.subarray(at, at + step)));
    const isItem = (value) => value?.constructor === Object;
    const expected = JSON.parse(String(bytes)).map((each) => Object.values(each).filter(Array.isArray));
    expect(found.map(({ items }) => items)).toEqual(expected.map((arrays) => arrays.flat().filter(isItem)));
  });
  fc.assert(property, { seed: 1 });
});

describe('a folder', () => {
  const settings = {
    'dfs.blocksize': '64m',
    'mapred.reduce.slowstart.completed.maps': ' 0.8 ',
    'mapreduce.map.memory.mb': '-1',
    'mapreduce.map.speculative': 'false',
    'dfs.replication': '${copies}',
    'fs.s3a.secret.key': 'hunter2',
  };

  test('gives its jobs with only the settings that are modelled, and reports what it passed over', async () => {
    save('done/2024/01/job_1.jhist', binary);
    save(`done/2024/01/${WORD_COUNT.id}_conf.xml.gz`, gzipSync(confXml(settings)));
    save('done/2024/01/.job_1.jhist.crc', 'x');
    const notes = save('done/notes.txt', 'hello');
    const skipped = [];
    const jobs = await read(join(scratch, 'done'), (file) => skipped.push(file));
    expect(jobs.map((job) => job.settings)).toEqual([
      { blockBytes: 64 * 2 ** 20, slowstart: 0.8, speculativeMaps: false },
    ]);
    expect(skipped).toEqual([notes]);
  });

  test("tells a job's own replication from the cluster's", async () => {
    const conf = confXml({ 'dfs.replication': '1' }).replace('>job<', '>programmatically<');
    save(`terasort/${WORD_COUNT.id}_conf.xml`, conf);
    const [job] = await read(save('terasort/job.jhist', json));
    expect(job.settings).toEqual({ outputReplication: 1 });
  });

  test('and a file inside it, named together, give the job once', async () => {
    const file = save('twice/job.jhist', json);
    expect(await read([dirname(file), file])).toHaveLength(1);
  });

  test('without jobs is an error that says which files are read', async () => {
    await expect(read(dirname(save('empty/notes.txt', '')))).rejects.toThrow(/no jobs found.*\.jhist.*Rumen/);
  });
});

describe('a cut-off .jhist is a job without a status', () => {
  test.each([
    ['Avro-JSON', json.subarray(0, -20)],
    ['Avro-binary', binary.subarray(0, -5)],
    ['gzip', gzipSync(json).subarray(0, -40)],
  ])('in %s', async (_, content) => {
    const [job] = await summaries(save('cut', content));
    expect(job).toMatchObject({ status: null, launchToFinishSec: null, successfulMaps: 2 });
  });
});

describe('the message names the file, the place and the cause', () => {
  const header = `Avro-Binary\n${JSON.stringify(SCHEMA)}\n`;
  const filler = (byte) => Array(400).fill(gzipSync(Buffer.alloc(2 ** 20, byte)));
  const hugeArray = Buffer.from([0, 8, 0xfe, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0x01]);

  test.each([
    ['another format', 'Meta VERSION="1" .\n', /bad, line 1: not the start of a job history; burstsim reads/],
    ['other JSON', '{"name": "<root>", "children": []}', /bad, line 1: not the start of a job history/],
    ['a broken event', String(json).replace('"launchTime":', ':'), /bad, line 4: .*not valid JSON/],
    ['a broken schema', 'Avro-Binary\n{"type":\n', /bad, line 2: not a valid Avro schema/],
    ['a broken binary event', `${header}\x00\x7e`, /bad, binary event 1: the bytes do not match/],
    ['an array longer than its file', bytesOf([header, hugeArray]), /bad, binary event 1: .*ends before/],
    ['a broken task', String(trace).replace('"result"', 'result'), /bad, line 9: .*not valid JSON/],
    ['a cut-off trace', trace.subarray(0, -9), /bad, line \d+: cut off in the record that starts on line 1/],
    ['an endless line', `Avro-Json\n{}\n${'x'.repeat(17 * 2 ** 20)}`, /bad, line 3: .*limit of 16 MiB/],
    ['an endless string', `{"jobID": "${'x'.repeat(17 * 2 ** 20)}`, /bad, line 1: .*limit of 16 MiB/],
    ['a gzip bomb', bytesOf([gzipSync(trace), ...filler(' ')]), /bad: .*over 400 times its size/],
    ['damaged gzip', gzipSync(json).fill(0xff, 10, 30), /bad: damaged gzip data/],
  ])('for %s', async (_, content, message) => {
    await expect(read(save('bad', content))).rejects.toThrow(message);
  });

  test('for a broken configuration', async () => {
    save(`conf/${WORD_COUNT.id}_conf.xml`, '<configuration>\n<property></name>');
    await expect(read(save('conf/job.jhist', json))).rejects.toThrow(
      /_conf\.xml, line 2: not well-formed XML/,
    );
  });

  test('for a missing file', async () => {
    await expect(read(join(scratch, 'absent'))).rejects.toThrow(/absent: no such file or folder/);
  });
});

test('any damaged file gives a result or an InputError', async () => {
  const original = fc.constantFrom(json, binary, trace, gzipSync(binary));
  const edit = fc.tuple(fc.nat(), fc.nat(8), fc.uint8Array({ maxLength: 8 }));
  const property = fc.asyncProperty(original, fc.array(edit, { maxLength: 4 }), async (bytes, edits) => {
    for (const [place, removed, inserted] of edits) {
      const at = place % bytes.length;
      bytes = Buffer.concat([bytes.subarray(0, at), inserted, bytes.subarray(at + removed)]);
    }
    await summaries(save('fuzzed', bytes)).catch((error) => expect(error).toBeInstanceOf(InputError));
  });
  await fc.assert(property, { seed: 1, numRuns: 400 });
});

const corpus = process.env.BURSTSIM_CORPUS;

test.skipIf(!corpus)('every real history gives the figures that were computed independently', async () => {
  const traces = join(corpus, 'traces');
  const { jobs } = JSON.parse(readFileSync(join(traces, 'expected.json'), 'utf8'));
  const paths = Object.keys(jobs).filter((path) => !path.startsWith('hadoop1-history/'));
  expect(paths.length).toBeGreaterThan(0);
  for (const path of paths) {
    const file = join(traces, path);
    const edited = readFileSync(file, 'latin1').startsWith('<!--');
    if (edited) await expect(read(file)).rejects.toThrow(/line 1: /);
    else expect(await summaries(file), path).toEqual(jobs[path]);
  }
});
