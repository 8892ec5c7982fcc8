import { formatBytes, formatCount, formatNumber } from '../../model/format.ts';
import { table } from './markdown.ts';

const seconds = (value) => `${formatNumber(value)} s`;
const times = (value) => `${formatNumber(Number(value.toPrecision(3)))}×`;

function timeRow({ name, ours, theirs }) {
  const about = (text) => (theirs.stoppedAt ? `${text}, extrapolated` : text);
  return [
    `\`${name}\``,
    about(seconds(theirs.seconds)),
    seconds(ours.seconds),
    `**${about(times(theirs.seconds / ours.seconds))}**`,
    seconds(ours.cpuSeconds),
    formatBytes(ours.peakBytes),
    `${theirs.runs}, ${ours.runs}`,
  ];
}

function workRow({ name, ours, theirs }) {
  return [
    `\`${name}\``,
    theirs.stoppedAt ? 'not finished' : formatCount(theirs.flows),
    formatCount(ours.flows),
    theirs.stoppedAt ? 'not finished' : seconds(theirs.makespanSeconds),
    seconds(ours.makespanSeconds),
    formatBytes(theirs.peakBytes),
  ];
}

export function speedPage({ machine, simGridVersion, races, sweeps, commands }) {
  const small = races.find(({ name }) => name === 'small').theirs;
  const { stoppedAt } = races.find(({ name }) => name === 'large').theirs;
  const sweepRow = ({ workers, simulations, seconds: wall, cpuSeconds }) => [
    simulations,
    workers,
    seconds(wall),
    seconds(cpuSeconds),
    times(sweeps.find((first) => first.simulations === simulations).seconds / wall),
    `**${times((simulations * small.cpuSeconds) / cpuSeconds)}**`,
  ];
  const commandRow = (run) => [`\`${run.label}\``, seconds(run.seconds), formatBytes(run.peakBytes)];

  return `# Speed

Written by \`npm run bench\`. [docs/speed.md](../docs/speed.md) describes the workloads and the method.

${machine}
The peer is SimGrid ${simGridVersion}, on ${process.platform}-${process.arch}.

## One run, beside SimGrid

Whole process, \`burstsim run WORKLOAD --no-compare --json\`. Times are medians of wall time. burstsim's processor
time is higher, because Node compiles and collects garbage on other threads.

${table(['Workload', 'SimGrid', 'burstsim', 'Faster by', 'burstsim, processor', 'burstsim, memory', 'Runs of each'], races.map(timeRow))}

SimGrid was stopped ${seconds(stoppedAt.seconds)} into \`large\`, after ${formatCount(stoppedAt.flows)} flows, and its pace was extended to burstsim's count of flows.

The two do like work:

${table(['Workload', 'SimGrid, flows', 'burstsim, flows', 'SimGrid, makespan', 'burstsim, makespan', 'SimGrid, memory'], races.map(workRow))}

## Many runs

\`burstsim sweep\` of \`small\`, with \`--no-compare\`. The last column compares the processor time of all of
burstsim's threads with that of as many SimGrid runs.

${table(['Runs', 'Workers', 'Wall', 'Processor', 'Against 1 worker', 'Faster than SimGrid, per core'], sweeps.map(sweepRow))}

## Other commands

${table(['Command', 'Wall', 'Memory'], commands.map(commandRow))}
`;
}
