import { mean, range } from 'd3-array';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { withOverrides } from '../../../model/scenario/overrides.ts';
import { resolveScenario } from '../../../model/scenario/resolve.ts';
import { planJobs } from '../../../model/workload/plan.ts';
import { simulate } from '../../../sim/simulate.ts';
import { profile } from '../../../study/profile/profile.ts';
import { historyOf } from './history-of.ts';

const rank = {
  name: 'rank',
  map: { time: '0.5 s', rate: '5 MB/s', spread: [0.9, 1, 1.1] },
  shuffle: '2x',
  sort: { rate: '100 MB/s' },
  reduce: { tasks: 8, time: '0.5 s', rate: '20 MB/s' },
  output: '0.5x',
};
const TRUTH = {
  onPremise: { vms: 4, slots: 5 },
  hdfs: { blockSize: '100 MB', replication: 2 },
  runtime: { startLaunched: true, masterStartup: '7 s', jobSubmit: '3 s', jobCleanup: '2 s', clientPoll: 0 },
  workload: { input: '6 GB', iterations: 3, jobs: [rank] },
};

const truthWith = (overrides) => withOverrides(TRUTH, overrides);
const profiled = (document, known?) => resolveScenario(profile(historyOf(document), known).scenario);
const makespan = (document) =>
  mean(range(4), (seed) => simulate({ ...resolveScenario(document), seed }).makespanSeconds);
const error = (predicted, actual) => Math.abs(makespan(predicted) / makespan(actual) - 1);

describe('the history of a known scenario', () => {
  const { scenario: document, check, findings } = profile(historyOf(TRUTH));
  const { onPremise, hdfs, runtime, workload } = resolveScenario(document);

  test('gives back its cluster and its gaps', () => {
    expect(onPremise).toMatchObject({ vms: 4, slots: 5 });
    expect(hdfs).toMatchObject({ blockSize: 1e8, replication: 2 });
    expect(runtime).toMatchObject({ jobSubmit: 3, jobCleanup: 2 });
    expect(Math.abs(runtime.masterStartup - 7)).toBeLessThan(1);
  });

  test('gives back its iterations and sizes, relative to the input', () => {
    expect(workload).toMatchObject({ input: 6e9, iterations: 3, before: [], after: [] });
    expect(workload.jobs).toMatchObject([{ shuffle: { ofInput: 2 }, output: { ofInput: 0.5 } }]);
    expect(workload.jobs[0].map.tasks).toBeUndefined();
  });

  test('gives back compute alone, without start-up, transfer or the wait for maps', () => {
    const [{ map, sort, reduce }] = workload.jobs;
    const seconds = ({ time, rate }, bytes) => time + bytes / rate;
    expect(seconds(map, 1e8) / 20.5).toBeCloseTo(1, 1);
    expect(seconds(sort, 1.5e9) / 15).toBeCloseTo(1, 0.7);
    expect(seconds(reduce, 1.5e9) / 75.5).toBeCloseTo(1, 1);
  });

  test('reports its own error, and where each value came from', () => {
    expect(Math.abs(check.errorPercent)).toBeLessThan(2);
    const basis = Object.fromEntries(findings.map((finding) => [finding.path, finding.basis]));
    expect(basis).toMatchObject({
      'hdfs.blockSize': 'read',
      'onPremise.vms': 'inferred',
      'onPremise.nic': 'assumed',
    });
  });

  test.each([
    ['four times the reducers', { 'workload.jobs.0.reduce.tasks': 32 }],
    ['two reducers', { 'workload.jobs.0.reduce.tasks': 2 }],
    ['a late slow start', { 'runtime.slowstart': 1 }],
    ['five times the input', { 'workload.input': '30 GB' }],
    ['three times the VMs', { 'onPremise.vms': 12 }],
    ['eight rented VMs', { 'offPremise.vms': 8, 'link.bandwidth': '500 Mbps' }],
  ])('predicts the run with %s to within 4%%', (_, overrides) => {
    expect(error(withOverrides(document, overrides), truthWith(overrides))).toBeLessThan(0.04);
  });
});

