import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { loadScenario } from '../../../io/scenario/load.ts';
import { openTrace } from '../../../io/trace/read.ts';
import { writeTrace } from '../../../io/trace/write.ts';
import { InputError } from '../../../model/errors.ts';
import { simulate } from '../../../sim/simulate.ts';
import { scratch } from '../../scratch.ts';

const TINY = { 'workload.input': '200 MB', 'workload.iterations': 1 };

function traced(overrides) {
  const [scenario, file, events] = [loadScenario('starter', overrides), `${scratch()}/run.ndjson`, []];
  const result = writeTrace(file, scenario, (observer) =>
    simulate(scenario, (event) => {
      events.push(structuredClone(event));
      observer(event);
    }),
  );
  return { run: { scenario, events, result }, text: readFileSync(file, 'utf8') };
}

async function read(content) {
  const trace = await openTrace(`${scratch({ 'run.ndjson': content })}/run.ndjson`);
  const events = [];
  for await (const event of trace.events) events.push(event);
  return { scenario: trace.scenario, events, result: trace.result() };
}

test.each([
  ['a hybrid run', {}],
  ['a run without a link', { ...TINY, offPremise: null, link: null, 'runtime.preset': 'ideal' }],
  [
    'a run with faults',
    { 'workload.iterations': 2, 'faults.taskFailures': 0.05, 'faults.vmLosses': [{ at: '200 s' }] },
  ],
  ['a failed run', { ...TINY, 'faults.taskFailures': 1 }],
])('The trace of %s reads back as its scenario, events and result', async (_, overrides) => {
  const { run, text } = traced(overrides);
  expect(await read(text)).toEqual(run);
});

test('A trace reads the same gzipped, or with CRLF and no final line break', async () => {
  const { run, text } = traced(TINY);
  expect(await read(gzipSync(text))).toEqual(run);
  expect(await read(text.trim().replaceAll('\n', '\r\n'))).toEqual(run);
});

test.each([
  ['is empty', () => [], 'is not a burstsim trace'],
  ["is another program's", () => ['{"type":"header"}'], 'is not a burstsim trace'],
  [
    'is of a later format',
    (lines) => lines.with(0, lines[0].replace('"formatVersion":1', '"formatVersion":2')),
    ':1: has trace format 2',
  ],
  [
    'has a bad scenario',
    (lines) => lines.with(0, lines[0].replace('"vms":4', '"vms":0')),
    ':1: onPremise.vms: must be at least 1',
  ],
  ['ends after a line', (lines) => lines.slice(0, 5), ':5: the trace is cut off'],
  ['ends within a line', (lines) => [...lines.slice(0, 5), '{"ty'], ':6: the trace is cut off'],
  ['has a line of junk', (lines) => lines.with(6, 'junk'), ':7: is damaged: it is not a line of JSON'],
  ['has a null line', (lines) => lines.with(6, 'null'), ':7: is damaged'],
  ['has a bad event', (lines) => lines.with(6, '{"type":"vm","vm":"x"}'), ':7: is damaged: vm'],
  ['has lost a line', (lines) => lines.toSpliced(6, 1), 'events, but the file has'],
  ['is two traces', (lines) => [...lines, ...lines], 'follows the result line'],
])('A file that %s is refused with the line and cause', async (_, damage, message) => {
  await expect(read(damage(traced(TINY).text.trim().split('\n')).join('\n'))).rejects.toThrow(message);
});

test('A trace that is cut off anywhere is an InputError', async () => {
  const { text } = traced(TINY);
  await fc.assert(
    fc.asyncProperty(fc.nat(text.length - 2), async (length) => {
      await expect(read(text.slice(0, length))).rejects.toThrow(InputError);
    }),
    { seed: 1, numRuns: 60 },
  );
});
