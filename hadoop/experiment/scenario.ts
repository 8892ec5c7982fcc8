import { existsSync, readFileSync } from 'node:fs';
import { loadScenario } from '../../io/scenario/load.ts';
import type { Overrides } from '../../model/scenario/overrides.ts';
import type { Scenario } from '../../model/scenario/schema.ts';
import { goodputMbps } from '../cluster/network.ts';
import { CLUSTER, LOSS_TIMEOUT_SECONDS, type Configuration, type MidRunEvent } from './plan.ts';
import { RECORDS, scenarioFile } from './records.ts';

/** By the name of the calibration trial. */
type Calibrations = Record<string, Pick<Scenario['calibration'], 'shuffle' | 'write'>>;

export function loadCalibrations(): Calibrations {
  return existsSync(RECORDS.calibration) ? JSON.parse(readFileSync(RECORDS.calibration, 'utf8')) : {};
}

function goodput(shapedMbps: number): string {
  return `${goodputMbps(shapedMbps).toFixed(1)} Mbps`;
}

export const NIC_BYTES_PER_SECOND = (Number.parseFloat(goodput(CLUSTER.nicMbps)) * 1e6) / 8;

/** The on-premise profile, with what its owner would know of the burst before trying it. */
export function scenarioOf({
  workload,
  offPremiseVms,
  linkMbps,
  event,
}: Omit<Configuration, 'half'>): Scenario {
  return loadScenario(scenarioFile(workload), {
    offPremise: { vms: offPremiseVms, slots: CLUSTER.slots, nic: goodput(CLUSTER.nicMbps) },
    link: { bandwidth: goodput(linkMbps) },
    ...(event && overridesFor(event)),
  });
}

function overridesFor(event: MidRunEvent): Overrides {
  const at = `${event.atSeconds} s`;
  if (event.kind === 'bandwidth-change')
    return { 'link.schedule': [{ at, bandwidth: goodput(event.linkMbps) }] };
  return {
    'faults.vmLosses': [{ at }],
    'runtime.nodeTimeout': `${LOSS_TIMEOUT_SECONDS.nodeManager} s`,
    'runtime.dataNodeTimeout': `${LOSS_TIMEOUT_SECONDS.dataNode} s`,
  };
}
