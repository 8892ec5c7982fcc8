// Counts the runs that pruning saves a plan, and a long sweep's memory, for results/sweep.md: npm run results:sweep
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { max, min } from 'd3-array';
import { writeFileAtomic } from '../../io/write-file.ts';
import { formatBytes, formatCount, formatPercent } from '../../model/format.ts';
import { BIN, burstsimJson } from '../cli/burstsim.ts';
import { table } from './markdown.ts';
import { measure } from './measure.ts';

const GRID = [
  'offPremise.vms=1..20',
  'link.bandwidth=100Mbps,200Mbps,500Mbps,1Gbps,10Gbps',
  'hdfs.migration=async,upfront',
];
const TINY = {
  onPremise: { vms: 1 },
  runtime: { preset: 'ideal' },
  workload: { input: '0 B', jobs: [{ map: { tasks: 2, time: { mean: '10 s', sd: '3 s' } } }] },
  prices: { vmPerHour: 1 },
};

function pruning() {
  const args = ['plan', 'pagerank', '--deadline', '30min', ...GRID.flatMap((axis) => ['--vary', axis])];
  const [pruned, full] = [burstsimJson(args), burstsimJson([...args, '--exhaustive'])];
  if (JSON.stringify(pruned.best) !== JSON.stringify(full.best))
    throw new Error('Pruning changed the choice');
  const gap = max(full.frontier, (exact) =>
    min(pruned.frontier, ({ cost, makespanSeconds }) =>
      Math.max(Math.abs(cost / exact.cost - 1 || 0), Math.abs(makespanSeconds / exact.makespanSeconds - 1)),
    ),
  );
  const rows = [
    ['With `--exhaustive`', formatCount(full.search.runs)],
    ['Pruned', formatCount(pruned.search.runs)],
    ['Ratio', (full.search.runs / pruned.search.runs).toFixed(1)],
  ];
  return `${table(['Search', 'Runs'], rows)}

Both choose the same set-up. Each point of the exact frontier is within ${formatPercent(gap)}, in cost and in time, of a
point that the pruned search shows.`;
}

function memory() {
  const folder = mkdtempSync(join(tmpdir(), 'burstsim-bench-'));
  const [scenario, out] = [join(folder, 'tiny.json'), join(folder, 'out')];
  const command = [
    process.execPath,
    BIN,
    'sweep',
    scenario,
    '--runs',
    '1000000',
    '--workers',
    '2',
    '--out',
    out,
  ];
  try {
    writeFileSync(scenario, JSON.stringify(TINY));
    const fresh = measure(command);
    rmSync(join(out, 'result.json'));
    const rows = Object.entries({ Unbroken: fresh, 'Resumed after its last run': measure(command) });
    return table(
      ['Sweep', 'Peak memory'],
      rows.map(([label, { peakBytes }]) => [label, formatBytes(peakBytes)]),
    );
  } finally {
    rmSync(folder, { recursive: true });
  }
}

const page = `# Sweeps and plans

\`npm run results:sweep\` writes this page, here under Node ${process.versions.node}.

## Runs saved by pruning

\`pagerank\` is planned for a deadline of 30 min on a grid of 200 set-ups (20 fleet sizes, 5 links, 2 migrations), and
not bursting.

${pruning()}

## Memory

A job of two maps is swept 1,000,000 times on two workers, with \`--out\`.

${memory()}
`;
writeFileAtomic('results/sweep.md', page);
console.log(page);
