/** Profiles each real job by itself, simulates it, and writes the errors to results/profile.md. */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { greatest, median, range, rollup } from 'd3-array';
import { readHistories } from '../../io/history/read.ts';
import { InputError } from '../../model/errors.ts';
import { resolveScenario } from '../../model/scenario/resolve.ts';
import { simulate } from '../../sim/simulate.ts';
import { profile } from '../../study/profile/profile.ts';
import { table } from './markdown.ts';

const SEEDS = 20;
const PRODUCTION_HOSTS = 100;
const OUTPUT = 'results/profile.md';

const corpus = process.env.BURSTSIM_CORPUS;
if (!corpus) throw new Error('Set BURSTSIM_CORPUS to the folder that holds traces/.');
const traces = join(corpus, 'traces');

const jobs = new Map();
for (const path of Object.keys(JSON.parse(readFileSync(join(traces, 'expected.json'), 'utf8')).jobs)) {
  try {
    for await (const job of readHistories([join(traces, path)])) if (!jobs.has(job.id)) jobs.set(job.id, job);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
}

const clusterOf = (job) => job.id.split('_')[1];
const hostCounts = rollup(
  jobs.values(),
  (own) => new Set(own.flatMap((job) => [...job.maps, ...job.reduces]).map((task) => task.host)).size,
  clusterOf,
);

function company(job) {
  if (hostCounts.get(clusterOf(job)) > PRODUCTION_HOSTS) return 'production';
  const meets = (other) =>
    other !== job &&
    clusterOf(other) === clusterOf(job) &&
    other.submitMs < job.finishMs &&
    other.finishMs > job.launchMs;
  return [...jobs.values()].some(meets) ? 'overlapping' : 'alone';
}

const rows = [...jobs.values()].flatMap((job) => {
  const { scenario: document, check } = profile([job]);
  if (!check) return [];
  const scenario = resolveScenario(document);
  const errors = range(1, (company(job) === 'alone' ? SEEDS : 1) + 1).map(
    (seed) => (simulate({ ...scenario, seed }).makespanSeconds / check.observedSeconds - 1) * 100,
  );
  return [{ job, company: company(job), seconds: check.observedSeconds, own: check.errorPercent, errors }];
});

const signed = (percent) => `${percent <= -0.05 ? '−' : '+'}${Math.abs(percent).toFixed(1)}%`;

function summary(label, chosen) {
  const figures = (errorOf) => [
    `${median(chosen, (row) => Math.abs(errorOf(row))).toFixed(1)}%`,
    signed(greatest(chosen.map(errorOf), Math.abs)),
  ];
  return [label, chosen.length, ...figures((row) => row.own), ...figures((row) => row.errors[0])];
}

const among = (kind) => rows.filter((row) => row.company === kind);
const summaries = [
  summary('Ran alone', among('alone')),
  summary(
    'Ran alone, over a minute',
    among('alone').filter((row) => row.seconds > 60),
  ),
  summary('Overlapped other jobs in its trace', among('overlapping')),
  summary('Ran on a production cluster', among('production')),
];
const details = among('alone').map(({ job, seconds, own, errors }) => [
  `\`${job.id}\``,
  job.framework === 'yarn' ? 'YARN' : 'Hadoop 1',
  `${job.maps.length} + ${job.reduces.length}`,
  `${seconds.toFixed(1)} s`,
  signed(own),
  signed(errors[0]),
  `${signed(Math.min(...errors))} to ${signed(Math.max(...errors))}`,
]);

const page = `# How well a profile reproduces its own run

Each successful job in a collection of public histories (test data of Apache Hadoop and of tools built on it) is profiled by itself. Its scenario is then simulated, and compared with the job's time from launch to finish. Task times are dealt at random and the scheduler places them; no recorded start time is used.

These are errors **on the run that was profiled**. They show what the scenario loses of a history, and are not errors of prediction. The simulator's scheduling mechanisms were also worked out with these histories at hand.

A job counts as having run alone if no other job of its cluster was in the system between its launch and its finish, and its cluster has at most ${PRODUCTION_HOSTS} hosts. The larger ones are production clusters, whose traces hold only some of their jobs. A job found in several files counts once. The other jobs waited for slots that the scenario knows nothing of, and are here for comparison.

"Own" is the error that \`profile\` prints, from the mean of several seeds. "One run" is \`burstsim run\` on the saved scenario. The medians are of absolute errors.

${table(['Jobs', 'Count', 'Own: median', 'Own: worst', 'One run: median', 'One run: worst'], summaries)}

## The jobs that ran alone

${table(['Job', 'Scheduler', 'Map + reduce attempts', 'Observed', 'Own', 'One run', `Over ${SEEDS} seeds`], details)}

Regenerate with \`BURSTSIM_CORPUS=FOLDER npm run results:profile\`. Speed and memory are in [profile-speed.md](profile-speed.md).
`;
writeFileSync(OUTPUT, page);
