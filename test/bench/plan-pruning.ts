// Plans on a grid of 200 set-ups with and without pruning: npx tsx test/bench/plan-pruning.ts [SCENARIO DEADLINE]
import { max, min } from 'd3-array';
import { formatPercent } from '../../model/format.ts';
import { burstsimJson } from '../cli/burstsim.ts';

const [scenario = 'pagerank', deadline = '30min'] = process.argv.slice(2);
const grid = [
  'offPremise.vms=1..20',
  'link.bandwidth=100Mbps,200Mbps,500Mbps,1Gbps,10Gbps',
  'hdfs.migration=async,upfront',
];
const args = ['plan', scenario, '--deadline', deadline, ...grid.flatMap((axis) => ['--vary', axis])];
const [pruned, full] = [burstsimJson(args), burstsimJson([...args, '--exhaustive'])];

const sameChoice = JSON.stringify(pruned.best) === JSON.stringify(full.best);
// How far, in cost or in time, each point of the exact frontier is from the closest point shown.
const gap = max(full.frontier, (exact) =>
  min(pruned.frontier, ({ cost, makespanSeconds }) =>
    Math.max(Math.abs(cost / exact.cost - 1 || 0), Math.abs(makespanSeconds / exact.makespanSeconds - 1)),
  ),
);
console.table({
  'Runs, exhaustive': full.search.runs,
  'Runs, pruned': pruned.search.runs,
  Ratio: (full.search.runs / pruned.search.runs).toFixed(1),
  'Ruled out by bounds alone': pruned.search.prunedByBounds,
  'Same choice': sameChoice,
  'Farthest exact frontier point': formatPercent(gap),
});
if (!sameChoice) process.exitCode = 1;
