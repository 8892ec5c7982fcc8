import { SaxesParser } from 'saxes';
import { InputError } from '../../model/errors.ts';
import type { JobSettings } from '../../model/history/observed-job.ts';
import { MAX_RECORD_BYTES, readChunks } from '../chunks.ts';

type Setting<Value> = [parse: (value: string) => Value | undefined, ...keys: string[]];

/** Stands for dfs.replication where the file says that the job set it, and so only for its own output. */
const OWN_REPLICATION = 'dfs.replication, set by the job';
const SET_BY_JOB = /^(programm?atically|from command line)$/;

/** Each setting's keys, newest first. Nothing else is taken from a configuration. */
const SETTINGS: { [Name in keyof JobSettings]-?: Setting<JobSettings[Name]> } = {
  blockBytes: [size, 'dfs.blocksize', 'dfs.block.size'],
  replication: [count, 'dfs.replication'],
  outputReplication: [count, OWN_REPLICATION],
  slowstart: [
    share,
    'mapreduce.job.reduce.slowstart.completedmaps',
    'mapred.reduce.slowstart.completed.maps',
  ],
  parallelCopies: [count, 'mapreduce.reduce.shuffle.parallelcopies', 'mapred.reduce.parallel.copies'],
  speculativeMaps: [flag, 'mapreduce.map.speculative', 'mapred.map.tasks.speculative.execution'],
  speculativeReduces: [flag, 'mapreduce.reduce.speculative', 'mapred.reduce.tasks.speculative.execution'],
  nodeMemoryMb: [count, 'yarn.nodemanager.resource.memory-mb'],
  mapMemoryMb: [count, 'mapreduce.map.memory.mb'],
  reduceMemoryMb: [count, 'mapreduce.reduce.memory.mb'],
  masterMemoryMb: [count, 'yarn.app.mapreduce.am.resource.mb'],
  minimumAllocationMb: [count, 'yarn.scheduler.minimum-allocation-mb'],
  nodeHeartbeatMs: [count, 'yarn.resourcemanager.nodemanagers.heartbeat-interval-ms'],
  outOfBandHeartbeat: [flag, 'mapreduce.tasktracker.outofband.heartbeat'],
  mapSlots: [count, 'mapreduce.tasktracker.map.tasks.maximum', 'mapred.tasktracker.map.tasks.maximum'],
  reduceSlots: [
    count,
    'mapreduce.tasktracker.reduce.tasks.maximum',
    'mapred.tasktracker.reduce.tasks.maximum',
  ],
  scheduler: [scheduler, 'yarn.resourcemanager.scheduler.class'],
  inputPaths: [paths, 'mapreduce.input.fileinputformat.inputdir', 'mapred.input.dir'],
  outputPath: [(value) => value, 'mapreduce.output.fileoutputformat.outputdir', 'mapred.output.dir'],
};

/** A value that Hadoop would work out at run time, such as -1 or ${another.key}, counts as not set. */
export function settingsFrom(property: (key: string) => string | undefined): JobSettings {
  const entries = Object.entries(SETTINGS).map(([name, [parse, ...keys]]) => {
    const value = keys.map((key) => property(key)?.trim()).find(Boolean);
    return [name, value && parse(value)];
  });
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

/** Reads the job_..._conf.xml that Hadoop saves beside a history. */
export async function readSettings(file: string): Promise<JobSettings> {
  const properties = new Map<string, string>();
  const parser = new SaxesParser();
  const fail = (cause: string) => {
    throw new InputError(`${file}, line ${parser.line}: ${cause}`);
  };
  let [content, name, value] = ['', '', ''];
  parser.on('error', () => fail('not well-formed XML'));
  parser.on('opentag', () => (content = ''));
  parser.on('text', (part) => (content += part));
  parser.on('cdata', (part) => (content += part));
  parser.on('closetag', (tag) => {
    if (tag.name === 'name') name = content.trim();
    if (tag.name === 'value') value = content;
    if (tag.name === 'source' && name === 'dfs.replication' && SET_BY_JOB.test(content))
      name = OWN_REPLICATION;
    if (tag.name !== 'property') return;
    properties.set(name, value);
    [name, value] = ['', ''];
  });

  const decoder = new TextDecoder();
  let bytes = 0;
  for await (const chunk of readChunks(file)) {
    bytes += chunk.length;
    if (bytes > MAX_CONF_BYTES) fail(`longer than the limit of ${MAX_CONF_BYTES / 2 ** 20} MiB`);
    parser.write(decoder.decode(chunk, { stream: true }));
  }
  parser.close();
  return settingsFrom((key) => properties.get(key));
}

/** Pig and Hive serialise their plans into the configuration, so it can run to megabytes. */
const MAX_CONF_BYTES = 4 * MAX_RECORD_BYTES;

function count(value: string): number | undefined {
  return /^\d{1,15}$/.test(value) && Number(value) > 0 ? Number(value) : undefined;
}

function share(value: string): number | undefined {
  const number = Number.parseFloat(value);
  return number >= 0 && number <= 1 ? number : undefined;
}

function flag(value: string): boolean | undefined {
  return /^(true|false)$/i.test(value) ? value.toLowerCase() === 'true' : undefined;
}

/** Hadoop's suffixes are binary: 128m is 128 MiB. */
function size(value: string): number | undefined {
  const [, digits = '', suffix] = /^(\d+)([kmgt]?)$/.exec(value.toLowerCase()) ?? [];
  const number = count(digits);
  return number && number * 1024 ** ['', 'k', 'm', 'g', 't'].indexOf(suffix);
}

function scheduler(className: string): JobSettings['scheduler'] {
  return (['capacity', 'fair', 'fifo'] as const).find((name) => className.includes(`.${name}.`));
}

/** A comma inside a path is escaped with a backslash. */
function paths(value: string): string[] {
  return value.split(/(?<!\\),/);
}
