// Refits the four applications to the published runs, and writes results/accuracy.md.
import { writeFileSync } from 'node:fs';
import { loadScenario, openScenario } from '../../io/scenario/load.ts';
import { readRuns } from '../../io/table/runs.ts';
import { simulate } from '../../sim/simulate.ts';
import { bounds } from '../../study/bounds.ts';
import { fitCloudModel } from '../../study/fit/cloud.ts';
import { fitScenario } from '../../study/fit/scenario.ts';
import { accuracyPage } from './accuracy-page.ts';
import { APPLICATIONS, cluster, clusterOf, published, publishedFile } from './published.ts';

const each = (jobs, ...fields) =>
  jobs.flatMap((job) => fields.map((field) => `workload.jobs.${job}.${field}`));

/** I-GREP's hundred jobs average their own noise, so one seed does. */
const FITS = {
  igrep: {
    seeds: 1,
    fields: {
      'Map time': each(['search'], 'map.time.mean'),
      'Job files': ['runtime.jobFiles'],
    },
  },
  kmeans: {
    seeds: 3,
    fields: { 'Map time': each(['cluster'], 'map.time.mean'), 'Job files': ['runtime.jobFiles'] },
  },
  pagerank: {
    seeds: 3,
    fields: {
      'Task times': each(['spread', 'sum'], 'map.time', 'sort.time', 'reduce.time'),
      'First shuffle': each(['spread'], 'shuffle'),
    },
  },
  'connected-components': {
    seeds: 2,
    fields: {
      'Task times': each(['join', 'minimum'], 'map.time', 'reduce.time'),
      'Shuffle and output': each(['join'], 'shuffle', 'output'),
      'Job start-up': ['runtime.masterStartup'],
    },
  },
};

const KEPT_BACK = [9, 15].flatMap((vms) => [
  cluster(vms),
  cluster(3, vms - 3, 100),
  cluster(3, vms - 3, 1000),
]);

/** Each turns one mechanism off. */
const ABLATIONS = {
  'link.duplex': 'full',
  'hdfs.output': 'rack-aware',
  'runtime.streamingReducers': false,
  'runtime.jobFiles': '0 B',
};

function reproduce(app) {
  const { seeds, fields } = FITS[app];
  const rows = published('hybrid-runs').filter((row) => row.app === app);
  const fit = fitScenario(
    openScenario(app).document,
    rows.map((row) => ({ settings: clusterOf(row), seconds: row.actual_s })),
    { fields: Object.values(fields), seeds, predict: KEPT_BACK.map((settings) => ({ settings })) },
  );
  console.error(`Fitted ${app}:`, ...fit.parameters.map(({ values }) => values));
  const asShipped = (settings) => simulate(loadScenario(app, settings)).makespanSeconds;
  const runs = fit.runs.map((run, i) => ({
    ...run,
    row: rows[i],
    shippedSeconds: asShipped(run.settings),
    bounds: bounds(loadScenario(app, run.settings)),
    without: Object.fromEntries(
      Object.entries(ABLATIONS).map(([field, off]) => [field, asShipped({ ...run.settings, [field]: off })]),
    ),
  }));
  return {
    app,
    seeds,
    runs,
    parameters: fit.parameters.map((parameter, i) => ({ ...parameter, name: Object.keys(fields)[i] })),
    predictions: fit.predictions.map((run) => ({ ...run, shippedSeconds: asShipped(run.settings) })),
  };
}

const applications = APPLICATIONS.map(reproduce);
const aria = published('aria-bounds').map((row) => ({
  row,
  ours: bounds(loadScenario(row.app, cluster(3, row.vms - 3))).aria,
}));
const cloud = ['cloud-runs-table2', 'cloud-runs-emr'].map((name) => ({
  name,
  rows: published(name),
  fit: fitCloudModel(readRuns(publishedFile(name)).runs),
}));
writeFileSync('results/accuracy.md', accuracyPage({ applications, aria, cloud, ablations: ABLATIONS }));
console.error('Wrote results/accuracy.md');
