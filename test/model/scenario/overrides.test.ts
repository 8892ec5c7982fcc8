import { expect, test } from 'vitest';
import { valueAt, withOverrides } from '../../../model/scenario/overrides.ts';
import { resolveScenario } from '../../../model/scenario/resolve.ts';

const document = () => ({
  onPremise: { vms: 3 },
  workload: { input: '1 GB', jobs: [{ name: 'rank', map: { time: '2 s' } }] },
});

test('An override changes a copy, and makes the sections on its path', () => {
  const original = document();
  const changed = withOverrides(original, { 'onPremise.vms': 5, 'link.outages.0.at': '1 s' });
  expect(changed).toEqual({ ...document(), onPremise: { vms: 5 }, link: { outages: [{ at: '1 s' }] } });
  expect(original).toEqual(document());
});

test('An item of a list goes by its position or its name', () => {
  for (const job of ['jobs.0', 'jobs[0]', 'jobs.rank']) {
    const changed = withOverrides(document(), { [`workload.${job}.map.tasks`]: 7 });
    expect(changed.workload.jobs).toEqual([{ name: 'rank', map: { time: '2 s', tasks: 7 } }]);
  }
});

test('A position far past the end of a list is refused', () => {
  expect(() => withOverrides(document(), { 'workload.jobs.4000000000.name': 'x' })).toThrow('it has 0 to 0');
});

test('Null removes a key or an item, and makes nothing where there was nothing', () => {
  const changed = withOverrides(document(), {
    'workload.jobs.0': null,
    'onPremise.vms': null,
    'link.noise': null,
  });
  expect(changed).toEqual({ onPremise: {}, workload: { input: '1 GB', jobs: [] } });
});

test('A section that a YAML alias shares changes in one place only', () => {
  const site = { vms: 3 };
  expect(withOverrides({ onPremise: site, offPremise: site }, { 'offPremise.vms': 9 })).toEqual({
    onPremise: { vms: 3 },
    offPremise: { vms: 9 },
  });
});

test.each(['__proto__.polluted', 'constructor.prototype.polluted', 'onPremise.__proto__.polluted'])(
  '%s is an unknown key and nothing more',
  (path) => {
    expect(() => resolveScenario(withOverrides(document(), { [path]: 1 }))).toThrow('unknown key');
    expect({}.polluted).toBeUndefined();
    expect(valueAt(document(), path.replace('.polluted', ''))).toBeUndefined();
  },
);
