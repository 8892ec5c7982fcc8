import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, cpSync, mkdirSync, mkdtempSync, openSync, readFileSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { CpuGroup } from './cpu-group.ts';
import { Host } from './host.ts';
import { CLASSPATH, javaHome } from './java.ts';
import { MASTER, vmsAt, type Machine } from './layout.ts';
import { Network } from './network.ts';
import { writeSettings, type ClusterSpec } from './settings.ts';

const CLIENT_LIMIT_SECONDS = 900;
const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];

/** The hosts and their network, ready to run Hadoop's JVMs. */
export class Testbed {
  readonly spec: ClusterSpec;
  /** In memory, since the VMs would otherwise share one disk. */
  readonly folder = mkdtempSync('/dev/shm/burstsim-');
  cpu!: CpuGroup;
  network!: Network;
  private readonly hosts = new Map<string, Host>();
  private tearingDown?: Promise<void>;

  private constructor(spec: ClusterSpec) {
    this.spec = spec;
  }

  /** Lends a new testbed to `use`, then tears it down, whatever happened, keeping only its logs. */
  static async with<T>(spec: ClusterSpec, logsTo: string, use: (testbed: Testbed) => Promise<T>): Promise<T> {
    const testbed = new Testbed(spec);
    const interrupt = (): void => void testbed.tearDown(logsTo).then(() => process.exit(1));
    for (const signal of STOP_SIGNALS) process.on(signal, interrupt);
    try {
      await testbed.build();
      return await use(testbed);
    } finally {
      await testbed.tearDown(logsTo);
      for (const signal of STOP_SIGNALS) process.off(signal, interrupt);
    }
  }

  /** Starts a JVM, whose output is added to the log of that name. */
  start(machine: Machine, log: string, mainAndArgs: readonly string[]): ChildProcess {
    const java = [
      join(javaHome(), 'bin/java'),
      ...this.spec.javaFlags,
      ...['-Xmx400m', '-Xms128m', '-Djava.net.preferIPv4Stack=true', `-Dvm=${machine.name}`],
      ...['-cp', `${CLASSPATH}:${join(this.folder, 'conf')}`],
    ];
    const host = this.hosts.get(machine.name)!;
    const [program, ...args] = this.cpu.enclose(host.enclose([...java, ...mainAndArgs]));
    const output = openSync(this.logFile(log), 'a');
    const child = spawn(program, args, { stdio: ['ignore', output, output], detached: true });
    closeSync(output);
    return child;
  }

  /** Runs a JVM on the master to its end. */
  client(...mainAndArgs: string[]): Promise<void> {
    return this.clientOn(MASTER, mainAndArgs);
  }

  async clientOn(machine: Machine, mainAndArgs: readonly string[]): Promise<void> {
    const signal = AbortSignal.timeout(CLIENT_LIMIT_SECONDS * 1000);
    const [status] = await once(this.start(machine, 'client', mainAndArgs), 'exit', { signal });
    if (status !== 0) throw new Error(`${mainAndArgs.join(' ')} failed: see client.log.`);
  }

  countInLog(log: string, phrase: string): number {
    return readFileSync(this.logFile(log), 'utf8').split(phrase).length - 1;
  }

  async lose(vm: string): Promise<void> {
    await this.hosts.get(vm)!.destroy();
  }

  private logFile(log: string): string {
    return join(this.folder, 'logs', `${log}.log`);
  }

  private async build(): Promise<void> {
    const { spec, folder } = this;
    for (const part of ['conf', 'logs']) mkdirSync(join(folder, part));
    this.cpu = new CpuGroup(basename(folder));
    this.cpu.favour();
    const vms = [...vmsAt('on', spec.onPremiseVms), ...vmsAt('off', spec.offPremiseVms)];
    const machines = [MASTER, ...vms];
    writeSettings(spec, machines, folder);
    this.network = new Network(await this.addHost('hub'), spec.linkQueueing, spec.linkMbps);
    for (const machine of machines) {
      const host = await this.addHost(machine.name);
      for (const file of ['hosts', 'nsswitch.conf']) {
        host.run('mount', '--bind', join(folder, 'conf', file), join('/etc', file));
      }
      this.network.connect(host, machine, spec.nicMbps);
    }
  }

  private async addHost(name: string): Promise<Host> {
    const host = await Host.create(name);
    this.hosts.set(name, host);
    return host;
  }

  private tearDown(logsTo: string): Promise<void> {
    return (this.tearingDown ??= (async () => {
      try {
        await Promise.all([...this.hosts.values()].map((host) => host.destroy()));
        await this.cpu?.remove();
      } finally {
        cpSync(join(this.folder, 'logs'), logsTo, { recursive: true });
        rmSync(this.folder, { recursive: true });
      }
    })());
  }
}
