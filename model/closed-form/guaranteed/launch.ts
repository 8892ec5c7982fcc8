import { masterHeartbeat } from '../../scenario/runtime.ts';
import { type Pair, pair } from '../estimate.ts';
import type { Cluster } from './cluster.ts';

/** The times around a job's tasks, from the job's start. */
export interface Launch {
  /** When the job's splits get their locations. */
  submitted: number;
  /** When the master first asks for containers. */
  asking: Pair;
  /** When the masters of earlier jobs have all left. */
  alone: number;
  /** From the end of the last task until the client knows. */
  closing: Pair;
}

export function launchOf({ scenario, masterSlots, onPremise }: Cluster, job: number): Launch {
  const { jobSubmit, masterStartup, jobSetup, heartbeat, masterLinger, jobCleanup, clientPoll } =
    scenario.runtime;
  const closing = pair(jobCleanup, jobCleanup + clientPoll);
  const firstBeat = jobSetup + masterHeartbeat(scenario.runtime);
  if (job === 0 && scenario.runtime.startLaunched) {
    return { submitted: 0, asking: pair(firstBeat, firstBeat), alone: 0, closing };
  }
  const earliest = jobSubmit + masterStartup + firstBeat;
  if (masterSlots === 0) return { submitted: jobSubmit, asking: pair(earliest, earliest), alone: 0, closing };
  const alone = job === 0 ? 0 : masterLinger;
  const roomForTwo = scenario.onPremise.vms > 1 || onPremise.map.count >= 2 * masterSlots;
  // Only the previous job's master can be left if no job is shorter than a master lingers.
  const roomAtOnce =
    roomForTwo &&
    alone <= masterStartup + firstBeat + masterHeartbeat(scenario.runtime) + scenario.runtime.taskStartup;
  const waitForRoom = roomAtOnce ? 0 : Math.max(0, alone - jobSubmit);
  return { submitted: jobSubmit, asking: pair(earliest, earliest + waitForRoom + heartbeat), alone, closing };
}
