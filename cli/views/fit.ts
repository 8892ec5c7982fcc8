import type { ScenarioComments } from '../../io/scenario/write.ts';
import type { CloudForm, Term } from '../../model/carrera-geyer.ts';
import {
  formatDuration,
  formatList,
  formatNumber,
  formatPercent,
  formatSignedPercent,
  formatSpan,
  plural,
} from '../../model/format.ts';
import { isMapping } from '../../model/scenario/overrides.ts';
import type { CloudFit, CloudFormFit, Coefficient } from '../../study/fit/cloud.ts';
import type { ErrorSummary, Fit, FittedRun, Prediction } from '../../study/fit/runs.ts';
import type { FittedParameter, ScenarioFit } from '../../study/fit/scenario.ts';
import { abridge, table } from '../terminal/table.ts';
import { oneLine, sections, wrap } from '../terminal/text.ts';

const MOST_ROWS = 30;
const UNKNOWN = '?';

const EQUATIONS: Record<CloudForm, string> = {
  published: 'a·W/p',
  intercept: 'a·W/p + b',
  extended: 'a·W/p + b + c·W',
};

const COEFFICIENTS: Record<Term, { letter: string; unit: string; scale: number }> = {
  parallel: { letter: 'a', unit: 's/GB', scale: 1e9 },
  fixed: { letter: 'b', unit: 's', scale: 1 },
  serial: { letter: 'c', unit: 's/GB', scale: 1e9 },
};

export function scenarioFitText(fit: ScenarioFit, ignored: string[]): string {
  const values = fit.parameters.flatMap(({ values, standardErrorPercent: error }) =>
    Object.entries(values).map(([field, value]) => [
      field,
      written(value),
      error === null ? UNKNOWN : percent(error),
    ]),
  );
  const doubts = fit.parameters
    .filter(({ undetermined }) => undetermined)
    .map(
      ({ values, undetermined }) =>
        `The runs cannot determine ${formatList(Object.keys(values))}: ${undetermined}.`,
    );
  const exact = fit.parameters.some(({ undetermined, interval95 }) => !undetermined && !interval95);
  return sections(
    table([['Field', 'Fitted', 'Standard error'], ...values], 'll'),
    notes(
      ...doubts,
      exact && 'There are no more runs than fitted values, so nothing shows how sure they are.',
    ),
    runsTable(fit.runs),
    errorsText(fit),
    predictionsTable(fit.predictions),
    ignoredText(ignored),
  );
}

export function cloudFitText({ forms, best }: CloudFit, ignored: string[]): string {
  const shown = forms.find(({ form }) => form === best) ?? forms[0];
  const rows = forms.map(({ form, coefficients, fitError, leaveOneOutError }) => [
    form,
    EQUATIONS[form],
    percent(fitError.meanPercent),
    leaveOneOutError?.runs === fitError.runs ? percent(leaveOneOutError.meanPercent) : UNKNOWN,
    coefficients.map(coefficientText).join(', '),
  ]);
  return sections(
    'The Carrera-Geyer model, for W of input on p nodes. Each ± is one standard error.',
    table([['Form', 'Runtime', 'In fit', 'Left out', 'Coefficients'], ...rows], 'llrrl'),
    notes(
      ...forms.flatMap(cloudDoubts),
      best
        ? `The ${best} form predicts best, and is used below.`
        : 'The runs are too few to compare the forms. The published one is used below.',
    ),
    runsTable(shown.runs),
    errorsText(shown),
    predictionsTable(shown.predictions),
    ignoredText(ignored),
  );
}

export function fittedComments(fit: ScenarioFit): ScenarioComments {
  const marks = fit.parameters.flatMap((parameter) =>
    Object.keys(parameter.values).map((field) => [field, markOf(parameter)]),
  );
  return {
    heading: `Fitted to ${plural(fit.runs.length, 'measured run')}.\n${errorsText(fit)}`,
    notes: Object.fromEntries(marks),
  };
}