test('a hot reducer keeps its share, and shows the fixed cost and the rate', () => {
  const reduce = { tasks: 8, time: '10 s', rate: '20 MB/s', skew: [1, 1, 1, 1, 1, 1, 2, 8] };
  const [job] = profiled(truthWith({ 'workload.jobs.0.reduce': reduce, 'workload.jobs.0.output': 0 }))
    .workload.jobs;
  expect(Math.max(...job.reduce.skew)).toBe(4);
  expect(job.reduce.time / 10).toBeCloseTo(1, 1);
  expect(job.reduce.rate / 2e7).toBeCloseTo(1, 1);
});

test('failed and superseded attempts leave the times alone', () => {
  const clean = historyOf(TRUTH);
  const littered = clean.map((job) => {
    const late = (map, outcome) => ({ ...map, outcome, startMs: job.finishMs, finishMs: job.finishMs + 9e5 });
    const [first, second, third] = job.maps;
    return {
      ...job,
      maps: [...job.maps, late(first, 'FAILED'), late(second, 'KILLED'), late(third, 'SUCCEEDED')],
    };
  });
  expect(profile(littered).scenario.workload).toEqual(profile(clean).scenario.workload);
});

test('failed, cut-off and repeated jobs are listed and left out', () => {
  const [first, second, third] = historyOf(TRUTH);
  const result = profile([first, first, { ...second, status: 'KILLED' }, { ...third, status: null }]);
  expect(result.jobs).toHaveLength(4);
  expect(result.leftOut.map(({ reason }) => reason)).toEqual([
    'a second copy of the job',
    'ended as KILLED',
    'cut off before its end',
  ]);
  expect(result.scenario.workload.iterations).toBe(1);
  expect(profile([{ ...first, status: 'FAILED' }]).scenario).toBeNull();
});

test('a chain of jobs is followed, and a first round that grows the data runs once', () => {
  const step = { ...rank, reads: 'previous', output: '1x' };
  const workload = {
    input: '1.6 GB',
    iterations: 3,
    before: [{ ...rank, output: '1.5x' }],
    jobs: [step],
    after: [{ name: 'top', reads: 'previous', map: { rate: '50 MB/s' }, output: '0.01x' }],
  };
  const shapes = (scenario) =>
    Array.from(planJobs(scenario), ({ stage, reads, maps, outputBytes }) => [
      stage,
      reads,
      maps,
      outputBytes,
    ]);
  const truth = { ...TRUTH, workload };
  expect(shapes(profiled(truth))).toEqual(shapes(resolveScenario(truth)));
});

test('a slow start that no configuration states shows in when the reducers came', () => {
  const history = historyOf(truthWith({ 'runtime.slowstart': 1 })).map((job) => ({ ...job, settings: {} }));
  expect(profile(history).scenario.runtime.slowstart).toBe(1);
});

test('a Hadoop 1 job gives typed slots, and a JobTracker in place of a master', () => {
  const tracker = { heartbeat: '3 s', grantsViaMaster: false, heartbeatOnStop: false, remotePerHeartbeat: 2 };
  const truth = truthWith({
    'onPremise.slots': { map: 3, reduce: 2 },
    runtime: { ...TRUTH.runtime, ...tracker },
  });
  const { scenario, check } = profile(historyOf(truth).map((job) => ({ ...job, framework: 'hadoop1' })));
  expect(scenario).toMatchObject({ onPremise: { slots: { map: 3, reduce: 2 } }, runtime: tracker });
  expect(Math.abs(check.errorPercent)).toBeLessThan(3);
});

test.each([
  ['wide', { 'onPremise.vms': 24, 'workload.input': '120 GB', 'workload.jobs.0.reduce.tasks': 48 }],
  ['long', { 'workload.input': '600 GB', 'workload.jobs.0.shuffle': '0.05x', 'workload.jobs.0.output': 0 }],
])('a %s job is checked on a scale model, which agrees with the full simulation', (_, overrides) => {
  const { scenario, check } = profile(historyOf(truthWith({ ...overrides, 'workload.iterations': 1 })));
  const full = simulate(resolveScenario(scenario)).makespanSeconds;
  expect(check.scaled).toBe(true);
  expect(Math.abs(check.simulatedSeconds / full - 1)).toBeLessThan(0.04);
  expect(Math.abs(full / check.observedSeconds - 1)).toBeLessThan(0.04);
});

