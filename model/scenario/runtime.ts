import * as z from 'zod';
import { count, duration, share, size } from './fields.ts';
import { LIMITS } from './limits.ts';

const settings = z.strictObject({
  heartbeat: duration.describe('Interval at which nodes and application masters call the scheduler.'),
  grantsViaMaster: z
    .boolean()
    .describe("Whether a grant waits for the master's heartbeat. False in Hadoop 1."),
  heartbeatOnStop: z.boolean().describe('Whether a node also calls as soon as a container stops.'),
  masterSlots: count(0, LIMITS.slotsPerVm).describe('Shared containers that the application master takes.'),
  jobSubmit: duration.describe("The client's work before each job reaches the scheduler."),
  jobFiles: size.describe("Each job's jar and other files, which cross the link before it is submitted."),
  masterStartup: duration.describe("From the grant of the master's container to the job's launch."),
  startLaunched: z.boolean().describe("Start the clock at the first job's launch, as a history does."),
  jobSetup: duration.describe("From a job's launch until its master's heartbeats begin."),
  taskStartup: duration.describe('From the launch of a container until its task begins work.'),
  jobCleanup: duration.describe("From the end of a job's last task to the end of the job."),
  masterLinger: duration.describe('How long the master keeps its container after the job.'),
  clientPoll: duration.describe('Interval at which the client asks whether the job has ended.'),
  containersPerHeartbeat: count(1, LIMITS.slotsPerVm).describe('Most grants to a node in one heartbeat.'),
  remotePerHeartbeat: count(1, LIMITS.slotsPerVm).describe('Most of those that have no locality.'),
  localityDelay: count(0, 1e6).describe('Offers that a job declines before a map settles for its site.'),
  slowstart: share.describe('Share of the maps that must finish before reducers start.'),
  reduceRampUp: share.describe('Most of the shared containers that reducers get while maps wait.'),
  reducePreemption: share.describe('Most of the shared containers freed at once for starved maps.'),
  parallelCopies: count(1, 1000).describe('Fetches that one reducer runs at once.'),
  outputsPerFetch: count(1, 1e6).describe('Map outputs of one host that travel in one fetch.'),
  completionPoll: duration.describe('Interval at which a reducer asks which maps have finished.'),
  streamingReducers: z.boolean().describe('Reducers sort while they fetch, and write while they compute.'),
  boundaryRead: size.describe('What a map reads of the next block to finish its last record.'),
  replicationInterval: duration.describe("Between the NameNode's rounds of replication orders."),
  replicationStreams: count(1, 1000).describe('Blocks that one DataNode sends at once.'),
  replicationWork: count(1, 1000).describe('Blocks ordered per round, per live DataNode.'),
  speculation: z.boolean().describe('Whether slow tasks get a backup attempt.'),
  maxAttempts: count(1, 100).describe('Failures of one task that fail the job.'),
  maxMasterAttempts: count(1, 100).describe('Losses of the application master that fail the job.'),
  nodeTimeout: duration.describe('Until the scheduler gives up on a silent VM.'),
  dataNodeTimeout: duration.describe('Until the NameNode gives up on a silent VM.'),
  fetchTimeout: duration.describe('From the first failed fetch until the maps are run again.'),
});

type Settings = z.output<typeof settings>;

/** Each value is a default of Hadoop's or a measurement: docs/real-hadoop.md says which. */
const yarn: Settings = {
  heartbeat: 1,
  grantsViaMaster: true,
  heartbeatOnStop: true,
  masterSlots: 2,
  jobSubmit: 1.8,
  jobFiles: 0,
  masterStartup: 3.6,
  startLaunched: false,
  jobSetup: 0.3,
  taskStartup: 1.7,
  jobCleanup: 0.1,
  masterLinger: 6.4,
  clientPoll: 1,
  containersPerHeartbeat: 100,
  remotePerHeartbeat: 1,
  localityDelay: 40,
  slowstart: 0.05,
  reduceRampUp: 0.5,
  reducePreemption: 0.5,
  parallelCopies: 5,
  outputsPerFetch: 20,
  completionPoll: 1,
  streamingReducers: false,
  boundaryRead: 160_000,
  replicationInterval: 3,
  replicationStreams: 2,
  replicationWork: 2,
  speculation: true,
  maxAttempts: 4,
  maxMasterAttempts: 2,
  nodeTimeout: 600,
  dataNodeTimeout: 630,
  // Three reports, with back-offs of 10 s × 1.3 and 10 s × 1.3² between them.
  fetchTimeout: 29.9,
};

const ideal: Settings = {
  ...yarn,
  heartbeat: 0,
  masterSlots: 0,
  jobSubmit: 0,
  masterStartup: 0,
  jobSetup: 0,
  taskStartup: 0,
  jobCleanup: 0,
  masterLinger: 0,
  clientPoll: 0,
  slowstart: 1,
  completionPoll: 0,
  boundaryRead: 0,
  replicationInterval: 0,
  speculation: false,
  nodeTimeout: 0,
  dataNodeTimeout: 0,
  fetchTimeout: 0,
};

export const PRESETS = { yarn, ideal };

export interface Runtime extends Settings {
  preset: keyof typeof PRESETS;
}

export const runtime = z.codec(
  settings.partial().extend({
    preset: z.enum(['yarn', 'ideal']).default('yarn').describe("Hadoop's defaults, or no overheads at all."),
  }),
  z.custom<Runtime>(),
  { decode: (given) => ({ ...PRESETS[given.preset], ...given }), encode: (value) => value },
);

/** The interval at which a job asks for containers and collects them. */
export function masterHeartbeat({ heartbeat, grantsViaMaster }: Runtime): number {
  return grantsViaMaster ? heartbeat : 0;
}