function markOf({ undetermined, standardErrorPercent: error }: FittedParameter): string {
  if (undetermined) return `fitted, but the runs cannot determine it: ${undetermined}`;
  return error === null ? 'fitted' : `fitted, with a standard error of ${percent(error)}`;
}

function coefficientText({ term, value, standardError }: Coefficient): string {
  const { letter, unit, scale } = COEFFICIENTS[term];
  if (value === null) return `${letter} = ${UNKNOWN}`;
  const error = standardError === null ? '' : ` ± ${formatNumber(standardError * scale)}`;
  return `${letter} = ${formatNumber(value * scale)}${error} ${unit}`;
}

function cloudDoubts({ form, coefficients }: CloudFormFit): string[] {
  const letters = (test: (coefficient: Coefficient) => boolean): string =>
    formatList(
      coefficients.filter(test).map(({ term }) => COEFFICIENTS[term].letter),
      'or',
    );
  const unknown = letters(({ value }) => value === null);
  const doubtful = letters(({ interval95 }) => interval95 !== null && interval95[0] < 0 && interval95[1] > 0);
  return [
    unknown && `The runs cannot determine ${unknown} in the ${form} form: vary both the input and the nodes.`,
    doubtful && `The runs cannot tell ${doubtful} from zero in the ${form} form.`,
  ];
}

function runsTable(runs: FittedRun[]): string {
  return setupTable(
    runs,
    ['Measured', 'Fitted', 'Error', 'Left out'],
    (run) => {
      const error = (seconds: number | null): string =>
        seconds === null ? UNKNOWN : formatSignedPercent(seconds / run.measuredSeconds - 1);
      return [
        formatDuration(run.measuredSeconds),
        formatDuration(run.fittedSeconds),
        error(run.fittedSeconds),
        error(run.leftOutSeconds),
      ];
    },
    MOST_ROWS,
  );
}

function predictionsTable(predictions: Prediction[]): string | false {
  return (
    predictions.length > 0 &&
    setupTable(
      predictions,
      ['Predicted', '95% interval'],
      ({ seconds, interval95 }) => [
        seconds === null ? UNKNOWN : formatDuration(seconds),
        interval95 ? formatSpan(...interval95) : 'the runs cannot say',
      ],
      Infinity,
    )
  );
}

function setupTable<Row extends Pick<FittedRun, 'settings'>>(
  rows: Row[],
  headers: string[],
  cells: (row: Row) => string[],
  most: number,
): string {
  const fields = [...new Set(rows.flatMap(({ settings }) => Object.keys(settings)))];
  const lines = abridge(rows, most).map((row) =>
    row ? [...fields.map((field) => written(row.settings[field] ?? '')), ...cells(row)] : ['...'],
  );
  return table([[...fields, ...headers], ...lines], 'r');
}

function errorsText({ fitError, leaveOneOutError: leftOut }: Fit): string {
  const summary = ({ meanPercent, worstPercent }: ErrorSummary): string =>
    `${percent(meanPercent)} on average, ${percent(worstPercent)} at worst`;
  const missing = fitError.runs - (leftOut?.runs ?? 0);
  const caveat = missing > 0 ? `, without ${plural(missing, 'run')} that the others cannot predict` : '';
  const left = leftOut ? summary(leftOut) + caveat : 'unknown, since no run can be predicted from the others';
  return `Error in fit: ${summary(fitError)}.\nLeave-one-out error: ${left}.`;
}

function ignoredText(headers: string[]): string | false {
  return headers.length > 0 && wrap(oneLine(`Columns not used: ${headers.join(', ')}. See --column.`));
}

function notes(...sentences: (string | false)[]): string {
  return sentences.flatMap((sentence) => (sentence ? [wrap(oneLine(sentence))] : [])).join('\n');
}

function percent(value: number): string {
  return formatPercent(value / 100);
}

function written(value: unknown): string {
  if (Array.isArray(value)) return plural(value.length, 'value');
  if (!isMapping(value)) return String(value);
  return Object.entries(value)
    .map(([key, item]) => (key === 'distribution' ? item : `${key} ${written(item)}`))
    .join(', ');
}
