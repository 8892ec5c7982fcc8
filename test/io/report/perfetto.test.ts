import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { group } from 'd3-array';
import { expect, test } from 'vitest';
import { writePerfetto } from '../../../io/report/perfetto.ts';
import { loadScenario } from '../../../io/scenario/load.ts';
import { simulate } from '../../../sim/simulate.ts';
import { scratch } from '../../scratch.ts';
import { ACROSS, tinyScenario } from '../../support/tiny.ts';

function exported(scenario) {
  const file = join(scratch(), 'timeline.json');
  writePerfetto(file, scenario, (observer) => simulate(scenario, observer));
  return group(JSON.parse(readFileSync(file, 'utf8')).traceEvents, ({ ph }) => ph);
}

test('a run becomes slices in microseconds, named tracks and counters of the link', () => {
  const job = {
    name: 'a "sum"',
    map: { tasks: 1, time: '2 s' },
    shuffle: '100 MB',
    reduce: { tasks: 1, time: '4 s' },
  };
  const events = exported(tinyScenario(job, { ...ACROSS, name: 'Tiny' }));
  const processes = events.get('M').filter(({ name }) => name === 'process_name');
  const nameOf = (pid) => processes.find((process) => process.pid === pid).args.name;
  expect(events.get('X').map(({ pid, name, ts, dur }) => [nameOf(pid), name, ts, dur])).toEqual([
    ['On-premise VM 0', 'Map 0', 0, 2e6],
    ['On-premise VM 0', 'Map', 0, 2e6],
    ['Off-premise VM 1', 'Reducer 0', 2e6, 14e6],
    ['Off-premise VM 1', 'Shuffle', 2e6, 10e6],
    ['Off-premise VM 1', 'Sort and reduce', 12e6, 4e6],
    ['Tiny', 'a "sum"', 0, 16e6],
  ]);
  const shuffle = events.get('C').filter(({ name }) => name === 'Link to the cloud: shuffle');
  expect(shuffle.map(({ ts, args }) => [ts, args.Mbps])).toEqual([
    [0, 0],
    [2e6, 80],
    [12e6, 0],
  ]);
});

test('the slices of each thread nest, as Perfetto requires, and each thread has one process and a name', () => {
  const events = exported(loadScenario('starter', { 'workload.iterations': 2, 'faults.taskFailures': 0.1 }));
  const named = new Set(events.get('M').flatMap(({ name, tid }) => (name === 'thread_name' ? tid : [])));
  expect(events.get('X').length).toBeGreaterThan(500);
  for (const [tid, slices] of group(events.get('X'), (slice) => slice.tid)) {
    const straddles = (a, b) => a.ts < b.ts && b.ts < a.ts + a.dur && a.ts + a.dur < b.ts + b.dur;
    expect(slices.filter((a) => slices.some((b) => straddles(a, b)))).toEqual([]);
    expect(new Set(slices.map(({ pid }) => pid)).size).toBe(1);
    expect(named).toContain(tid);
  }
});
