import { describe, expect, it } from 'vitest';
import { guaranteedBounds } from '../../../model/closed-form/guaranteed.ts';
import { simulate } from '../../../sim/simulate.ts';
import { validate } from '../../../study/validate/validate.ts';
import { randomScenario } from '../../support/random-scenario.ts';
import { ACROSS, tinyScenario } from '../../support/tiny.ts';

/** Expects the pair, and that the run is inside it without any tolerance. */
function expectBounds(jobs, overrides, lower, upper) {
  const scenario = tinyScenario(jobs, overrides);
  const { lowerSeconds, upperSeconds } = guaranteedBounds(scenario);
  expect(lowerSeconds).toBeCloseTo(lower, 5);
  expect(upperSeconds).toBeCloseTo(upper, 5);
  const { makespanSeconds } = simulate(scenario);
  expect(makespanSeconds).toBeGreaterThanOrEqual(lowerSeconds);
  expect(makespanSeconds).toBeLessThanOrEqual(upperSeconds);
}

const maps = (tasks, time) => ({ map: { tasks, time } });

describe('the guaranteed bounds', () => {
  it('meet where equal tasks run in whole waves', () => {
    expectBounds(maps(9, '10 s'), { 'onPremise.slots': 4 }, 30, 30);
  });

  it('hold for the tasks that break equation 13', () => {
    // 7 s of work on two slots; at worst the other three come before the longest: 4 / 2 + 3.
    const time = { samples: ['2 s', '1 s', '1 s', '3 s'] };
    for (let seed = 0; seed < 12; seed++) expectBounds(maps(4, time), { 'onPremise.slots': 2, seed }, 3.5, 5);
  });

  it('are never below the longest task', () => {
    expectBounds(maps(3, { samples: ['1 s', '1 s', '50 s'] }), { 'onPremise.slots': 4 }, 50, 50);
  });

  it('weigh slots by their speed', () => {
    // 80 s of work at a total speed of 4. The last task may begin after 70 / 4 s, on the slow VM.
    expectBounds(maps(8, '10 s'), { 'offPremise.vms': 1, 'offPremise.speed': 3 }, 20, 27.5);
  });

  it('count no off-premise slot for input that enforced locality keeps at home', () => {
    const sites = { 'offPremise.vms': 9, 'scheduler.locality': 'enforced', 'workload.input': '400 MB' };
    expectBounds({ map: { time: '10 s' } }, sites, 40, 40);
  });

  it('count only the blocks that the link can bring to stock Hadoop', () => {
    // Each block takes 10 s to cross, so five are run at home while five cross. At worst, ten cross and
    // then one wave runs.
    expectBounds({ map: { time: '10 s' } }, { 'offPremise.vms': 9, 'workload.input': '1 GB' }, 50, 110);
  });

  it('let a later job use what has migrated, or wait for more', () => {
    const scenario = tinyScenario(
      { map: { time: '10 s' } },
      {
        'offPremise.vms': 9,
        'link.bandwidth': '5 MB/s',
        'hdfs.migration': 'async',
        'scheduler.locality': 'enforced',
        'workload.input': '1 GB',
        'workload.iterations': 2,
      },
    );
    // Five blocks move during the first 100 s. A sixth would save 10 s, but needs 20 s more.
    expect(guaranteedBounds(scenario).lowerSeconds).toBeCloseTo(150, 5);
    expect(simulate(scenario).makespanSeconds).toBeGreaterThanOrEqual(150);
  });

  it('count an upfront migration at the rate of the link', () => {
    const upfront = { 'offPremise.vms': 1, 'hdfs.migration': 'upfront', 'workload.input': '200 MB' };
    // The upper bound lets both blocks be read through one NIC.
    expectBounds({ map: { time: '10 s' } }, upfront, 30, 30.2);
  });

  it('count a shuffle that must cross the link', () => {
    const job = { ...maps(1, '5 s'), shuffle: '300 MB', reduce: { time: '0 s' } };
    const enforced = { ...ACROSS, 'scheduler.locality': 'enforced' };
    expectBounds(job, enforced, 35, 35);
  });

  it('count output that the rack-aware rule sends over the link', () => {
    const job = { ...maps(1, '5 s'), reduce: { time: '2 s' }, output: '300 MB' };
    expectBounds(job, { ...ACROSS, 'hdfs.replication': 2 }, 37, 37);
  });

  it('count the start-up and the heartbeats of YARN', () => {
    const yarn = { preset: 'yarn', jobSubmit: '1 s', masterStartup: '4 s', jobSetup: '0 s' };
    const runtime = { ...yarn, taskStartup: '2 s', jobCleanup: '0.5 s', clientPoll: '1 s' };
    // At least 1 + 4 s, two heartbeats, 2 + 10 s and the clean-up. At most, a heartbeat more for each of
    // the two grants, and a poll.
    expectBounds(maps(1, '10 s'), { 'onPremise.slots': 3, runtime }, 19.5, 22.5);
  });

  it('count the heartbeats that a VM needs to refill its slots one at a time', () => {
    const runtime = { preset: 'ideal', heartbeat: '3 s', heartbeatOnStop: false, grantsViaMaster: false };
    const scenario = tinyScenario(maps(80, '1 s'), { 'onPremise.slots': 8, runtime });
    const { makespanSeconds } = simulate(scenario);
    expect(makespanSeconds).toBeGreaterThan(79 * 3);
    expect(guaranteedBounds(scenario).upperSeconds).toBeGreaterThanOrEqual(makespanSeconds);
  });

  it.each([
    ['faults.taskFailures', 0.1],
    ['faults.stragglers', { probability: 0.1, slowdown: 3 }],
    ['faults.vmLosses', [{ at: '1 s' }]],
    ['link.noise', { sigma: 0.2 }],
    ['link.outages', [{ at: '1 s', for: '1 s' }]],
    ['link.schedule', [{ at: '1 s', bandwidth: '1 Mbps' }]],
    ['offPremise.schedule', [{ at: '1 s', vms: 2 }]],
    ['offPremise.autoscale', { deadline: '1 h' }],
  ])('do not apply with %s, and say so', (path, value) => {
    const result = guaranteedBounds(tinyScenario(maps(1, '1 s'), { 'offPremise.vms': 1, [path]: value }));
    expect(result).toEqual({ lowerSeconds: null, upperSeconds: null, reason: expect.stringContaining(path) });
  });

  it('hold for the whole, each iteration and each phase of 400 random scenarios, as do the invariants', () => {
    for (let number = 0; number < 400; number++) {
      const { guaranteed, breaches } = validate(randomScenario(number), 1);
      expect({ ...guaranteed, breaches }, `scenario ${number}`).toMatchObject({
        violations: [],
        breaches: [],
      });
    }
  }, 120_000);
});
