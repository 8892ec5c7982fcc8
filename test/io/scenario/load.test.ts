import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bundledScenarios } from '../../../io/scenario/bundled.ts';
import { loadScenario, openScenario } from '../../../io/scenario/load.ts';
import { scenarioYaml } from '../../../io/scenario/write.ts';
import { parseValue, parseYaml } from '../../../io/scenario/yaml.ts';
import { InputError } from '../../../model/errors.ts';
import { resolveScenario, toDocument } from '../../../model/scenario/resolve.ts';
import { scratch } from '../../scratch.ts';

const CLEAN = `onPremise: { vms: 3, slots: 6 }
offPremise: { vms: 12, slots: 6 }
link:
  bandwidth: 100 Mbps
workload:
  input: 1 GB
  jobs:
    - map: { time: 2 s }
`;

const load = (text, overrides = {}, others = {}) =>
  loadScenario(`${scratch({ 'my.yaml': text, ...others })}/my.yaml`, overrides);

function refusal(...args) {
  try {
    load(...args);
  } catch (error) {
    expect(error).toBeInstanceOf(InputError);
    return error.message.replace(/\/[^:]*\//g, '');
  }
}

test.each([
  ['a byte order mark and CRLF', `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`],
  ['lone CRs', CLEAN.replaceAll('\n', '\r')],
  ['no-break spaces', CLEAN.replace(/(?<=^ *|: ) |(?<=:) /gm, '\u00a0')],
  ['document markers', `---\n${CLEAN}...\n`],
  [
    'a merge key',
    CLEAN.replace('{ vms: 3', '&site { vms: 3').replace('{ vms: 12, slots: 6', '{ <<: *site, vms: 12'),
  ],
  ['JSON indented by tabs', JSON.stringify(parseYaml(CLEAN, '').value, null, '\t')],
])('A file with %s reads as the clean one', (_, text) => {
  expect(load(text)).toEqual(load(CLEAN));
});

test("Faults come in the file's order, each with its line and column, and those of overrides are named so", () => {
  const text = CLEAN.replace('2 s', '2').replace('bandwidth', 'bandwith').replace('vms: 3, ', '');
  expect(refusal(text, { 'hdfs.replication': 0, 'workload.jobs.5.name': 'x' }).split('\n')).toEqual([
    'my.yaml:1:1: onPremise.vms: is missing: give it a number',
    'my.yaml:4:3: link.bandwith: unknown key: did you mean bandwidth?',
    'my.yaml:8:14: workload.jobs.0.map.time: 2 has no unit: write 2 s or 2 min or 2 ms',
    'override: workload.jobs.5.name: workload.jobs has no item 5; it has 0 to 0',
    'override: hdfs.replication: must be at least 1',
  ]);
});

const levels = (level) =>
  Array.from({ length: 40 }, (_, i) => `k${i + 1}: &a${i + 1} ${level(`*a${i}`)}\n`).join('');

test.each([
  ['nothing', '', 'is not a scenario'],
  ['a tab', CLEAN.replace('  bandwidth', '\tbandwidth'), 'my.yaml:4:1: is indented with a tab'],
  ['a repeated key', `${CLEAN}link: {}`, 'my.yaml:9:1: the key "link" is given twice'],
  ['a second document', `${CLEAN}---\n${CLEAN}`, 'my.yaml:9:1: starts a second document'],
  [
    'an alias bomb',
    `k0: &a0 [x]\n${levels((alias) => `[${alias}, ${alias}]`)}`,
    'more than 50,000 keys and values',
  ],
  [
    'a merge bomb',
    `k0: &a0 { x: 1 }\n${levels((alias) => `{ <<: [${alias}, ${alias}] }`)}`,
    'more than 50,000 keys and values',
  ],
  ['an alias of itself', 'a: &a [*a]', 'has no finished anchor'],
  ['a merge of a number', 'a: { <<: 1 }', '<< takes a mapping'],
  ['endless nesting', '['.repeat(1e6), 'nested more than 32 deep'],
  ['half a million values', `a: [${'1,'.repeat(5e5)}]`, 'more than 50,000 keys and values'],
  ['over a mebibyte', '#'.repeat(2 ** 20 + 1), 'larger than the limit of 1 MiB'],
  ['UTF-16', Buffer.from(CLEAN, 'utf16le'), 'is not UTF-8 text'],
])('A file with %s is refused with the cause', (_, text, cause) => {
  expect(refusal(text)).toContain(cause);
});

test('A damaged file gives a scenario or an InputError, and never a crash', () => {
  const starter = readFileSync('scenarios/starter.yaml', 'utf8').replace(/ *#.*/g, '');
  const junk = fc.constantFrom(
    ...'{}[]:,-#"\'|>?!%\t\n ',
    '&a ',
    '*a',
    '<<: ',
    '!!set ',
    '!!binary ',
    '---\n',
    '__proto__',
    '',
  );
  const edits = fc.array(fc.tuple(fc.nat(starter.length), fc.nat(8), junk), { minLength: 1, maxLength: 4 });
  fc.assert(
    fc.property(edits, (changes) => {
      const text = changes.reduce(
        (old, [at, cut, added]) => old.slice(0, at) + added + old.slice(at + cut),
        starter,
      );
      try {
        resolveScenario(parseYaml(text, 'my.yaml').value);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
      }
    }),
    { seed: 1, numRuns: 400 },
  );
});

test('A bandwidth table beside the scenario is inlined', () => {
  const folder = scratch({
    'sub/my.yaml': CLEAN.replace('link:', 'link:\n  schedule: link.csv'),
    'sub/link.csv': 'Time (min),Bandwidth (Mbps)\n0,80\n1.5,8\n',
  });
  const { scenario, document, files } = openScenario(`${folder}/sub/my.yaml`);
  expect(scenario.link.schedule).toEqual([
    { at: 0, bandwidth: { up: 1e7, down: 1e7 } },
    { at: 90, bandwidth: { up: 1e6, down: 1e6 } },
  ]);
  expect(resolveScenario(document)).toEqual(scenario);
  expect(files).toEqual([`${folder}/sub/my.yaml`, `${folder}/sub/link.csv`]);
});

const WITH_TABLE = CLEAN.replace('link:', 'link:\n  schedule: link.csv');

test('Timestamps count from the first row, and each direction may have its column', () => {
  const table = 'timestamp,up_mbps,down_mbps\n2026-03-01T23:59:00Z,8,16\n2026-03-02 01:01:00+01:00,16,8\n';
  expect(load(WITH_TABLE, {}, { 'link.csv': table }).link.schedule).toEqual([
    { at: 0, bandwidth: { up: 1e6, down: 2e6 } },
    { at: 120, bandwidth: { up: 2e6, down: 1e6 } },
  ]);
});

test.each([
  ['time_s,bandwidth\n0,80\n', 'link.csv:2: column 2 (bandwidth): 80 has no unit'],
  ['time_s,Mbps\n5,80\n5,8\n', 'link.csv:3: column 1 (time_s): must be later'],
  ['time_s,up_mbps\n5,80\n', 'link.csv:1: needs a column named down'],
])('A fault in the table %j is placed in the table', (table, message) => {
  expect(refusal(WITH_TABLE, {}, { 'link.csv': table })).toContain(`my.yaml:4:3: link.schedule: ${message}`);
});

test.each([...bundledScenarios().keys()])('%s loads by name, and reads the same once written out', (name) => {
  const scenario = loadScenario(name);
  expect(load(scenarioYaml(toDocument(scenario)))).toEqual(scenario);
});

test('Names and comments stay text in a written scenario', () => {
  const document = { ...parseYaml(CLEAN, '').value, name: 'a: b\n# c' };
  const text = scenarioYaml(document, {
    heading: 'from\nseed: 9\rseed: 8',
    notes: { 'link.bandwidth': 'fitted', workload: 'guessed' },
  });
  expect(parseYaml(text, '').value).toEqual(document);
  expect(text).toContain('bandwidth: 100 Mbps # fitted');
});

test('A value on the command line reads as in a file, but plain text stays whole', () => {
  const typed = [
    '20',
    '1e3',
    '1Gbps',
    'true',
    'null',
    '{ map: 4 }',
    '[1, 2]',
    '"7"',
    'Plan B: #2',
    'run #2',
    '*x',
  ];
  expect(typed.map(parseValue)).toEqual([
    20,
    1000,
    '1Gbps',
    true,
    null,
    { map: 4 },
    [1, 2],
    '7',
    'Plan B: #2',
    'run #2',
    '*x',
  ]);
  expect(() => parseValue('{ map: 4')).toThrow(InputError);
});