test("a job that sets its own replication leaves the cluster's alone", () => {
  const history = historyOf(TRUTH).map((job) => ({ ...job, settings: { outputReplication: 1 } }));
  const { hdfs, workload } = profile(history.slice(0, 1)).scenario;
  expect([hdfs.replication, workload.jobs[0].outputReplication]).toEqual([3, 1]);
});

test('paths overrule sizes in telling which job feeds which', () => {
  const [first, second] = historyOf(
    truthWith({ 'workload.jobs.0.output': '1x', 'workload.input': '1.6 GB' }),
  );
  const reads = (inputPath) => {
    const writer = { ...first, settings: { outputPath: 'hdfs://master:8020/out/1' } };
    const reader = { ...second, settings: { inputPaths: [inputPath] } };
    return profile([writer, reader]).scenario.workload.jobs.at(-1).reads;
  };
  expect(['/out/1/part-*', '/out/10', '/in'].map(reads)).toEqual(['previous', undefined, undefined]);
});

test('an input of many small files keeps a block for each', () => {
  const { workload } = profiled(truthWith({ 'workload.input': '900 MB', 'workload.fileSize': '30 MB' }));
  expect(workload.fileSize).toBe(3e7);
});

describe('tasks that wrote faster than 1 Gbps allows', () => {
  const generate = { name: 'generate', map: { tasks: 18, time: '5 s' }, output: '36 GB' };
  const truth = {
    ...TRUTH,
    onPremise: { vms: 4, slots: 5, nic: '10 Gbps' },
    workload: { input: 0, jobs: [generate] },
  };

  test('show a faster network', () => {
    expect(profiled(truth).onPremise.nic).toBe(1.25e9);
  });

  test('do not overrule what the user knows', () => {
    const { onPremise } = profiled(truth, { nic: 5e9, vms: 6, slots: 7 });
    expect(onPremise).toMatchObject({ nic: 5e9, vms: 6, slots: 7 });
  });
});

test('any history, however odd its figures, gives a scenario that runs or none', () => {
  const amount = fc.oneof(fc.constantFrom(NaN, 0), fc.nat(1000), fc.nat(2e9));
  const instant = fc.oneof(
    { weight: 30, arbitrary: fc.nat(1e5) },
    { weight: 1, arbitrary: fc.constant(NaN) },
  );
  const attempt = fc
    .record({
      task: fc.nat(5),
      outcome: fc.constantFrom('SUCCEEDED', 'SUCCEEDED', 'FAILED', null),
      host: fc.constantFrom('a', 'b', ''),
      startMs: instant,
      shuffleFinishMs: instant,
      sortFinishMs: instant,
      finishMs: fc.nat(1e5),
      hdfsBytesRead: amount,
      hdfsBytesWritten: amount,
      shuffleBytes: amount,
    })
    .map((each) => ({ ...each, finishMs: each.startMs + each.finishMs }));
  const job = fc.record({
    id: fc.uuid(),
    name: fc.constantFrom(null, 'a', 'b'),
    status: fc.constant('SUCCEEDED'),
    framework: fc.constantFrom('yarn', 'hadoop1'),
    submitMs: instant,
    launchMs: instant,
    finishMs: fc.nat(4e5),
    maps: fc.array(attempt, { maxLength: 6 }),
    reduces: fc.array(attempt, { maxLength: 3 }),
    inputHosts: fc.constantFrom(new Set(), new Set(['a', 'c'])),
    settings: fc.constantFrom(
      {},
      { mapMemoryMb: 1e6, replication: 99 },
      { masterMemoryMb: 1e5, slowstart: 0 },
    ),
  });
  const property = fc.property(fc.array(job, { maxLength: 4 }), (jobs) => {
    const { check, leftOut } = profile(jobs);
    if (check) expect(check.simulatedSeconds).toBeGreaterThanOrEqual(0);
    else expect(leftOut).toHaveLength(jobs.length);
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});
