import { cross } from 'd3-array';
import type { WorkloadName } from './workloads.ts';

export const CLUSTER = { onPremiseVms: 3, slots: 2, nicMbps: 1000 };
export const OFF_PREMISE_VMS = [2, 4];
export const LINK_MBPS = [50, 200, 1000];

/** The simulator is mended on the development half. The frozen half is predicted, then run. */
export type Half = 'development' | 'frozen';

export type MidRunEvent =
  { kind: 'vm-loss'; atSeconds: number } | { kind: 'bandwidth-change'; atSeconds: number; linkMbps: number };

export interface Configuration {
  workload: WorkloadName;
  offPremiseVms: number;
  linkMbps: number;
  half: Half;
  event?: MidRunEvent;
  /** The link has one deep queue for all packets. */
  plainLink?: boolean;
}

const ITERATIVE = ['map-heavy', 'shuffle-heavy', 'output-heavy'] as const;

/** A chequerboard, so that each half has every workload, size and bandwidth. */
const grid = ITERATIVE.flatMap((workload, row) =>
  cross([...OFF_PREMISE_VMS.entries()], [...LINK_MBPS.entries()]).map(
    ([[size, offPremiseVms], [speed, linkMbps]]): Configuration => ({
      workload,
      offPremiseVms,
      linkMbps,
      half: (row + size + speed) % 2 === 0 ? 'development' : 'frozen',
    }),
  ),
);

export const CONFIGURATIONS: Configuration[] = [
  ...grid,
  { workload: 'terasort', offPremiseVms: 2, linkMbps: 50, half: 'development' },
  { workload: 'terasort', offPremiseVms: 4, linkMbps: 50, half: 'frozen' },
];

export function inHalf(which: Half): Configuration[] {
  return CONFIGURATIONS.filter(({ half }) => half === which);
}

export const EVENTS: Configuration[] = [
  {
    workload: 'map-heavy',
    offPremiseVms: 4,
    linkMbps: 200,
    half: 'development',
    event: { kind: 'vm-loss', atSeconds: 85 },
  },
  {
    workload: 'output-heavy',
    offPremiseVms: 2,
    linkMbps: 200,
    half: 'development',
    event: { kind: 'bandwidth-change', atSeconds: 90, linkMbps: 50 },
  },
];

/** What the simulator misses when the link is managed badly, at the bandwidth where it shows most. */
export const PLAIN_LINK: Configuration[] = grid
  .filter(({ half, linkMbps }) => half === 'development' && linkMbps === LINK_MBPS[0])
  .map((configuration) => ({ ...configuration, plainLink: true }));

/** Hadoop's ten minutes would dwarf the run, so the loss of a VM is noticed sooner. */
export const LOSS_TIMEOUT_SECONDS = { nodeManager: 15, dataNode: 40 };

export function nameOf({ workload, offPremiseVms, linkMbps, event, plainLink }: Configuration): string {
  return [workload, `${offPremiseVms}vm`, `${linkMbps}mbps`, event?.kind, plainLink && 'plain-link']
    .filter(Boolean)
    .join('-');
}

export function profileName(workload: WorkloadName): string {
  return `${workload}-on-premise`;
}

export function calibrationName(offPremiseVms: number, linkMbps: number): string {
  return `calibration-${offPremiseVms}vm-${linkMbps}mbps`;
}
