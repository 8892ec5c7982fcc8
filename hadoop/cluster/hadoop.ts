import { readdirSync, statSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { MASTER, vmsAt, type Machine, type Site } from './layout.ts';
import { HISTORIES } from './settings.ts';
import { until } from './shell.ts';
import type { Testbed } from './testbed.ts';

const NAME_NODE = 'org.apache.hadoop.hdfs.server.namenode.NameNode';
const DATA_NODE = 'org.apache.hadoop.hdfs.server.datanode.DataNode';
const RESOURCE_MANAGER = 'org.apache.hadoop.yarn.server.resourcemanager.ResourceManager';
const NODE_MANAGER = 'org.apache.hadoop.yarn.server.nodemanager.NodeManager';
const FILE_SHELL = 'org.apache.hadoop.fs.FsShell';
const HDFS_ADMIN = 'org.apache.hadoop.hdfs.tools.DFSAdmin';
const RUN_JAR = 'org.apache.hadoop.util.RunJar';

/** A line that divides no block evenly, so that records straddle blocks as they do in real files. */
const LINE = `${'x'.repeat(999)}\n`;

/** Smaller blocks hold jobs' jars, settings and histories. */
const LEAST_DATA_BYTES = 2 ** 20;

/** HDFS and YARN on a testbed. */
export class Hadoop {
  private readonly testbed: Testbed;
  private readonly vms: Machine[] = [];

  constructor(testbed: Testbed) {
    this.testbed = testbed;
  }

  async startOnPremise(): Promise<void> {
    const { testbed } = this;
    testbed.start(MASTER, 'resourcemanager', [RESOURCE_MANAGER]);
    await testbed.client(NAME_NODE, '-format');
    testbed.start(MASTER, 'namenode', [NAME_NODE]);
    await this.startVms('on', testbed.spec.onPremiseVms);
  }

  /** Safe mode holds re-replication back until the whole rack is there, so it has one start. */
  async joinOffPremise(): Promise<void> {
    await this.testbed.client(HDFS_ADMIN, '-safemode', 'enter');
    await this.startVms('off', this.testbed.spec.offPremiseVms);
    await this.testbed.client(HDFS_ADMIN, '-safemode', 'leave');
  }

  async loadText(path: string, bytes: number): Promise<void> {
    const file = join(this.testbed.folder, 'input.txt');
    writeFileSync(file, Buffer.alloc(bytes, LINE));
    await this.testbed.client(FILE_SHELL, '-put', file, path);
  }

  /** As `hadoop jar` does. */
  runJar(jar: string, args: readonly string[]): Promise<void> {
    return this.testbed.client(RUN_JAR, jar, ...args);
  }

  /** Opens a file from off-premise and drops it after a kilobyte, as a map does with the next block. */
  peekFromOffPremise(path: string): Promise<void> {
    return this.testbed.clientOn(vmsAt('off', 1)[0], [FILE_SHELL, '-head', path]);
  }

  fetchHistories(folder: string): Promise<void> {
    return this.testbed.client(FILE_SHELL, '-get', `${HISTORIES}/*/*.{jhist,xml}`, folder);
  }

  /** When each block of data that a site holds was first complete there, in epoch milliseconds. */
  blockArrivals(site: Site): Map<string, number> {
    const arrivals = new Map<string, number>();
    for (const vm of this.vms.filter((machine) => machine.site === site)) {
      const disk = join(this.testbed.folder, vm.name, 'dfs');
      for (const file of readdirSync(disk, { recursive: true, encoding: 'utf8' })) {
        if (!/finalized.*blk_\d+$/.test(file)) continue;
        // The NameNode may have had the block deleted since the listing.
        const stats = statSync(join(disk, file), { throwIfNoEntry: false });
        if (!stats || stats.size < LEAST_DATA_BYTES) continue;
        const block = basename(file);
        arrivals.set(block, Math.min(stats.mtimeMs, arrivals.get(block) ?? Infinity));
      }
    }
    return arrivals;
  }

  private async startVms(site: Site, count: number): Promise<void> {
    const { testbed, vms } = this;
    for (const vm of vmsAt(site, count)) {
      testbed.start(vm, `${vm.name}-datanode`, [DATA_NODE]);
      testbed.start(vm, `${vm.name}-nodemanager`, [NODE_MANAGER]);
      vms.push(vm);
    }
    const allLogged = (log: string, phrase: string) => (): boolean =>
      testbed.countInLog(log, phrase) >= vms.length;
    await until('the DataNodes', allLogged('namenode', 'Processing first storage report'));
    await until('the NodeManagers', allLogged('resourcemanager', 'Added node'));
  }
}
