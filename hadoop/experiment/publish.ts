import { InputError } from '../../model/errors.ts';
import { forecast, outcomesOf, toRow, type Forecast, type Outcome } from './compare.ts';
import { CONFIGURATIONS, EVENTS, nameOf, type Half } from './plan.ts';
import { trialOf, type Reading } from './reading.ts';
import { loadRows, RECORDS, save, saveRows } from './records.ts';
import { summarise, type Verdict } from './summary.ts';

/** Records the forecasts for the frozen half, unless its results are already known. */
export function publishPredictions(): void {
  const frozen = CONFIGURATIONS.filter(({ half }) => half === 'frozen');
  const known = loadRows<Reading>(RECORDS.runs).find(({ run }) => frozen.map(nameOf).includes(trialOf(run)));
  if (known)
    throw new InputError(`${RECORDS.runs}: has the run ${known.run}, so it is too late to predict it`);
  saveRows(RECORDS.predictions, frozen.map(forecast));
}

/** Holds today's simulator, and the committed predictions, against the committed measurements. */
export function publishComparison(): void {
  const readings = loadRows<Reading>(RECORDS.runs);
  const [quiet, eventful] = [outcomesOf(CONFIGURATIONS, readings), outcomesOf(EVENTS, readings)];
  const forecasts = [...quiet, ...eventful].map(({ configuration }) => forecast(configuration));
  saveRows(
    RECORDS.comparison,
    quiet.map((outcome, index) => toRow(outcome, forecasts[index])),
  );
  saveRows(
    RECORDS.events,
    eventful.map((outcome, index) => toRow(outcome, forecasts[quiet.length + index])),
  );

  const half = (which: Half): Outcome[] => quiet.filter(({ configuration }) => configuration.half === which);
  const verdicts: Verdict[] = [
    {
      title: 'Frozen half, committed predictions',
      outcomes: half('frozen'),
      forecasts: loadRows<Forecast>(RECORDS.predictions),
    },
    { title: 'Frozen half, this version', outcomes: half('frozen'), forecasts },
    { title: 'Development half', outcomes: half('development'), forecasts },
    { title: 'Events in mid-run', outcomes: eventful, forecasts },
  ];
  save(RECORDS.summary, summarise(verdicts, [...quiet, ...eventful], readings));
}
