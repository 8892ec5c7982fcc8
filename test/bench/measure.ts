import { spawnSync } from 'node:child_process';
import { availableParallelism, cpus, loadavg, totalmem } from 'node:os';
import { median } from 'd3-array';
import { formatBytes } from '../../model/format.ts';

/** Call it before measuring, so that the load is that of other work. */
export function hardware() {
  const machine = `${cpus()[0].model.trim()}, ${availableParallelism()} cores, ${formatBytes(totalmem())} of memory`;
  return `Hardware: ${machine}, with Node ${process.versions.node} and a load average of ${loadavg()[0].toFixed(1)} at the start.`;
}

/** One whole process, from its start to its exit. GNU time supplies the processor time and peak memory. */
export function measure([program, ...args]) {
  const started = performance.now();
  const { error, status, stdout, stderr } = spawnSync('time', ['-f', '%U %S %M', program, ...args], {
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  const seconds = (performance.now() - started) / 1000;
  if (error) throw new Error(`The benchmark needs GNU time (apt-get install time): ${error.message}`);
  if (status !== 0) throw new Error(`${program} ${args.join(' ')} failed:\n${stderr}`);
  const lines = stderr.trim().split('\n');
  const [user, system, peakKiB] = lines.pop().split(' ').map(Number);
  return { seconds, cpuSeconds: user + system, peakBytes: peakKiB * 1024, stdout, stderrLines: lines };
}

export function measureRepeatedly(command, runs) {
  return measureInTurns([command], runs)[0];
}

/**
 * Runs the commands in turn, round after round, so that a machine whose speed drifts treats them alike. One that
 * is listed several times has one result.
 */
export function measureInTurns(commands, rounds) {
  const runs = new Map(commands.map((command) => [command, []]));
  for (let round = 0; round < rounds; round++) {
    for (const command of commands) runs.get(command).push(measure(command));
  }
  return [...runs.values()].map(summarise);
}

/** The median times and the highest peak of several runs, with the output of the first. */
function summarise(all) {
  return {
    ...all[0],
    runs: all.length,
    seconds: median(all, ({ seconds }) => seconds),
    cpuSeconds: median(all, ({ cpuSeconds }) => cpuSeconds),
    peakBytes: Math.max(...all.map(({ peakBytes }) => peakBytes)),
  };
}
