import { expect, test } from 'vitest';
import { withOverrides } from '../../model/scenario/overrides.ts';
import { resolveScenario } from '../../model/scenario/resolve.ts';
import { simulate } from '../../sim/simulate.ts';
import { findBottleneck } from '../../study/bottleneck.ts';
import { phaseSeconds } from '../../study/phases.ts';

const JOB = 'workload.jobs.0';

/** 16 slots of each kind, and a job that takes two seconds: each case makes one thing slow. */
function run(overrides) {
  const site = { vms: 2, slots: { map: 4, reduce: 4 } };
  const job = { map: { tasks: 16, time: '1 s' }, shuffle: '1 MB', reduce: { tasks: 16, time: '1 s' } };
  const document = {
    onPremise: site,
    offPremise: site,
    link: { bandwidth: '100 Mbps' },
    runtime: { preset: 'ideal' },
    workload: { input: 0, jobs: [job] },
  };
  const scenario = resolveScenario(withOverrides(document, overrides));
  const result = simulate(scenario);
  return { ...findBottleneck(scenario, result), result };
}

const SLOW_MIGRATION = {
  'workload.input': '16 MB',
  'hdfs.blockSize': '1 MB',
  'hdfs.migrationBandwidth': '100 kbps',
};

/** 64 maps for 8 on-premise and 56 off-premise slots. */
const EIGHT_WAVES = {
  'offPremise.vms': 14,
  'workload.input': '1 GB',
  'hdfs.blockSize': '15.625 MB',
  [JOB]: { map: { time: '2 s' } },
};

test.each([
  ['link', { [`${JOB}.shuffle`]: '10 GB' }, 'its largest load was shuffle traffic'],
  ['link', { [`${JOB}.output`]: '10 GB' }, 'its largest load was job output'],
  [
    'link',
    { 'workload.input': '2 GB', 'hdfs.migration': 'upfront' },
    'towards the cloud, and its largest load was migrating blocks',
  ],
  // Each site writes half of 10 GB, and one copy of it crosses: 5 GB each way take 400 s.
  [
    'link',
    { [`${JOB}.output`]: '10 GB', [`${JOB}.map.time`]: '300 s' },
    'job output alone filled it for about 6 min 40 s',
  ],
  ['migration', { ...SLOW_MIGRATION, 'hdfs.migration': 'upfront' }, 'the first job waited 21 min 20 s'],
  ['migration', { ...SLOW_MIGRATION, [`${JOB}.map.time`]: '10 s' }, 'for want of blocks'],
  // 1 GB at 100 Mbps takes 80 s. A job takes up to eight waves before then, and one wave after.
  [
    'link',
    { ...EIGHT_WAVES, 'workload.iterations': 30 },
    'the migration over the link: it filled the link for about 1 min 20 s',
  ],
  [
    'map-slots',
    { ...EIGHT_WAVES, 'workload.iterations': 200, [`${JOB}.map.tasks`]: 128 },
    '128 maps queue for 64 slots',
  ],
  // The first job's splits are fixed before any block has moved, so more bandwidth would not help it.
  ['migration', { ...EIGHT_WAVES, [`${JOB}.map.time`]: '20 s' }, 'getting the input off-premise'],
  // The same, though its migration fills the link throughout.
  ['migration', EIGHT_WAVES, 'getting the input off-premise'],
  [
    'window',
    { [`${JOB}.shuffle`]: '100 MB', 'link.latency': '100 ms', 'link.window': '10 kB' },
    'each fetch over the link to 400 kbps',
  ],
  ['nic', { [`${JOB}.shuffle`]: '10 GB', 'link.bandwidth': '100 Gbps' }, 'NICs'],
  ['map-slots', { [`${JOB}.map.tasks`]: 160 }, '160 maps queue for 16 slots'],
  [
    'map-slots',
    { 'onPremise.slots': 4, 'offPremise.slots': 4, 'runtime.masterSlots': 2, [`${JOB}.map.time`]: '99 s' },
    '16 maps queue for 14 slots',
  ],
  ['reduce-slots', { [`${JOB}.reduce.tasks`]: 160 }, '160 reducers queue for 16 slots'],
  [
    'map-time',
    { [`${JOB}.map`]: { tasks: 4, time: '99 s' } },
    'the map phase took 99% of the run with only 4 maps',
  ],
  ['reduce-time', { [`${JOB}.reduce`]: { tasks: 1, time: '99 s' } }, 'only 1 reducer for 16 slots'],
  ['overhead', { 'runtime.jobSubmit': '1 min' }, 'starting and ending jobs'],
])('The bottleneck is %s under %j', (kind, overrides, evidence) => {
  expect(run(overrides)).toMatchObject({ kind, sentence: expect.stringContaining(evidence) });
});

test('The time before the first job is a phase of its own', () => {
  // 16 MB at 100 kbps take 1,280 s.
  const { result } = run({ ...SLOW_MIGRATION, 'hdfs.migration': 'upfront' });
  const phases = phaseSeconds(result);
  expect(phases.wait).toBeCloseTo(1280);
  expect(Object.values(phases).reduce((a, b) => a + b)).toBeCloseTo(result.makespanSeconds);
});
