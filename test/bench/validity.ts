// Maps where the paper's model holds and where it fails, and writes results/validity.md.
import { writeFileSync } from 'node:fs';
import { cross, greatest, mean, rollups } from 'd3-array';
import { loadScenario } from '../../io/scenario/load.ts';
import { meanOf } from '../../model/distribution.ts';
import { formatPercent } from '../../model/format.ts';
import { validate } from '../../study/validate/validate.ts';
import { table } from './markdown.ts';

const APPLICATIONS = {
  kmeans: 'K-Means, which is all maps',
  pagerank: 'PageRank, which shuffles and writes',
};
const BANDWIDTHS = ['20 Mbps', '100 Mbps', '300 Mbps', '1 Gbps', '10 Gbps'];
const VMS = [3, 12, 24];
const VARIATIONS = [0.02, 0.3, 1];
const RUNS = 10;

/** Gives every map and reduce time this ratio of standard deviation to mean. */
function withVariation(scenario, variation) {
  const vary = (step) => {
    const time = meanOf(step.time);
    return { ...step, time: { distribution: 'lognormal', mean: time, sd: time * variation } };
  };
  const jobs = scenario.workload.jobs.map((job) => ({
    ...job,
    map: vary(job.map),
    reduce: vary(job.reduce),
  }));
  return { ...scenario, workload: { ...scenario.workload, jobs } };
}

function measure(name, variation, vms, bandwidth) {
  const scenario = loadScenario(name, { 'offPremise.vms': vms, 'link.bandwidth': bandwidth });
  const { hybrid, passed } = validate(withVariation(scenario, variation), RUNS);
  if (!passed) throw new Error(`A guarantee was broken: ${name}, ${variation}, ${vms} VMs, ${bandwidth}`);
  return hybrid;
}

function cell({ withinShare, biasPercent, violations }) {
  const text = `${Math.round(withinShare * RUNS)}, ${biasPercent < 0 ? '-' : '+'}${Math.abs(biasPercent).toFixed(0)}%`;
  if (violations.length === 0) return text;
  const terms = rollups(
    violations,
    (same) => same.length,
    ({ term }) => term,
  );
  const [term] = greatest(terms, ([, count]) => count);
  return `**${text}** (${/equation (\d+)/.exec(term)?.[1] ?? 'gaps'})`;
}

function section([name, title]) {
  const rows = cross(VARIATIONS, VMS, (variation, vms) => ({
    label: `${variation}, 3 + ${vms}`,
    scores: BANDWIDTHS.map((bandwidth) => measure(name, variation, vms, bandwidth)),
  }));
  const scores = rows.flatMap((row) => row.scores);
  const errors = scores.map(({ meanErrorPercent }) => meanErrorPercent / 100);
  const grid = table(
    ['Variation, VMs', ...BANDWIDTHS],
    rows.map((row) => [row.label, ...row.scores.map(cell)]),
  );
  return `## ${title}

${formatPercent(mean(scores, ({ withinShare }) => withinShare))} of the runs are inside. The midpoint is off by ${formatPercent(mean(errors))} on average, and by ${formatPercent(Math.max(...errors))} in the worst cell.

${grid}`;
}

const page = `# Where the paper's model holds

\`npm run results:validity\` writes this page. It holds the [hybrid model](../docs/bounds.md#the-hybrid-model) against the simulator, not against a
real cluster, on two bundled scenarios. Variation is the standard deviation of the map and reduce times over their mean.

A cell gives how many of ${RUNS} runs fell between the bounds, and the mean error of their midpoint, which is negative
where the run took longer. Where any run fell outside, the cell is bold and names the equation most often at fault:

| Phase | The run was faster than | The run was slower than |
|---|---|---|
| Map | 12 | 13 |
| Shuffle | 14 | 15 |
| Reduce | 17 | 19 |
| Between jobs, where the paper has no term of its own | | gaps |

${Object.entries(APPLICATIONS).map(section).join('\n\n')}
`;
writeFileSync(new URL('../../results/validity.md', import.meta.url), page);
console.log(page);
