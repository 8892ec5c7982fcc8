// Holds the closed forms against random scenarios, and writes results/bounds.md.
// Usage: npx tsx test/bench/bounds.ts [scenarios]
import { writeFileSync } from 'node:fs';
import { max, mean, median, quantile, range } from 'd3-array';
import { FORM_NAMES } from '../../cli/views/bounds.ts';
import { loadScenario } from '../../io/scenario/load.ts';
import { FORMS } from '../../model/closed-form/estimate.ts';
import { formatCount, formatNumber, formatPercent } from '../../model/format.ts';
import { validate } from '../../study/validate/validate.ts';
import { randomScenario } from '../support/random-scenario.ts';
import { table } from './markdown.ts';

const SCENARIOS = Number(process.argv[2] ?? 10_000);
const APPLICATIONS = ['igrep', 'kmeans', 'pagerank', 'connected-components'];

let broken = 0;

/** Each form's pair as multiples of the simulated makespan. */
function measure(label, scenario) {
  const validation = validate(scenario, 1);
  if (!validation.passed) {
    broken++;
    console.error(label, validation.breaches, validation.guaranteed.violations);
  }
  const [sample] = validation.samples;
  const { seconds } = sample.simulated;
  const pairs = FORMS.map((form) => {
    const [lower, upper] = [sample[form].lowerSeconds / seconds, sample[form].upperSeconds / seconds];
    return [form, { lower, upper, width: upper - lower, inside: validation[form].withinShare }];
  });
  return { preset: scenario.runtime.preset, seconds, ...Object.fromEntries(pairs) };
}

function formRow(runs, form) {
  const pairs = runs.filter(({ seconds }) => seconds > 0).map((run) => run[form]);
  const widths = pairs.map(({ width }) => width);
  return [
    FORM_NAMES[form],
    formatPercent(mean(runs, (run) => run[form].inside)),
    ...[median(widths), quantile(widths, 0.9), max(widths)].map(formatPercent),
    ...['lower', 'upper'].map((side) => formatNumber(median(pairs, (pair) => pair[side]))),
  ];
}

function formTable(runs) {
  const header = [
    'Form',
    'Inside',
    'Median width',
    '90th percentile',
    'Widest',
    'Median lower',
    'Median upper',
  ];
  return table(
    header,
    FORMS.map((form) => formRow(runs, form)),
  );
}

function applicationRow(name, bandwidth) {
  const run = measure(name, loadScenario(name, { 'link.bandwidth': bandwidth }));
  const cell = (form) => `${run[form].lower.toFixed(2)} to ${run[form].upper.toFixed(2)}`;
  return [`\`${name}\`, ${bandwidth}`, ...FORMS.map(cell)];
}

const runs = range(SCENARIOS).map((number) => measure(`randomScenario(${number})`, randomScenario(number)));
const brokenScenarios = broken;
const byPreset = ['yarn', 'ideal'].map((preset) => {
  const some = runs.filter((run) => run.preset === preset);
  return `### The ${formatCount(some.length)} under \`${preset}\`\n\n${formTable(some)}`;
});
const applications = APPLICATIONS.flatMap((name) =>
  ['100 Mbps', '1 Gbps'].map((bandwidth) => applicationRow(name, bandwidth)),
);

const page = `# Width of the bounds

\`npm run results:bounds\` writes this page. [The closed forms](../docs/bounds.md) explains the three pairs.

## Random scenarios

Each of ${formatCount(SCENARIOS)} seeded scenarios from \`test/support/random-scenario.ts\` was simulated once. They have up to 22 VMs
and no faults, and cover every migration, locality, placement and runtime setting, so most lie outside what the
paper's model assumes. The guaranteed pair was checked for the whole run, each iteration and each phase, and the
run's events were audited. **A guaranteed bound or an invariant was broken in ${brokenScenarios} of them.**

A width is the distance between the bounds, as a share of the simulated makespan. Lower and upper are multiples of
that makespan.

${formTable(runs)}

${byPreset.join('\n\n')}

## The paper's applications

The bundled scenarios on 3 + 12 VMs, one run each, in multiples of the simulated makespan. The paper's own bounds
span 30% of its measured runtimes on average.

${table(['Scenario', ...FORMS.map((form) => FORM_NAMES[form])], applications)}
`;
writeFileSync(new URL('../../results/bounds.md', import.meta.url), page);
console.log(page);
process.exitCode = broken > 0 ? 1 : 0;
