import { existsSync, readdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { run } from './shell.ts';

const HERE = import.meta.dirname;
const TARGET = join(HERE, 'target');
const JARS = join(TARGET, 'jars');
const ARCHIVE = join(TARGET, 'classes.jsa');
const JOB = join(HERE, '..', 'job');

export const CALIBRATION_JAR = resolve(JOB, 'target', 'burstsim-calibration.jar');
export const CLASSPATH = `${JARS}/*`;

const OPENED_PACKAGES = ['java.io', 'java.lang', 'java.lang.reflect', 'java.net', 'java.util'];

/** The least that Hadoop needs on Java 17. */
export const STOCK_FLAGS = OPENED_PACKAGES.map((name) => `--add-opens=java.base/${name}=ALL-UNNAMED`);

/** Dozens of JVMs share the host, so each loads its classes ready-made and compiles little. */
export const LEAN_FLAGS = [
  ...STOCK_FLAGS,
  `-XX:SharedArchiveFile=${ARCHIVE}`,
  '-XX:TieredStopAtLevel=1',
  '-XX:+UseSerialGC',
  '-XX:-UsePerfData',
  '-Xmn24m',
  '-XX:+UnlockDiagnosticVMOptions',
  '-XX:ArchiveRelocationMode=0',
  '-Djdk.lang.Process.launchMechanism=vfork',
];

/** Flags with which each JVM lists the classes that it loads, in a file in `folder`. */
export function listingFlags(folder: string): string[] {
  return [...STOCK_FLAGS, '-XX:TieredStopAtLevel=1', `-XX:DumpLoadedClassList=${folder}/%p-%t`];
}

export function javaHome(): string {
  return process.env.JAVA_HOME ?? resolve(realpathSync(run(['which', 'java']).trim()), '../..');
}

export function examplesJar(): string {
  return join(
    JARS,
    readdirSync(JARS).find((name) => name.includes('mapreduce-examples'))!,
  );
}

export function isInstalled(): boolean {
  return existsSync(ARCHIVE) && existsSync(CALIBRATION_JAR);
}

/** Fetches Hadoop's jars and builds the calibration job. */
export function buildJars(): void {
  const copy = ['dependency:copy-dependencies', `-DoutputDirectory=${JARS}`];
  run(['mvn', '-B', '-q', '-f', HERE, ...copy, '-DincludeScope=runtime']);
  run(['mvn', '-B', '-q', '-f', JOB, 'package', '-DskipTests']);
}

/** Builds the class-data archive from the lists that `listingFlags` left in `folder`. */
export function buildArchive(folder: string): void {
  const lines = readdirSync(folder)
    // A JVM that was killed may have left its last line unfinished.
    .flatMap((name) => readFileSync(join(folder, name), 'utf8').split('\n').slice(0, -1))
    .filter((line) => !line.includes(' source: '))
    .map((line) => line.replace(/ id: \d+$/, ''));
  const list = join(TARGET, 'classes.txt');
  writeFileSync(list, [...new Set(lines), ''].join('\n'));
  const flags = [`-XX:SharedClassListFile=${list}`, `-XX:SharedArchiveFile=${ARCHIVE}`];
  run([join(javaHome(), 'bin/java'), '-Xshare:dump', '-Xlog:disable', ...flags, '-cp', CLASSPATH]);
}
