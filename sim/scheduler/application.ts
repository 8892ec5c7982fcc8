import type { TaskKind } from '../../model/scenario/sites.ts';
import type { Site, Vm } from '../cluster/vm.ts';
import type { Distance } from './locality.ts';

/** An offer's fate. A grant without locality ends the VM's heartbeat; a reserved VM serves nobody else. */
export type Answer = 'declined' | 'local' | 'non-local' | 'reserved';

/** A job, as the scheduler sees it. */
export interface Application {
  readonly queue: string;
  /** The slots that its containers hold, its master's included. */
  readonly heldSlots: number;
  /** Whether a free slot of this kind at this site is of any use to it. */
  wants(kind: TaskKind, site: Site): boolean;
  /** Takes one container at most. Without `reach`, delay scheduling decides how far a map may be. */
  offer(vm: Vm, reach?: Distance): Answer;
  /** A site has no free slot left. */
  roomRanOut(): void;
  /** The scheduler has given up on a VM, and on the map outputs there. */
  vmExpired(vm: Vm): void;
}
