import { greatest, groups } from 'd3-array';
import { formatCount, formatNumber } from '../../model/format.ts';
import { summariseErrors } from '../../study/fit/runs.ts';
import { table } from './markdown.ts';

const NAMES = {
  igrep: 'I-GREP',
  kmeans: 'K-Means',
  pagerank: 'PageRank',
  'connected-components': 'Connected Components',
  'cloud-runs-table2': 'Table II',
  'cloud-runs-emr': 'Table III (EMR)',
};

const percent = (value) => `${value.toFixed(1)}%`;
const signed = (value, truth) => `${value >= truth ? '+' : '−'}${percent(100 * Math.abs(value / truth - 1))}`;
const midpoint = ({ lowerSeconds, upperSeconds }) => (lowerSeconds + upperSeconds) / 2;
const isHybrid = (run) => run.settings['offPremise.vms'] > 0;

function meanAndWorst(runs, estimate) {
  const errors = summariseErrors(runs, estimate);
  return errors ? `${percent(errors.meanPercent)} / ${percent(errors.worstPercent)}` : '';
}

function clusterText({ settings }) {
  const [on, off, link] = Object.values(settings);
  return off > 0 ? `${on} + ${off}, ${link}` : `${on} on-premise`;
}

function estimatesOf(aria) {
  const paperAria = ({ row }) => {
    const vms = row.on_premise_vms + row.off_premise_vms;
    const bounds = aria.find((entry) => entry.row.app === row.app && entry.row.vms === vms)?.row;
    return bounds ? (bounds.lower_s + bounds.upper_s) / 2 : null;
  };
  return {
    'Simulation, in fit': (run) => run.fittedSeconds,
    'Simulation, left out': (run) => run.leftOutSeconds,
    'Our closed form': (run) => midpoint(run.bounds.hybrid),
    "The paper's estimate": ({ row }) => row.paper_lower_s && (row.paper_lower_s + row.paper_upper_s) / 2,
    'Our ARIA': (run) => midpoint(run.bounds.aria),
    "The paper's ARIA": paperAria,
  };
}

function runsSection({ app, runs }, estimates) {
  const cells = (run) =>
    Object.values(estimates).map((estimate) => {
      const seconds = estimate(run);
      return seconds === null ? '' : `${formatCount(seconds)} (${signed(seconds, run.measuredSeconds)})`;
    });
  const rows = runs.map((run) => [clusterText(run), formatCount(run.measuredSeconds), ...cells(run)]);
  return `### ${NAMES[app]}\n\n${table(['VMs and link', 'Measured', ...Object.keys(estimates)], rows)}`;
}

function parameterRows({ app, parameters }) {
  return parameters.map(({ name, factor, standardErrorPercent, undetermined }) => [
    `${NAMES[app]}: ${name.toLowerCase()}`,
    formatNumber(factor),
    standardErrorPercent === null ? '' : percent(standardErrorPercent),
    undetermined ? `no: ${undetermined}` : 'yes',
  ]);
}

function predictionRows({ app, predictions }) {
  return predictions.map((run) => [
    `${NAMES[app]}, ${clusterText(run)}`,
    formatCount(run.seconds),
    run.interval95?.map(formatCount).join(' to ') ?? '',
    formatCount(run.shippedSeconds),
  ]);
}

function ariaRow([app, entries]) {
  const worst = (ours, theirs) => {
    const ratios = entries.map((entry) => entry.ours[ours] / entry.row[theirs]);
    return signed(
      greatest(ratios, (ratio) => Math.abs(ratio - 1)),
      1,
    );
  };
  return [NAMES[app], worst('lowerSeconds', 'lower_s'), worst('upperSeconds', 'upper_s')];
}

function cloudRows({ name, rows, fit }) {
  const summary = ({ meanPercent, worstPercent }) => `${percent(meanPercent)} / ${percent(worstPercent)}`;
  const printed = rows.map((row) => ({ ...row, measuredSeconds: row.actual_s }));
  return [
    ...fit.forms.map(({ form, fitError, leaveOneOutError }) => [
      `${NAMES[name]}, \`${form}\``,
      summary(fitError),
      summary(leaveOneOutError),
    ]),
    [
      `${NAMES[name]}, the paper's own predictions`,
      '',
      meanAndWorst(printed, (row) => row.paper_predicted_s),
    ],
  ];
}

export function accuracyPage({ applications, aria, cloud, ablations }) {
  const runs = applications.flatMap((application) => application.runs);
  const [hybrid, onPremise] = [runs.filter(isHybrid), runs.filter((run) => !isHybrid(run))];
  const estimates = estimatesOf(aria);
  const errorRow = ([name, estimate]) => [
    name,
    meanAndWorst(hybrid, estimate),
    meanAndWorst(onPremise, estimate),
  ];
  const errorHeader = ['', `${hybrid.length} hybrid runs`, `${onPremise.length} on-premise runs`];
  const variants = [
    ['As shipped, with their own seed', (run) => run.shippedSeconds],
    ...Object.entries(ablations).map(([field, off]) => [`\`${field}: ${off}\``, (run) => run.without[field]]),
  ];
  const seeds = applications.map(({ app, seeds }) => `${seeds} for ${NAMES[app]}`).join(', ');

  return `# Accuracy on the published runs

Written by \`npm run accuracy\`. [docs/accuracy.md](../docs/accuracy.md) describes the method and its limits, and
[scenarios/published](../scenarios/published/README.md) credits the measurements. Times are in seconds. Errors are
relative to the measured time, and a pair is the mean and the worst. No figure depends on the hardware.

## Hybrid bursting

${table(errorHeader, Object.entries(estimates).map(errorRow))}

"In fit" is the error on runs that the scenario was fitted to. "Left out" predicts each run from a refit to the
application's other six. A closed form's estimate is the midpoint of its bounds. Seeds averaged: ${seeds}.

${applications.map((application) => runsSection(application, estimates)).join('\n\n')}

### Fitted values

The values themselves are in the scenario files. A factor other than 1 means that a refit would move them.

${table(['Value', 'Refit / file', 'Standard error', 'Determined'], applications.flatMap(parameterRows))}

### What each mechanism earns

The scenario files, and the same with one mechanism turned off and nothing refitted.

${table(errorHeader, variants.map(errorRow))}

### ARIA

The largest difference between our bounds and the paper's, over 6, 9, 12 and 15 VMs, of which 3 are on-premise.

${table(['Application', 'Lower', 'Upper'], groups(aria, ({ row }) => row.app).map(ariaRow))}

## Predictions for 9 and 15 VMs

These are predictions. The paper measured these clusters, but its figures for them were not consulted. An interval
covers the scatter of the fitted runs, and not a wrong assumption about task counts.

${table(['Run', 'Predicted', '95% interval', "With the file's own seed"], applications.flatMap(predictionRows))}

## The Carrera-Geyer model

${table(['Runs and form', 'In fit', 'Left out'], cloud.flatMap(cloudRows))}
`;
}
