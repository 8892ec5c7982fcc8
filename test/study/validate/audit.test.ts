import { describe, expect, it } from 'vitest';
import { simulate } from '../../../sim/simulate.ts';
import { Audit, auditedRun } from '../../../study/validate/audit.ts';
import { randomFaultyScenario } from '../../support/random-scenario.ts';
import { tinyScenario } from '../../support/tiny.ts';

const scenario = tinyScenario(
  { map: { time: '10 s' }, shuffle: '200 MB', reduce: { tasks: 6, time: '1 s' }, output: '100 MB' },
  {
    'onPremise.vms': 3,
    'offPremise.vms': 3,
    'hdfs.replication': 3,
    'hdfs.migration': 'async',
    'scheduler.locality': 'enforced',
    'workload.input': '600 MB',
    'workload.iterations': 2,
  },
);

/** The invariants that are reported once the first event of a kind has been replaced. */
function brokenBy(kind: object, replace: (event) => object[]) {
  const audit = new Audit(scenario);
  let replaced = false;
  const result = simulate(scenario, (event) => {
    const matches = !replaced && Object.entries(kind).every(([key, value]) => event[key] === value);
    replaced ||= matches;
    for (const each of matches ? replace(event) : [event]) audit.observe(each);
  });
  expect(replaced).toBe(true);
  return [...new Set(audit.finish(result).map(({ invariant }) => invariant))];
}

const [MAP, FETCH, WRITE] = [
  { kind: 'map' },
  { type: 'transfer', cause: 'shuffle' },
  { type: 'transfer', cause: 'output' },
];

describe('the audit', () => {
  it('finds nothing in an untouched run', () => {
    expect(brokenBy(MAP, (event) => [event])).toEqual([]);
  });

  it.each([
    ['a lost transfer', FETCH, () => [], 'bytes conserved'],
    ['a map that reads too much', MAP, (event) => [{ ...event, inputBytes: 101e6 }], 'bytes conserved'],
    ['two tasks in one slot', MAP, (event) => [{ ...event, vm: (event.vm + 1) % 3 }], 'slot capacity'],
    [
      'a link that is too narrow',
      { type: 'link' },
      (event) => [{ ...event, upBytesPerSecond: 9.9e6 }],
      'network capacity',
    ],
    [
      'a transfer in no time',
      FETCH,
      (event) => [{ ...event, startSeconds: event.endSeconds }],
      'network capacity',
    ],
    ['a pulled block', FETCH, (event) => [{ ...event, cause: 'input', path: [0, 5] }], 'enforced locality'],
    [
      'a remote map off-premise',
      MAP,
      (event) => [{ ...event, vm: 5, locality: 'remote' }],
      'enforced locality',
    ],
    [
      'a dropped replica',
      { type: 'replica' },
      (event) => [{ ...event, replicas: event.replicas.slice(1) }],
      'replication',
    ],
    ['a short pipeline', WRITE, (event) => [{ ...event, path: event.path.slice(0, 2) }], 'replication'],
    ['a task that ends twice', MAP, (event) => [event, event], 'each task once'],
    ['a task that never ends', MAP, () => [], 'each task once'],
    ['a job that never ends', { type: 'job', job: 1 }, () => [], 'each task once'],
    [
      'a task that ends before it starts',
      MAP,
      (event) => [{ ...event, startSeconds: 99 }],
      'time runs forward',
    ],
  ])('finds %s', (_, kind, replace, invariant) => {
    expect(brokenBy(kind, replace)).toContain(invariant);
  });

  it('finds nothing in 300 runs under random faults, which all end', () => {
    for (let number = 0; number < 300; number++) {
      expect(auditedRun(randomFaultyScenario(number)).breaches, `scenario ${number}`).toEqual([]);
    }
  }, 120_000);
});
