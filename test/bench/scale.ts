// Times each command on an input and on one ten times the size, for results/scale.md: npm run results:scale
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { range } from 'd3-array';
import { writeFileAtomic } from '../../io/write-file.ts';
import { lognormalFactor } from '../../model/distribution.ts';
import { formatBytes, formatCount } from '../../model/format.ts';
import { randomStream } from '../../model/random.ts';
import { table } from './markdown.ts';
import { hardware, measure } from './measure.ts';

const folder = mkdtempSync(join(tmpdir(), 'burstsim-bench-'));
const machine = hardware();

function save(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

/** A burst under the yarn preset, with migration beneath a shuffle. */
function cluster(vms, maps) {
  const job = {
    map: { time: { mean: '20 s', sd: '5 s' } },
    shuffle: '1%',
    reduce: { tasks: 10, time: '10 s' },
  };
  const scenario = {
    onPremise: { vms: vms / 4, slots: 8 },
    offPremise: { vms: (vms * 3) / 4, slots: 8 },
    link: { bandwidth: '1 Gbps' },
    workload: { input: `${maps * 128} MiB`, jobs: [job] },
  };
  return save('cluster.json', JSON.stringify(scenario));
}

function swim(jobs) {
  const factor = lognormalFactor(2, randomStream(1, 'swim'));
  const rows = range(jobs).map((job) => [
    `job${job}`,
    job * 10,
    10,
    ...[1e9, 3e8, 1e8].map((mean) => Math.round(mean * factor())),
  ]);
  return save('jobs.tsv', rows.map((row) => row.join('\t')).join('\n'));
}

const iterating = (scenario, iterations) => [scenario, '--set', `workload.iterations=${iterations}`];
const once = (...args) => ['run', '--no-compare', ...args];
const trace = (iterations) => join(folder, `${iterations}.ndjson`);

/** What is timed, what grows, its smaller size, and the command at a size. */
const GROWING = [
  ['`run`', 'maps', 100_000, (maps) => once(cluster(100, maps))],
  ['`run`', 'VMs, with 8 maps each', 1000, (vms) => once(cluster(vms, 8 * vms))],
  ['`run`', 'iterations', 100, (n) => once(...iterating('kmeans', n))],
  ['`run`, spot losses', 'iterations', 100, (n) => once(...iterating('spot', n))],
  ['`run --trace`', 'iterations', 100, (n) => once(...iterating('kmeans', n), '--trace', trace(n))],
  [
    '`report` of that trace',
    'iterations',
    100,
    (n) => ['report', trace(n), '--out', join(folder, 'page.html')],
  ],
  [
    '`validate --trace`',
    'iterations',
    100,
    (n) => ['validate', ...iterating('kmeans', n), '--trace', trace(n)],
  ],
  ['`bounds`', 'iterations', 1000, (n) => ['bounds', ...iterating('kmeans', n)]],
  ['`validate`', 'runs', 10, (runs) => ['validate', 'kmeans', '--runs', runs]],
  ['`sweep`', 'runs', 30, (runs) => ['sweep', 'kmeans', '--runs', runs]],
  ['`replay`', 'jobs', 500, (jobs) => ['replay', 'replay', swim(jobs), '--no-compare']],
];

const DEADLINES = { igrep: '45min', kmeans: '35min', pagerank: '30min', 'connected-components': '15min' };
const FIXED = Object.entries(DEADLINES).flatMap(([name, deadline]) => [
  `run ${name}`,
  `plan ${name} --deadline ${deadline}`,
]);
FIXED.push('fit scenarios/published/cloud-runs-table2.csv', 'run test/bench/workloads/large.yaml');

function cells(args) {
  console.error(`burstsim ${args.join(' ')}`);
  const { seconds, peakBytes } = measure([process.execPath, 'dist/burstsim.cjs', ...args.map(String)]);
  return [`${seconds.toFixed(2)} s`, formatBytes(peakBytes)];
}

function facebookRow() {
  if (!process.env.BURSTSIM_CORPUS) return [];
  const file = join(process.env.BURSTSIM_CORPUS, 'traces/swim/FB-2009_samples_24_times_1hr_0.tsv');
  return [
    [
      "`replay replay` of SWIM's Facebook day of 2009, with and without the burst",
      ...cells(['replay', 'replay', file]),
    ],
  ];
}

try {
  const growing = GROWING.map(([label, unit, size, command]) => [
    label,
    `${formatCount(size)} ${unit}`,
    ...cells(command(size)),
    ...cells(command(10 * size)),
  ]);
  const fixed = [...FIXED.map((line) => [`\`${line}\``, ...cells(line.split(' '))]), ...facebookRow()];
  const page = `# Time and memory of each command

\`npm run results:scale\` writes this page. Each figure is of one whole process, timed once. ${machine}

## At ten times the size

\`run\` is with \`--no-compare\`. Iterations and runs are of \`kmeans\`, or of the lesson \`spot\`. [Profiling](profile-speed.md) has its own page.

${table(['Command', 'Size', 'Time', 'Memory', 'Time at 10×', 'Memory at 10×'], growing)}

## Whole commands

${table(['Command', 'Time', 'Memory'], fixed)}
`;
  writeFileAtomic('results/scale.md', page);
  console.log(page);
} finally {
  rmSync(folder, { recursive: true });
}
