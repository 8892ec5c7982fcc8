// Times burstsim beside SimGrid, and writes results/speed.md. Run it on an idle machine: npm run bench.
import { mkdirSync } from 'node:fs';
import { writeFileAtomic } from '../../io/write-file.ts';
import { hardware, measureRepeatedly } from './measure.ts';
import { buildBaseline, extrapolateBaseline, runBaseline } from './simgrid.ts';
import { speedPage } from './speed-page.ts';

/** `baseline` is the same workload in the arguments of simgrid_mapreduce.cpp. */
const WORKLOADS = [
  { name: 'small', runs: 15, baseline: '3 12 160 60 2.8 100 10', baselineRuns: 7 },
  { name: 'medium', runs: 15, baseline: '25 75 2000 200 100 1000 1', baselineRuns: 3 },
  { name: 'nic-bound', runs: 9, baseline: '25 75 2000 200 100 5000 1', baselineRuns: 1 },
  { name: 'saturated', runs: 5, baseline: '50 50 800 400 2000 100000 1', baselineRuns: 1 },
  { name: 'large', runs: 3, baseline: '250 750 20000 1000 1000 10000 1', capSeconds: 60 },
];
/** Each thread compiles the simulator for itself, which a short sweep does not repay. */
const SWEEP_RUNS = [200, 1000];

/** The two programs draw different random numbers, so their runs agree only roughly. */
const TOLERANCE = { flows: 0.03, makespanSeconds: 0.05 };

function burstsim(args, runs) {
  console.error(`burstsim ${args}`);
  return measureRepeatedly([process.execPath, 'dist/burstsim.cjs', ...args.split(' ')], runs);
}

function fileOf(workload) {
  return `test/bench/workloads/${workload}.yaml`;
}

function race({ name, runs, baseline, baselineRuns, capSeconds }) {
  const measured = burstsim(`run ${fileOf(name)} --no-compare --json`, runs);
  const { flows, makespanSeconds } = JSON.parse(measured.stdout);
  const ours = { ...measured, flows, makespanSeconds };
  console.error(`SimGrid ${name}`);
  if (capSeconds) return { name, ours, theirs: extrapolateBaseline(baseline, capSeconds, flows) };
  const theirs = runBaseline(baseline, baselineRuns);
  for (const [figure, tolerance] of Object.entries(TOLERANCE)) {
    if (Math.abs(ours[figure] / theirs[figure] - 1) <= tolerance) continue;
    throw new Error(
      `${name} is not like work: ${figure} is ${ours[figure]} here, ${theirs[figure]} in SimGrid`,
    );
  }
  return { name, ours, theirs };
}

function sweep(runs, workers) {
  const args = `sweep ${fileOf('small')} --runs ${runs} --workers ${workers} --no-compare --json`;
  return { workers, simulations: runs, ...burstsim(args, 1) };
}

const page = speedPage({
  machine: hardware(),
  simGridVersion: buildBaseline(),
  races: WORKLOADS.map(race),
  sweeps: SWEEP_RUNS.flatMap((runs) => [1, 2].map((workers) => sweep(runs, workers))),
  commands: [
    { label: 'node -e 0', ...measureRepeatedly([process.execPath, '-e', '0'], 15) },
    ...['--help', 'run pagerank --no-compare', 'run pagerank', `run ${fileOf('medium')}`].map((args) => ({
      label: `burstsim ${args}`,
      ...burstsim(args, 9),
    })),
  ],
});
mkdirSync('results', { recursive: true });
writeFileAtomic('results/speed.md', page);
console.log(page);
