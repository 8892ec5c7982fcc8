import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { measure, measureRepeatedly } from './measure.ts';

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
function commandFor(args) {
  return [BINARY, ...args.split(' '), 'batch=20'];
}

export function runBaseline(args, runs) {
  const measured = measureRepeatedly(commandFor(args), runs);
  const { flows, simTime } = JSON.parse(measured.stdout);
  return { ...measured, flows, makespanSeconds: simTime };
}

/**
 * Stops the baseline after `capSeconds`, and extends its pace to `flows`. The pace is taken from its first
 * report of progress onwards, which leaves out the time that it takes to set up.
 */
export function extrapolateBaseline(args, capSeconds, flows) {
  const measured = measure([...commandFor(args), `cap=${capSeconds}`]);
  const [first, last] = [measured.stderrLines[0], measured.stdout].map((line) => JSON.parse(line));
  const secondsPerFlow = (last.wall - first.wall) / (last.flows - first.flows);
  const seconds = last.wall + (flows - last.flows) * secondsPerFlow;
  return { ...measured, runs: 1, seconds, stoppedAt: { seconds: last.wall, flows: last.flows } };
}
