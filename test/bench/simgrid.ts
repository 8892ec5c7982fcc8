import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';

const BINARY = '.cache/simgrid_mapreduce';

/** Compiles the baseline, and gives SimGrid's version. */
export function buildBaseline() {
  mkdirSync('.cache', { recursive: true });
  const source = 'test/bench/simgrid_mapreduce.cpp';
  try {
    execFileSync('g++', ['-std=c++17', '-O2', source, '-o', BINARY, '-lsimgrid'], { stdio: 'inherit' });
  } catch (cause) {
    throw new Error('The baseline needs: apt-get install g++ libsimgrid-dev libboost-dev', { cause });
  }
  return /\d+(\.\d+)+/.exec(execFileSync(BINARY, ['--version'], { encoding: 'utf8' }))[0];
}

/** `batch=20` fetches up to 20 outputs of one host in one flow, as Hadoop and burstsim do. */
export function baselineCommand(args, capSeconds) {
  return [BINARY, ...args.split(' '), 'batch=20', ...(capSeconds ? [`cap=${capSeconds}`] : [])];
}

export function readBaseline(measured) {
  const { flows, simTime } = JSON.parse(measured.stdout);
  return { ...measured, flows, makespanSeconds: simTime };
}

/**
 * Extends to `flows` the pace of a baseline that was stopped early. The pace is taken from its first
 * report of progress onwards, which leaves out the time that it takes to set up.
 */
export function extrapolateBaseline(measured, flows) {
  const [first, last] = [measured.stderrLines[0], measured.stdout].map((line) => JSON.parse(line));
  const secondsPerFlow = (last.wall - first.wall) / (last.flows - first.flows);
  const seconds = last.wall + (flows - last.flows) * secondsPerFlow;
  return { ...measured, seconds, stoppedAt: { seconds: last.wall, flows: last.flows } };
}
