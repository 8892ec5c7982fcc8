import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { overridesFrom } from '../../cli/options/scenario.ts';
import { loadScenario } from '../../io/scenario/load.ts';
import { simulate } from '../../sim/simulate.ts';

const folder = new URL('../../scenarios/lessons/', import.meta.url);
const lessons = readdirSync(folder).flatMap((file) => /^(.*)\.yaml$/.exec(file)?.[1] ?? []);

function makespan(lesson, ...set) {
  const result = simulate(loadScenario(lesson, overridesFrom({ set })));
  expect(result.failure).toBeNull();
  return result.makespanSeconds;
}

test.each(lessons)('the lesson %s runs, and so does each change that it suggests', (lesson) => {
  const suggestions = readFileSync(new URL(`${lesson}.yaml`, folder), 'utf8').match(/^# Try: .*/gm);
  makespan(lesson);
  for (const suggestion of suggestions) {
    const settings = [...suggestion.matchAll(/--set (?:'([^']+)'|(\S+))/g)];
    makespan(lesson, ...settings.map(([, quoted, bare]) => quoted ?? bare));
  }
});

test('the lessons teach what their comments say', () => {
  expect(makespan('waves')).toBe(30);
  expect(makespan('weak-link')).toBeCloseTo(100, 9);
  expect(makespan('weak-link', 'link.bandwidth=1Gbps')).toBeCloseTo(28, 9);
  expect(makespan('migration')).toBeLessThan(makespan('migration', 'hdfs.migration=upfront'));
  expect(makespan('stragglers')).toBeLessThan(makespan('stragglers', 'runtime.speculation=false'));
  expect(makespan('failures')).toBeGreaterThan(makespan('failures', 'faults.vmLosses=[]'));
  expect(makespan('elastic')).toBeLessThanOrEqual(3600);
});
