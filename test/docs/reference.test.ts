import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { COMMANDS } from '../../cli/commands.ts';
import * as library from '../../index.ts';
import { fieldPaths, scenarioJsonSchema } from '../../model/scenario/json-schema.ts';
import { burstsimJson } from '../cli/burstsim.ts';
import { scratch } from '../scratch.ts';

function undocumented(names: unknown[], ...pages: string[]) {
  const text = pages
    .map((page) => readFileSync(`docs/${page}`, 'utf8').replace(/```[^]*?```/g, ''))
    .join('\n');
  const words = new Set(
    text
      .match(/`[^`]+`|^## .*/gm)!
      .join(' ')
      .split(/\W+/),
  );
  return [...new Set(names)].filter((name) => !words.has(name as string));
}

test('The scenario reference names every field', () => {
  const names = fieldPaths().map((path) => path.at(-1));
  expect(undocumented(names, 'scenario.md')).toEqual(['$schema']);
});

test('The library page names everything that the package exports', () => {
  expect(undocumented(Object.keys(library), 'library.md')).toEqual([]);
});

test('The README lists every command in the order of --help, and every page', () => {
  const readme = readFileSync('README.md', 'utf8');
  const listed = (row: RegExp) => [...readme.matchAll(row)].map(([, name]) => name);
  expect(listed(/^\| \[`(\w+)`\]/gm)).toEqual(COMMANDS.map(([usage]) => usage.split(' ')[0]));
  const pages = readdirSync('docs').filter((name) => name.endsWith('.md'));
  expect(listed(/^\| \[[^`]+?\]\(docs\/(.+?)\)/gm).sort()).toEqual(pages.sort());
});

test('The JSON Schema is current; `npm run schema` refreshes it', () => {
  expect(JSON.parse(readFileSync('scenarios/scenario.schema.json', 'utf8'))).toEqual(scenarioJsonSchema());
});

test('The manual names every field of a result and of a trace', () => {
  const trace = `${scratch()}/run.ndjson`;
  const result = burstsimJson(['run', 'starter', '--trace', trace]);
  expect(
    undocumented([result, result.iterations[0], result.jobs[0]].flatMap(Object.keys), 'commands.md'),
  ).toEqual([]);
  const lines = readFileSync(trace, 'utf8').trim().split('\n');
  const fields = lines.flatMap((line) => Object.keys(JSON.parse(line)));
  expect(undocumented(fields, 'trace.md', 'commands.md')).toEqual([]);
});
