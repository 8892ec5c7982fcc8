import { InputError } from '../../model/errors.ts';
import { forecast, outcomesOf, toRow, type Case, type Forecast } from './compare.ts';
import { measuredRuns } from './measure.ts';
import { CONFIGURATIONS, EVENTS, inHalf, nameOf, PLAIN_LINK, type Configuration } from './plan.ts';
import { trialOf, type Reading } from './reading.ts';
import { loadRows, RECORDS, save, saveRows } from './records.ts';
import { summarise } from './summary.ts';

/** Records the forecasts for the frozen half, unless its results are already known. */
export function publishPredictions(folder: string): void {
  const frozen = inHalf('frozen');
  const runs = [...measuredRuns(folder), ...loadRows<Reading>(RECORDS.runs).map(({ run }) => run)];
  const known = runs.find((run) => frozen.map(nameOf).includes(trialOf(run)));
  if (known) throw new InputError(`${known} has run, so it is too late to predict it`);
  saveRows(RECORDS.predictions, frozen.map(forecast));
}

/** Holds today's simulator, and the committed predictions, against the committed measurements. */
export function publishComparison(): void {
  const readings = loadRows<Reading>(RECORDS.runs);
  const forecasts = new Map([...CONFIGURATIONS, ...EVENTS].map((each) => [nameOf(each), forecast(each)]));
  const predictions = new Map(loadRows<Forecast>(RECORDS.predictions).map((row) => [row.configuration, row]));
  const judge = (configurations: Configuration[], by = forecasts): Case[] =>
    outcomesOf(configurations, readings).map((outcome) => ({
      ...outcome,
      // The simulator knows of one kind of link only.
      simulated: by.get(nameOf({ ...outcome.configuration, plainLink: false }))!,
    }));

  saveRows(RECORDS.comparison, judge(CONFIGURATIONS).map(toRow));
  saveRows(RECORDS.events, judge(EVENTS).map(toRow));
  const verdicts = {
    'Frozen half, as predicted': judge(inHalf('frozen'), predictions),
    'Frozen half, this version': judge(inHalf('frozen')),
    'Development half': judge(inHalf('development')),
    'Events in mid-run': judge(EVENTS),
    'Plain link': judge(PLAIN_LINK),
  };
  save(RECORDS.summary, summarise(verdicts, outcomesOf([...CONFIGURATIONS, ...EVENTS], readings), readings));
}
