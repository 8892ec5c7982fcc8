import { describe, expect, test } from 'vitest';
import { PRESETS } from '../../model/scenario/runtime.ts';
import { rampUp, reducersToPreempt, slowStartPassed } from '../../sim/job/reducer-share.ts';
import { DelayScheduling, NODE, REMOTE, SITE } from '../../sim/scheduler/locality.ts';
import { makespan, runTiny, tinyScenario } from '../support/tiny.ts';

describe('locality', () => {
  const job = { map: { time: '30 s' } };
  const hybrid = { 'offPremise.vms': 1, 'workload.input': '200 MB' };

  test('under preferred, an idle off-premise slot pulls a block over the link', () => {
    const run = runTiny(job, hybrid);
    expect([run.makespanSeconds, run.linkBytes.input]).toEqual([10 + 30, 100e6]);
    expect(run.events.task.map((task) => task.locality)).toEqual(['node', 'remote']);
  });

  test('under enforced, it stays idle', () => {
    const run = runTiny(job, { ...hybrid, 'scheduler.locality': 'enforced' });
    expect([run.makespanSeconds, run.linkBytes.input]).toEqual([60, 0]);
  });

  test('replicas that arrive during a job serve only the next one', () => {
    const migrating = {
      'scheduler.locality': 'enforced',
      'hdfs.migration': 'async',
      'workload.iterations': 2,
    };
    const { iterations, migration } = runTiny(job, { ...hybrid, ...migrating });
    expect(migration.seconds).toBe(20);
    expect(iterations.map((each) => [each.seconds, each.offPremiseMaps, each.migratedShare])).toEqual([
      [60, 0, 0],
      [30, 1, 1],
    ]);
  });

  test("a map whose block's VM is busy reads it from there, within the site", () => {
    const twoVms = { 'onPremise.vms': 2, 'onPremise.nic': '10 MB/s', 'workload.input': '100 MB' };
    const run = runTiny({ map: { tasks: 2, time: '30 s' } }, twoVms);
    expect(run.events.task.map((task) => [task.locality, task.endSeconds])).toEqual([
      ['node', 30],
      ['site', 5 + 30],
    ]);
  });

  test('a map without input runs anywhere, even under enforced', () => {
    const run = runTiny(
      { map: { tasks: 2, time: '5 s' } },
      { 'offPremise.vms': 1, 'scheduler.locality': 'enforced' },
    );
    expect(run.makespanSeconds).toBe(5);
  });

  test('delay scheduling looks to the site after so many offers, and starts afresh after a local grant', () => {
    const delay = new DelayScheduling(2);
    const offers = (count) => Array.from({ length: count }, () => delay.reach(REMOTE, 4, 100, 4));
    expect(offers(5)).toEqual([NODE, NODE, SITE, SITE, REMOTE]);
    delay.accepted(REMOTE);
    expect(offers(1)).toEqual([REMOTE]);
    delay.accepted(SITE);
    expect(offers(1)).toEqual([NODE]);
  });
});

