import type { Runtime } from '../../model/scenario/runtime.ts';

/** The state of a job's containers, as its master sees it at a heartbeat. */
export interface Standing {
  maps: number;
  finishedMaps: number;
  waitingMaps: number;
  runningMaps: number;
  runningReducers: number;
  /** Free slots in the cluster. */
  headroom: number;
}

export function slowStartPassed({ maps, finishedMaps }: Standing, { slowstart }: Runtime): boolean {
  // 0.07 × 100 is a little over 7 in binary.
  return finishedMaps >= Math.ceil(slowstart * maps * (1 - Number.EPSILON));
}

/** How many more reducers may ask for shared containers: RMContainerAllocator.scheduleReduces. */
export function rampUp(standing: Standing, { reduceRampUp }: Runtime): number {
  const { maps, finishedMaps, waitingMaps, runningMaps, runningReducers } = standing;
  if (waitingMaps === 0) return Infinity;
  const capacity = capacityOf(standing);
  const earned = Math.floor(Math.min(finishedMaps / maps, reduceRampUp) * capacity);
  const unneeded = capacity - waitingMaps - runningMaps;
  return Math.max(0, Math.max(earned, unneeded) - runningReducers);
}

/** How many reducers give way when they leave no room for a map: RMContainerAllocator.preemptReducesIfNeeded. */
export function reducersToPreempt(standing: Standing, { reducePreemption }: Runtime): number {
  return Math.min(standing.waitingMaps, Math.max(1, Math.ceil(reducePreemption * capacityOf(standing))));
}

function capacityOf({ runningMaps, runningReducers, headroom }: Standing): number {
  return runningMaps + runningReducers + headroom;
}
