import { bisectRight, max, mean, min } from 'd3-array';
import { attemptSeconds, type JobSettings, secondsBetween } from '../../model/history/observed-job.ts';
import { inOrder, openingGrants, slotGapSeconds } from '../../model/history/timeline.ts';
import { LIMITS } from '../../model/scenario/limits.ts';
import { PRESETS } from '../../model/scenario/runtime.ts';
import { assumed, type Found, inferred, read, readOrDefault, seconds } from './findings.ts';
import type { Run } from './runs.ts';

/** The runtime settings that say how containers are handed out. Those left out are the Capacity scheduler's. */
export interface Scheduling {
  heartbeat: Found<string>;
  grantsViaMaster?: Found<boolean>;
  heartbeatOnStop?: Found<boolean>;
  containersPerHeartbeat?: Found<number>;
  remotePerHeartbeat?: Found<number>;
  localityDelay?: Found<number>;
}

/** Hadoop 1's trackers call in every 3 s, unless the cluster has many hundreds of them. */
const TRACKER_HEARTBEAT_SECONDS = 3;
/** A slot that is taken again this soon did not wait for a regular heartbeat. */
const AT_ONCE_SECONDS = 0.5;
/** The few heartbeats between wanting a container and starting it. */
const GRANT_SECONDS = 6;
const SCHEDULER_KEY = 'yarn.resourcemanager.scheduler.class';

export function inferScheduling(runs: readonly Run[], settings: JobSettings): Scheduling {
  return runs[0].framework === 'hadoop1' ? jobTracker(runs, settings) : resourceManager(runs, settings);
}

function jobTracker(runs: readonly Run[], { outOfBandHeartbeat }: JobSettings): Scheduling {
  const gap = slotGapSeconds(runs.flatMap((run) => [run.maps, run.reduces]));
  return {
    heartbeat: assumed(seconds(TRACKER_HEARTBEAT_SECONDS), "Hadoop 1's default"),
    grantsViaMaster: inferred(false, 'Hadoop 1 starts a task as it grants the slot'),
    heartbeatOnStop:
      gap === undefined
        ? readOrDefault(outOfBandHeartbeat, 'mapreduce.tasktracker.outofband.heartbeat', false)
        : inferred(gap < AT_ONCE_SECONDS, 'how long a freed slot stood empty'),
    containersPerHeartbeat: grantsAtOnce(runs),
    remotePerHeartbeat: assumed(2, 'the JobTracker can give a remote map and a reducer together'),
    localityDelay: assumed(0, "Hadoop 1's default"),
  };
}

function resourceManager(runs: readonly Run[], { scheduler, nodeHeartbeatMs }: JobSettings): Scheduling {
  const heartbeat = readOrDefault(
    nodeHeartbeatMs === undefined ? undefined : seconds(nodeHeartbeatMs / 1000),
    'yarn.resourcemanager.nodemanagers.heartbeat-interval-ms',
    seconds(PRESETS.yarn.heartbeat),
  );
  // The Capacity scheduler gives a node one map without locality at a time, or two if beats fall together.
  const fillsNodes = runs.some((run) => run.input === 0 && openingGrants(run).atOnce > 2);
  if (scheduler === 'capacity' || (scheduler === undefined && !fillsNodes)) return { heartbeat };
  const found = (value: number) =>
    scheduler ? read(value, SCHEDULER_KEY) : inferred(value, 'nodes were filled regardless of locality');
  return {
    heartbeat,
    containersPerHeartbeat: scheduler === 'fair' ? grantsAtOnce(runs) : undefined,
    remotePerHeartbeat: found(PRESETS.yarn.containersPerHeartbeat),
    localityDelay: found(0),
  };
}

function grantsAtOnce(runs: readonly Run[]): Found<number> {
  const openings = runs.map(openingGrants);
  const atOnce = Math.min(
    max(openings, (opening) => opening.atOnce)!,
    LIMITS.slotsPerVm,
  );
  return openings.some((opening) => opening.inAll > 1)
    ? inferred(atOnce, 'the most maps that a host was given at once')
    : assumed(1, "the scheduler's default");
}

/** Without a configuration, a slow start shows only if the reducers came later than the default allows. */
export function inferSlowstart(
  runs: readonly Run[],
  { slowstart }: JobSettings,
  slots: number,
): Found<number> {
  const shares = runs
    .filter((run) => run.maps.length > 0 && run.reducers > 0)
    .map(({ maps, reduces }) => {
      const finishes = inOrder(maps, 'finishMs');
      // Reducers get no larger a share of the slots than the share of the maps that has finished.
      const allowed = finishes[Math.ceil(Math.max(PRESETS.yarn.slowstart, 1 / slots) * maps.length) - 1];
      const [{ startMs }] = reduces;
      const late = secondsBetween(allowed, startMs) > mean(maps, attemptSeconds)! + GRANT_SECONDS;
      return late ? Math.floor((100 * bisectRight(finishes, startMs)) / maps.length) / 100 : 0;
    });
  const least = min(shares);
  return slowstart === undefined && least
    ? inferred(least, 'the share of maps that had finished when the first reducer started')
    : readOrDefault(slowstart, 'mapreduce.job.reduce.slowstart.completedmaps', PRESETS.yarn.slowstart);
}
