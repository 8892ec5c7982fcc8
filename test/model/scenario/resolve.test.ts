import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '../../../model/errors.ts';
import { fieldPaths } from '../../../model/scenario/json-schema.ts';
import { withOverrides } from '../../../model/scenario/overrides.ts';
import { resolveScenario, toDocument } from '../../../model/scenario/resolve.ts';

const JOB = 'workload.jobs.0';
const sound = {
  onPremise: { vms: 3 },
  offPremise: { vms: 12 },
  link: { bandwidth: '100 Mbps' },
  workload: { input: '1 GB', jobs: [{ map: { time: '2 s' }, reduce: { tasks: 2 } }] },
};

function problems(overrides) {
  try {
    resolveScenario(withOverrides(sound, overrides));
    return [];
  } catch (error) {
    return error.message.split('\n');
  }
}

test.each([
  [{ link: { bandwith: '1 Gbps' } }, 'link.bandwith: unknown key: did you mean bandwidth?'],
  [{ link: null, lnik: sound.link }, 'lnik: unknown key: did you mean link?'],
  [{ 'hdfs.block_size': '1 MB' }, 'hdfs.block_size: unknown key: did you mean blockSize?'],
  [{ onPremise: { nodes: 3 } }, 'onPremise.nodes: unknown key: did you mean vms?'],
  [{ migration: 'none' }, 'migration: unknown key: it belongs under hdfs'],
  [{ 'hdfs.seed': 1 }, 'hdfs.seed: unknown key: it belongs at the top level'],
  [
    { 'workload.jobs.1': { map: {}, splitSize: '1 MB' } },
    'workload.jobs.1.splitSize: unknown key: it belongs under workload.jobs.1.map',
  ],
  [
    { onPremise: { 'vms:3': null } },
    'onPremise."vms:3": unknown key: write vms: 3, with a colon and a space',
  ],
  [
    { 'hdfs.migration': 'asnyc' },
    'hdfs.migration: must be async, upfront or none, not "asnyc": did you mean async?',
  ],
  [{ 'onPremise.slots': { map: 4 } }, 'onPremise.slots.reduce: is missing: give it a number'],
  [{ 'onPremise.slots': 2.5 }, 'onPremise.slots: must be a whole number, not 2.5'],
  [{ 'onPremise.slots': 0 }, 'onPremise.slots: must be at least 1'],
  [{ 'onPremise.slots': 'many' }, 'onPremise.slots: must be a number or { map, reduce }, not "many"'],
  [{ 'link.bandwidth': true }, 'link.bandwidth: must be a rate such as 100 Mbps or { up, down }, not true'],
  [{ 'link.bandwidth': '0 Mbps' }, 'link.bandwidth: must be above 0'],
  [
    { link: { bandwidth: null } },
    'link.bandwidth: is empty: give it a rate such as 100 Mbps or { up, down }',
  ],
  [{ [`${JOB}.map.time`]: { mean: '-2 s' } }, `${JOB}.map.time.mean: must not be negative`],
  [
    { [`${JOB}.map.time`]: { min: '2 s' } },
    `${JOB}.map.time: a lognormal time takes mean and sd, and nothing else`,
  ],
  [
    { 'workload.jobs': { map: {} } },
    'workload.jobs: must be a list, not keys with values: start each item with "- "',
  ],
])('One mistake, %j, gets one message', (overrides, message) => {
  expect(problems(overrides)).toEqual([message]);
});

test('A conflict between sound sections is listed beside a fault in another', () => {
  expect(problems({ link: null, 'hdfs.replication': 0 })).toEqual([
    'hdfs.replication: must be at least 1',
    expect.stringContaining('link: is needed with off-premise VMs'),
  ]);
});

test.each([
  [{ [`${JOB}.map.tasks`]: 1e12 }, 'must be at most 3,000,000'],
  [{ [`${JOB}.map.tasks`]: 1e6, [`${JOB}.reduce.tasks`]: 1e6 }, 'pairs of a map and a reducer'],
  [
    { [`${JOB}.map.tasks`]: 1e4, [`${JOB}.reduce.tasks`]: 1e4, 'workload.iterations': 1e4 },
    '100,000,000,000 pairs',
  ],
  [{ [`${JOB}.map.tasks`]: 1e6, 'workload.iterations': 1e4 }, '1,000,000,000 tasks'],
  [{ [`${JOB}.map.splitSize`]: '1 B' }, '3,000,000 maps'],
  [
    { [`${JOB}.map.tasks`]: 1, 'workload.input': '300 TB', 'workload.iterations': 1000 },
    'blocks read or written',
  ],
  [
    { [`${JOB}.reads`]: 'previous', [`${JOB}.output`]: '10x', 'workload.iterations': 400 },
    'blocks of hdfs.blockSize',
  ],
  [{ [`${JOB}.shuffle`]: '1e300x' }, 'bytes, which is the limit'],
  [{ 'hdfs.blockSize': '1 B' }, 'blocks of hdfs.blockSize'],
  [{ 'workload.fileSize': '1 B' }, 'files, which is the limit'],
  [{ [`${JOB}.map.time`]: '1e300 s' }, 'must be at most'],
  [{ 'link.bandwidth': '1e-300 bps' }, 'must be at least'],
  [{ 'runtime.heartbeat': '1e-300 s' }, 'must be 0 or at least 1 ms'],
  [{ 'link.noise': { sigma: 1, every: '1 us' } }, 'must be at least 1 ms'],
])('The oversized %j is refused', (overrides, cause) => {
  expect(problems(overrides)).toEqual([expect.stringContaining(cause)]);
});

test('A million maps on 10,000 VMs, and 100 TB, are within the limits', () => {
  expect(
    problems({
      'offPremise.vms': 1e4,
      'workload.input': '100 TB',
      [`${JOB}.map.tasks`]: 1e6,
      [`${JOB}.reduce.tasks`]: 5000,
    }),
  ).toEqual([]);
});

test('A long list of faults gets one screen of them, or one line if it is vast', () => {
  const messages = problems({ 'link.outages': Array(1000).fill(1) });
  expect([messages.length, messages.at(-1)]).toEqual([51, 'There may be more.']);
  expect(problems({ 'link.outages': Array(1e5).fill({}) })).toEqual([expect.stringContaining('a long list')]);
});

test('Any value at any field gives an InputError, or a scenario that survives being written out', () => {
  const paths = fc.constantFrom(...fieldPaths().map((path) => path.join('.')));
  const likely = fc.constantFrom(
    0,
    1,
    0.5,
    -1,
    NaN,
    Infinity,
    '3 s',
    '1 MB',
    '1 Gbps',
    '5%',
    '2x',
    'none',
    true,
    [],
    {},
    [null],
  );
  const overrides = fc.dictionary(paths, fc.oneof(likely, likely, fc.jsonValue({ maxDepth: 2 })), {
    minKeys: 1,
    maxKeys: 2,
  });
  fc.assert(
    fc.property(overrides, (changes) => {
      let scenario;
      try {
        scenario = resolveScenario(withOverrides(sound, changes));
      } catch (error) {
        expect(error).toBeInstanceOf(InputError);
        expect(error.message).not.toMatch(/undefined|Invalid|\[object|^$/);
        return;
      }
      expect(resolveScenario(JSON.parse(JSON.stringify(toDocument(scenario))))).toEqual(scenario);
    }),
    { seed: 1, numRuns: 500 },
  );
});