describe('overheads', () => {
  const overheads = {
    runtime: {
      preset: 'yarn',
      jobSubmit: '1 s',
      masterStartup: '4 s',
      jobSetup: '0 s',
      taskStartup: '2 s',
      jobCleanup: '0.25 s',
    },
  };
  const noMaster = { ...overheads, 'onPremise.slots': { map: 1, reduce: 1 } };

  test('a reducer starts on the third heartbeat after its map: one to decide, one to ask, one to collect', () => {
    const [map, reducer] = runTiny({ map: { tasks: 1, time: '0.5 s' }, reduce: {} }, noMaster).events.task;
    expect(reducer.startSeconds - map.endSeconds).toBeCloseTo(0.5 + 1 + 1, 9);
  });

  test('a job pays submission, start-up, two heartbeats, clean-up and a poll', () => {
    const { jobs, events } = runTiny({ map: { tasks: 1, time: '10 s' } }, noMaster);
    // Launched at 5 s, it asks at 6 s, and collects its container at 7 s.
    expect(events.task[0]).toMatchObject({ startSeconds: 7, readStartSeconds: 9, endSeconds: 19 });
    expect(jobs[0]).toMatchObject({
      launchSeconds: 5,
      finishSeconds: 19.25,
      seconds: 20,
      overheadSeconds: 8,
    });
  });

  test("a freed slot is granted at once, and used at the master's next heartbeat", () => {
    const { events } = runTiny({ map: { tasks: 2, time: '10.5 s' } }, noMaster);
    expect(events.task[1]).toMatchObject({ grantSeconds: 19.5, startSeconds: 20 });
  });

  test('with startLaunched, only the first job skips its submission', () => {
    const fromLaunch = { ...noMaster, 'runtime.startLaunched': true, 'workload.iterations': 2 };
    const { jobs } = runTiny({ map: { tasks: 1, time: '10 s' } }, fromLaunch);
    expect(jobs.map((job) => job.launchSeconds - job.startSeconds)).toEqual([0, 5]);
  });

  test('a VM gets one container without locality for each heartbeat', () => {
    const { events } = runTiny({ map: { tasks: 3, time: '9 s' } }, { ...noMaster, 'onPremise.slots.map': 3 });
    expect(events.task.map((task) => task.startSeconds)).toEqual([7, 8, 9]);
  });

  test('a scheduler that ignores locality fills the VM in one heartbeat', () => {
    const fifo = { ...noMaster, 'onPremise.slots.map': 3, 'runtime.remotePerHeartbeat': 3 };
    const { events } = runTiny({ map: { tasks: 3, time: '9 s' } }, fifo);
    expect(events.task.map((task) => task.startSeconds)).toEqual([7, 7, 7]);
  });

  test.each([
    ['at once', true, 0],
    ["at the VM's next heartbeat", false, 0.75],
  ])('without a master in between, a freed slot is used %s', (_, heartbeatOnStop, gap) => {
    const tracker = {
      ...noMaster,
      'runtime.grantsViaMaster': false,
      'runtime.heartbeatOnStop': heartbeatOnStop,
    };
    const [first, second] = runTiny({ map: { tasks: 2, time: '10.25 s' } }, tracker).events.task;
    expect(first.startSeconds).toBe(first.grantSeconds);
    expect(second.startSeconds - first.endSeconds).toBeCloseTo(gap, 9);
  });

  test('the master takes two of four containers', () => {
    const cluster = { 'onPremise.slots': 4, 'runtime.masterSlots': 2 };
    expect(makespan({ map: { tasks: 4, time: '10 s' } }, cluster)).toBe(20);
  });

  test("the next job's master waits for the last one to leave", () => {
    const cluster = { 'onPremise.slots': 3, 'runtime.masterSlots': 2, 'runtime.masterLinger': '5 s' };
    expect(makespan({ map: { tasks: 1, time: '10 s' } }, { ...cluster, 'workload.iterations': 2 })).toBe(25);
  });

  test.each([1, 2])('one VM of %i containers is refused, being too small for the master', (slots) => {
    expect(() => tinyScenario({ map: { tasks: 1 } }, { ...overheads, 'onPremise.slots': slots })).toThrow(
      /onPremise.slots.*application master takes 2/,
    );
  });

  test('a month of idle heartbeats on a thousand VMs is simulated', () => {
    const seconds = makespan(
      { map: { time: '30 d' } },
      {
        ...noMaster,
        'offPremise.vms': 1000,
        'scheduler.locality': 'enforced',
        'workload.input': '200 MB',
        'runtime.speculation': false,
      },
    );
    expect(seconds - 60 * 86_400).toBeGreaterThan(11);
    expect(seconds - 60 * 86_400).toBeLessThan(15);
  });
});

describe('reducers in a shared pool', () => {
  const standing = {
    maps: 100,
    finishedMaps: 20,
    waitingMaps: 62,
    runningMaps: 18,
    runningReducers: 1,
    headroom: 1,
  };

  test('they start after the slow-start share of maps, rounded up', () => {
    const passed = (finishedMaps, slowstart) => slowStartPassed({ ...standing, finishedMaps }, { slowstart });
    expect([passed(6, 0.07), passed(7, 0.07), passed(7, 0.071)]).toEqual([false, true, false]);
  });

  test('they earn containers as maps finish, up to half, and get what maps do not need', () => {
    expect(rampUp(standing, PRESETS.yarn)).toBe(0.2 * 20 - 1);
    expect(rampUp({ ...standing, finishedMaps: 70, waitingMaps: 12 }, PRESETS.yarn)).toBe(0.5 * 20 - 1);
    expect(rampUp({ ...standing, waitingMaps: 2, runningMaps: 3, headroom: 16 }, PRESETS.yarn)).toBe(
      20 - 5 - 1,
    );
    expect(rampUp({ ...standing, waitingMaps: 0 }, PRESETS.yarn)).toBe(Infinity);
  });

  test('preemption frees enough for the waiting maps, and half of the containers at most', () => {
    const full = { ...standing, runningMaps: 0, runningReducers: 20, headroom: 0 };
    expect(reducersToPreempt({ ...full, waitingMaps: 3 }, PRESETS.yarn)).toBe(3);
    expect(reducersToPreempt(full, PRESETS.yarn)).toBe(10);
  });

  test('a reducer that holds the only container that maps can use is preempted', () => {
    const run = runTiny(
      { map: { time: '10 s' }, reduce: { time: '1 s' } },
      {
        'offPremise.vms': 1,
        'scheduler.locality': 'enforced',
        'workload.input': '400 MB',
        'runtime.slowstart': 0.5,
      },
    );
    // It takes the on-premise slot after the second map, and is then sent off-premise.
    expect([run.makespanSeconds, run.attempts.preempted]).toEqual([41, 1]);
  });
});
