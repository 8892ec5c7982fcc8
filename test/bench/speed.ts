// Times burstsim beside SimGrid, and writes results/speed.md. Run it on an idle machine: npm run bench.
import { mkdirSync } from 'node:fs';
import { writeFileAtomic } from '../../io/write-file.ts';
import { hardware, measureInTurns, measureRepeatedly } from './measure.ts';
import { baselineCommand, buildBaseline, extrapolateBaseline, readBaseline } from './simgrid.ts';
import { speedPage } from './speed-page.ts';

/** `baseline` is the same workload in the arguments of simgrid_mapreduce.cpp. */
const WORKLOADS = [
  { name: 'small', rounds: 11, baseline: '3 12 160 60 2.8 100 10' },
  { name: 'medium', rounds: 7, baseline: '25 75 2000 200 100 1000 1' },
  { name: 'nic-bound', rounds: 2, baseline: '25 75 2000 200 100 5000 1' },
  { name: 'saturated', rounds: 2, baseline: '50 50 800 400 2000 100000 1' },
  { name: 'large', rounds: 1, baseline: '250 750 20000 1000 1000 10000 1', capSeconds: 60 },
];
/** Each thread compiles the simulator for itself, which a short sweep does not repay. */
const SWEEP_RUNS = [200, 1000];
const SWEEP_WORKERS = [1, 2];
const SWEEP_ROUNDS = 3;

/** The two programs draw different random numbers, so their runs agree only roughly. */
const TOLERANCE = { flows: 0.03, makespanSeconds: 0.05 };

function burstsim(args) {
  return [process.execPath, 'dist/burstsim.cjs', ...args.split(' ')];
}

function fileOf(workload) {
  return `test/bench/workloads/${workload}.yaml`;
}

function race({ name, rounds, baseline, capSeconds }) {
  console.error(name);
  const run = burstsim(`run ${fileOf(name)} --no-compare --json`);
  const [measured, peer] = measureInTurns(
    [run, run, baselineCommand(baseline, capSeconds), run, run],
    rounds,
  );
  const { flows, makespanSeconds } = JSON.parse(measured.stdout);
  const ours = { ...measured, flows, makespanSeconds };
  if (capSeconds) return { name, ours, theirs: extrapolateBaseline(peer, flows) };
  const theirs = readBaseline(peer);
  for (const [figure, tolerance] of Object.entries(TOLERANCE)) {
    if (Math.abs(ours[figure] / theirs[figure] - 1) <= tolerance) continue;
    throw new Error(
      `${name} is not like work: ${figure} is ${ours[figure]} here, ${theirs[figure]} in SimGrid`,
    );
  }
  return { name, ours, theirs };
}

function sweeps(runs) {
  console.error(`sweeps of ${runs} runs`);
  const commands = SWEEP_WORKERS.map((workers) =>
    burstsim(`sweep ${fileOf('small')} --runs ${runs} --workers ${workers} --no-compare --json`),
  );
  return measureInTurns(commands, SWEEP_ROUNDS).map((measured, index) => ({
    workers: SWEEP_WORKERS[index],
    simulations: runs,
    ...measured,
  }));
}

const page = speedPage({
  machine: hardware(),
  simGridVersion: buildBaseline(),
  races: WORKLOADS.map(race),
  sweeps: SWEEP_RUNS.flatMap(sweeps),
  commands: [
    { label: 'node -e 0', ...measureRepeatedly([process.execPath, '-e', '0'], 15) },
    ...['--help', 'run pagerank --no-compare', 'run pagerank', `run ${fileOf('medium')}`].map((args) => ({
      label: `burstsim ${args}`,
      ...measureRepeatedly(burstsim(args), 9),
    })),
  ],
});
mkdirSync('results', { recursive: true });
writeFileAtomic('results/speed.md', page);
console.log(page);
