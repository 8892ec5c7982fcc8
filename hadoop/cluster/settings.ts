import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CLASSPATH, javaHome } from './java.ts';
import { MASTER, RACKS, type Machine } from './layout.ts';
import type { Queueing } from './queues.ts';

export type Properties = Record<string, string | number | boolean>;

export interface ClusterSpec {
  onPremiseVms: number;
  offPremiseVms: number;
  slots: number;
  nicMbps: number;
  linkMbps: number;
  linkQueueing: Queueing;
  blockBytes: number;
  /** For every JVM: daemons, clients and containers. */
  javaFlags: readonly string[];
  /** Hadoop settings that replace the ones in this file. */
  overrides?: Properties;
}

const STAGING = '/staging';
export const HISTORIES = '/histories';
const CONTAINER_MB = 1024;
const A_DAY_MS = 86_400_000;

/** Stock settings under which no map is placed at a site that lacks its block. */
const ENFORCED_LOCALITY: Properties = {
  'yarn.resourcemanager.scheduler.class':
    'org.apache.hadoop.yarn.server.resourcemanager.scheduler.fair.FairScheduler',
  // Only continuous scheduling has delays by time. With its thread asleep, heartbeats still grant.
  'yarn.scheduler.fair.continuous-scheduling-enabled': true,
  'yarn.scheduler.fair.continuous-scheduling-sleep-ms': A_DAY_MS,
  'yarn.scheduler.fair.locality-delay-node-ms': 0,
  'yarn.scheduler.fair.locality-delay-rack-ms': A_DAY_MS,
  'mapreduce.job.am.strict-locality': RACKS.on,
};

/** `${vm}` is a system property, so that all the daemons can share one file. */
function places(folder: string): Properties {
  return {
    'fs.defaultFS': `hdfs://${MASTER.name}:8020`,
    'hadoop.tmp.dir': join(folder, '${vm}'),
    'net.topology.node.switch.mapping.impl': 'org.apache.hadoop.net.TableMapping',
    'net.topology.table.file.name': join(folder, 'conf', 'racks'),
    'yarn.resourcemanager.hostname': MASTER.name,
    'yarn.nodemanager.log-dirs': join(folder, 'logs', 'containers'),
    'yarn.nodemanager.aux-services': 'mapreduce_shuffle',
    'mapreduce.framework.name': 'yarn',
    'mapreduce.job.queuename': 'jobs',
    'yarn.app.mapreduce.am.staging-dir': STAGING,
    'mapreduce.jobhistory.intermediate-done-dir': HISTORIES,
  };
}

function containers({ slots, javaFlags }: ClusterSpec, folder: string): Properties {
  // The archive is used only if Hadoop's jars lead the classpath, and YARN would put them second.
  const options = [...javaFlags, '-Xmx400m', '-Xms128m', '-cp', `${CLASSPATH}:$CLASSPATH`].join(' ');
  return {
    'yarn.nodemanager.resource.memory-mb': slots * CONTAINER_MB,
    'yarn.app.mapreduce.am.resource.mb': CONTAINER_MB,
    'yarn.app.mapreduce.am.command-opts': options,
    'mapreduce.map.java.opts': options,
    'mapreduce.reduce.java.opts': options,
    'mapreduce.task.io.sort.mb': 32,
    'yarn.application.classpath': join(folder, 'conf'),
    'mapreduce.application.classpath': join(folder, 'conf'),
    'yarn.nodemanager.admin-env': `JAVA_HOME=${javaHome()}`,
    'yarn.nodemanager.container-monitor.enabled': false,
    'yarn.nodemanager.disk-health-checker.enable': false,
    'mapreduce.map.speculative': false,
    'mapreduce.reduce.speculative': false,
    // At the default 0.05, luck in the heartbeats decides how many of the first job's few
    // on-premise slots go to idle reducers, and with that the length of the whole run.
    'mapreduce.job.reduce.slowstart.completedmaps': 0.5,
  };
}

const LOGGING = `log4j.rootLogger=INFO,out
log4j.appender.out=org.apache.log4j.ConsoleAppender
log4j.appender.out.layout=org.apache.log4j.PatternLayout
log4j.appender.out.layout.ConversionPattern=%d{ISO8601} %p %c{1}: %m%n
`;

/** Fills `folder`/conf with Hadoop's settings, and the name service that each host mounts. */
export function writeSettings(spec: ClusterSpec, machines: Machine[], folder: string): void {
  const xml = toXml({
    ...places(folder),
    ...containers(spec, folder),
    ...ENFORCED_LOCALITY,
    'dfs.blocksize': spec.blockBytes,
    ...spec.overrides,
  });
  const lines = (line: (machine: Machine) => string): string => machines.map(line).join('');
  const files = {
    ...Object.fromEntries(['core', 'hdfs', 'yarn', 'mapred'].map((x) => [`${x}-site.xml`, xml])),
    'log4j.properties': LOGGING,
    racks: lines(({ name, address, site }) => `${name} ${RACKS[site]}\n${address} ${RACKS[site]}\n`),
    hosts: `127.0.0.1 localhost\n${lines(({ name, address }) => `${address} ${name}\n`)}`,
    'nsswitch.conf': 'passwd: files\ngroup: files\nhosts: files\n',
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, 'conf', name), text);
  // The HDFS daemons insist on folders for their web pages, which Maven's jars leave out.
  for (const pages of ['hdfs', 'datanode', 'static']) {
    mkdirSync(join(folder, 'conf', 'webapps', pages), { recursive: true });
  }
}

function toXml(properties: Properties): string {
  const entries = Object.entries(properties).map(
    ([name, value]) => `<property><name>${name}</name><value><![CDATA[${value}]]></value></property>`,
  );
  return ['<configuration>', ...entries, '</configuration>', ''].join('\n');
}
