import type { Vm } from '../cluster/vm.ts';

/** One map's output: the `position`-th that its source holds. */
export interface Output {
  source: Source;
  position: number;
}

/** Map outputs on one VM, in order of completion. Reducers fetch them in that order. */
export class Source {
  readonly maps: number[] = [];
  /** `sharesUpTo[n]` is the share of the shuffle in the first `n` outputs. */
  readonly sharesUpTo = [0];
  /** Where each output stands in the job's log. */
  readonly logPlaces: number[] = [];
  reportedDead = false;

  constructor(
    readonly index: number,
    readonly vm: Vm,
    /** The output of a map that ran again is a source by itself, since only some reducers still need it. */
    readonly replaces: Output | undefined,
  ) {}
}

export interface OutputListener {
  outputsArrived(): void;
}

/** The outputs of a job's finished maps, as the reducers learn of them. */
export class MapOutputs {
  readonly sources: Source[] = [];
  /** The source of each output, its position there, and when its map finished, in order of completion. */
  readonly sourceLog: number[] = [];
  readonly positionLog: number[] = [];
  private readonly timeLog: number[] = [];
  private readonly byVm = new Map<Vm, Source>();
  private readonly lost = new Map<number, Output>();
  private listeners: OutputListener[] = [];

  get anyLost(): boolean {
    return this.lost.size > 0;
  }

  publish(map: number, vm: Vm, share: number, now: number): void {
    const replaces = this.lost.get(map);
    const source = replaces ? this.addSource(vm, replaces) : (this.byVm.get(vm) ?? this.addSource(vm));
    source.sharesUpTo.push(source.sharesUpTo[source.maps.length] + share);
    this.positionLog.push(source.maps.length);
    source.maps.push(map);
    source.logPlaces.push(this.sourceLog.length);
    this.sourceLog.push(source.index);
    this.timeLog.push(now);
    const { listeners } = this;
    this.listeners = [];
    for (const listener of listeners) listener.outputsArrived();
  }

  /** How many outputs had been published by the time. */
  countAt(time: number): number {
    let count = this.timeLog.length;
    while (count > 0 && this.timeLog[count - 1] > time) count--;
    return count;
  }

  /** Tells the listener of the next output, once. */
  notifyOfNext(listener: OutputListener): void {
    this.listeners.push(listener);
  }

  /** Writes off the outputs on a dead VM, and gives the maps that must run again. */
  writeOff(vm: Vm): number[] {
    return this.sources
      .filter((source) => source.vm === vm)
      .flatMap((source) => {
        source.maps.forEach((map, position) => this.lost.set(map, { source, position }));
        return source.maps.splice(0);
      });
  }

  discard(): void {
    // A dead job can outlast several collections of garbage, and would keep every shuffle with it.
    this.listeners = [];
    for (const { vm } of this.sources) vm.dropDuty();
  }

  private addSource(vm: Vm, replaces?: Output): Source {
    const source = new Source(this.sources.length, vm, replaces);
    this.sources.push(source);
    if (!replaces) this.byVm.set(vm, source);
    vm.addDuty();
    return source;
  }
}
