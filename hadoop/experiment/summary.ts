import { deviation, extent, max, mean, sum } from 'd3-array';
import { errorPercent, linkBytes, SEEDS, type Case, type Forecast, type Outcome } from './compare.ts';
import { hostBound, type Figures, type Reading } from './reading.ts';

type Figure = (figures: Figures) => number | null;

const makespan: Figure = (figures) => figures.makespan_s;
const migration: Figure = (figures) => figures.migration_s;

/** Each row: what is forecast, and what it is held against. */
const ERRORS: [string, (forecast: Forecast) => number | null, Figure][] = [
  ['Makespan: simulation', makespan, makespan],
  ["Makespan: the paper's model, calibrated on the cluster", (forecast) => forecast.model_s, makespan],
  [
    'Makespan: the same, calibrated in the simulator',
    (forecast) => forecast.model_simulated_calibration_s,
    makespan,
  ],
  ['Makespan: ARIA', (forecast) => forecast.aria_s, makespan],
  ['Link bytes: simulation', linkBytes, linkBytes],
  ['Migration time: simulation', migration, migration],
];

const NOISE: [string, Figure][] = [
  ['Makespan', makespan],
  ['Link bytes', linkBytes],
  ['Migration time', migration],
];

export function summarise(
  verdicts: Record<string, Case[]>,
  outcomes: Outcome[],
  readings: Reading[],
): string {
  return `# Accuracy on real Hadoop

Written by \`npm run hadoop compare\`. [The manual](../docs/real-hadoop.md) describes the cluster and the
experiment. Each configuration is a row of [real-hadoop.csv](real-hadoop.csv) or
[real-hadoop-events.csv](real-hadoop-events.csv), and each run a row of [runs.csv](real-hadoop/runs.csv).

## Errors

Each cell is the mean absolute error, with the worst in brackets. The simulation is the mean of ${SEEDS} seeds,
a closed form the midpoint of its bounds, and a measurement the mean of a configuration's runs. Only the
committed predictions were made without sight of the runs.

${errorTable(Object.entries(verdicts).filter(([, cases]) => cases.length > 0))}

## Noise

${noise(outcomes.filter(({ runs }) => runs.length > 1))}

## Locality

${locality(outcomes.flatMap(({ runs }) => runs))}

## The host

${hostLoad(outcomes, readings)}
`;
}

function errorTable(verdicts: [string, Case[]][]): string {
  const heads = verdicts.map(([title, cases]) => `${title} (${cases.length})`);
  const rows = ERRORS.map(([label, forecastOf, measuredOf]) => {
    const cells = verdicts.map(([, cases]) => {
      const errors = cases.flatMap(
        ({ simulated, measured }) => errorPercent(forecastOf(simulated), measuredOf(measured)) ?? [],
      );
      const sizes = errors.map(Math.abs);
      return sizes.length > 0 ? `${percent(mean(sizes)!)} (${percent(max(sizes)!)})` : 'does not apply';
    });
    return [label, ...cells];
  });
  return table(['', ...heads], rows);
}

function noise(repeated: Outcome[]): string {
  if (repeated.length === 0) return 'No configuration has been repeated.';
  const rows = NOISE.map(([label, figure]) => {
    const spreads = repeated.map(({ runs }) => (100 * deviation(runs, figure)!) / mean(runs, figure)!);
    return [label, percent(Math.sqrt(mean(spreads, (spread) => spread ** 2)!)), percent(max(spreads)!)];
  });
  const runs = sum(repeated, (outcome) => outcome.runs.length);
  return `The standard deviation between runs of one configuration, from ${runs} runs of ${repeated.length} configurations.

${table(['', 'Root mean square', 'Worst'], rows)}`;
}

function locality(runs: Reading[]): string {
  const [remote, all] = [sum(runs, (run) => run.remote_maps), sum(runs, (run) => run.maps)];
  return `Under the Fair scheduler's locality delays, ${remote} of ${all} maps ran at a site that lacked their block.`;
}

function hostLoad(outcomes: Outcome[], readings: Reading[]): string {
  const runs = outcomes.flatMap((outcome) => outcome.runs);
  const span = (value: (run: Reading) => number, format: (value: number) => string): string =>
    extent(runs, value).map(Number).map(format).join(' to ');
  const cores = span(
    (run) => run.cores,
    (value) => value.toFixed(2),
  );
  const waiting = span((run) => 100 * run.waiting_share, percent);
  const heldBack = readings.filter(hostBound).map(({ run }) => `\`${run}\``);
  return `In the ${runs.length} runs that count, the cluster used ${cores} cores on average, and one of its threads
or more waited for a core for ${waiting} of the time. Runs past the limits on load: ${heldBack.join(', ') || 'none'}.`;
}

function percent(value: number): string {
  return `${value.toFixed(1)}%`;
}

function table(heads: string[], rows: string[][]): string {
  return [heads, heads.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}
