import { OFF_PREMISE, type Vm } from '../cluster/vm.ts';
import type { PhaseSeconds } from '../result.ts';
import type { Attempt } from './attempt.ts';

/**
 * Divides a job's time among its phases. After the last map it follows the chain of reducers that ended the
 * job: the last one, the one whose slot it took, and so on back to the first wave.
 */
export class PhaseClock {
  offPremiseMaps = 0;
  private firstLaunch = Infinity;
  private lastMapEnd = 0;
  private lastTaskEnd = 0;
  private lastChain = 0;
  /** Seconds of sort, reduce and write in the chain that leads up to a reducer, or to a VM's free slot. */
  private readonly chainBefore = new Map<Attempt, number>();
  private readonly chainOn = new Map<Vm, number>();

  launched(attempt: Attempt, now: number): void {
    if (attempt.task.kind === 'map') this.firstLaunch = Math.min(this.firstLaunch, now);
    else this.chainBefore.set(attempt, this.chainOn.get(attempt.vm) ?? 0);
  }

  succeeded(attempt: Attempt, now: number): void {
    this.lastTaskEnd = now;
    if (attempt.task.kind === 'map') {
      this.lastMapEnd = now;
      if (attempt.vm.site === OFF_PREMISE) this.offPremiseMaps++;
      return;
    }
    this.lastChain = this.chainBefore.get(attempt)! + now - attempt.sortAt!;
    this.chainBefore.delete(attempt);
    this.chainOn.set(attempt.vm, this.lastChain);
  }

  read(start: number, end: number): PhaseSeconds {
    const afterMaps = this.lastTaskEnd - this.lastMapEnd;
    const reduceSeconds = Math.min(afterMaps, this.lastChain);
    return {
      seconds: end - start,
      mapSeconds: this.lastMapEnd - this.firstLaunch,
      shuffleSeconds: afterMaps - reduceSeconds,
      reduceSeconds,
      overheadSeconds: this.firstLaunch - start + (end - this.lastTaskEnd),
    };
  }
}
