import { existsSync, mkdirSync, readFileSync, rmdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { until } from './shell.ts';

/** Running totals, in seconds. */
export interface CpuUse {
  used: number;
  /** Time in which at least one of the cluster's threads waited for a core. */
  waited: number;
  /** Time in which all of them that were ready waited, since other work had the cores. */
  starved: number;
}

const ROOT = '/sys/fs/cgroup';

/**
 * A control group that puts the cluster ahead of the host's other work and meters it.
 * `nice` would not do: YARN starts each container in a new session, which is scheduled apart.
 */
export class CpuGroup {
  private readonly metered: string;
  private readonly folders: string[];

  constructor(name: string) {
    // Some hosts keep the CPU controller in the first version of control groups.
    const mixed = existsSync(join(ROOT, 'unified'));
    this.metered = join(ROOT, mixed ? 'unified' : '', name);
    this.folders = mixed ? [this.metered, join(ROOT, 'cpu', name)] : [this.metered];
    for (const folder of this.folders) mkdirSync(folder);
  }

  /** Apart from the constructor, so that a group which cannot be favoured can still be removed. */
  favour(): void {
    const [unified, firstVersion] = this.folders;
    if (firstVersion) writeFileSync(join(firstVersion, 'cpu.shares'), '262144');
    else writeFileSync(join(unified, 'cpu.weight'), '10000');
  }

  /** Wraps a command so that it joins the group before it starts. */
  enclose(command: readonly string[]): string[] {
    const joins = this.folders.map((folder) => `echo $$ > ${folder}/cgroup.procs`);
    return ['sh', '-c', [...joins, 'exec "$@"'].join(' && '), 'sh', ...command];
  }

  read(): CpuUse {
    return {
      used: this.seconds('cpu.stat', /usage_usec (\d+)/),
      waited: this.seconds('cpu.pressure', /some .*total=(\d+)/),
      starved: this.seconds('cpu.pressure', /full .*total=(\d+)/),
    };
  }

  async remove(): Promise<void> {
    await until('the cluster to stop', () => this.text('cgroup.events').includes('populated 0'));
    for (const folder of this.folders) rmdirSync(folder);
  }

  private seconds(file: string, microseconds: RegExp): number {
    return Number(microseconds.exec(this.text(file))![1]) / 1e6;
  }

  private text(file: string): string {
    return readFileSync(join(this.metered, file), 'utf8');
  }
}
