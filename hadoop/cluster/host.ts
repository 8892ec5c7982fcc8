import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';
import { run } from './shell.ts';

/**
 * A pretend machine: its own network, host name, mounts and processes.
 *
 * The namespaces are nameless and last only as long as their first process, which reads a pipe
 * from this one. However this process ends, the kernel then clears away all that was in them.
 */
export class Host {
  readonly name: string;
  private readonly keeper: ChildProcessWithoutNullStreams;

  private constructor(name: string, keeper: ChildProcessWithoutNullStreams) {
    this.name = name;
    this.keeper = keeper;
  }

  static async create(name: string): Promise<Host> {
    const namespaces = ['--net', '--uts', '--pid', '--fork', '--mount-proc'];
    const first = ['bash', '-c', 'hostname "$0" && ip link set lo up && echo && read', name];
    // Detached, so that Ctrl-C reaches the driver alone and teardown keeps its order.
    const keeper = spawn('unshare', [...namespaces, ...first], { detached: true });
    await new Promise((resolve, reject) => {
      keeper.stdout.once('data', resolve);
      keeper.stderr.once('data', (text) => reject(new Error(`Cannot make ${name}: ${text}`)));
      keeper.once('error', reject);
    });
    return new Host(name, keeper);
  }

  private get pid(): string {
    return String(this.keeper.pid);
  }

  /** Wraps a command so that it runs on this host. */
  enclose(command: readonly string[]): string[] {
    const processes = `--pid=/proc/${this.pid}/ns/pid_for_children`;
    return ['nsenter', '--target', this.pid, '--net', '--uts', '--mount', processes, ...command];
  }

  run(...command: string[]): string {
    return run(this.enclose(command));
  }

  /** Makes a veth pair, with `device` on this host and eth0 on the other. */
  addCable(device: string, other: Host): void {
    const ends = ['name', device, 'type', 'veth', 'peer', 'name', 'eth0', 'netns', other.pid];
    run(['nsenter', '--target', this.pid, '--net', 'ip', 'link', 'add', ...ends]);
  }

  /** Pulls the plug: every process on the host is killed at once. */
  async destroy(): Promise<void> {
    if (this.keeper.stdin.writableEnded || this.keeper.exitCode !== null) return;
    this.keeper.stdin.end();
    await once(this.keeper, 'exit');
  }
}
