// Carrera and Geyer, "Modeling the Performance of MapReduce Applications for the Cloud": one job on one site.
import { partsOf } from './workload/splits.ts';

/** The paper's W and p. */
export interface CloudRun {
  bytes: number;
  nodes: number;
}

/** The paper's B and chunk size. */
export interface CloudNetwork {
  bandwidth: number;
  chunkSize: number;
}

/** What each coefficient multiplies. */
export const TERMS = {
  /** Map and reduce work, which the nodes share. The coefficient is equation 14's (C_map + k C_reduce) / T. */
  parallel: ({ bytes, nodes }: CloudRun): number => bytes / nodes,
  /** Start-up. The paper's predictions have it, but its equation does not. */
  fixed: (): number => 1,
  /** Work that more nodes do not shorten, such as a shared network's or a single reducer's. */
  serial: ({ bytes }: CloudRun): number => bytes,
};

export type Term = keyof typeof TERMS;

export const CLOUD_FORMS = {
  published: ['parallel'],
  intercept: ['parallel', 'fixed'],
  extended: ['parallel', 'fixed', 'serial'],
} satisfies Record<string, Term[]>;

export type CloudForm = keyof typeof CLOUD_FORMS;

/** Equation 10, with equations 5 and 11, for maps that write what they read: the last wave's outputs. */
export function lastShuffleSeconds(
  { bytes, nodes }: CloudRun,
  { bandwidth, chunkSize }: CloudNetwork,
): number {
  const maps = partsOf(bytes, chunkSize);
  return ((bytes / maps) * (maps % nodes)) / bandwidth;
}
