import type { KeyFigure, Page, Panel, Point, Section } from '../../io/report/page.ts';
import { type Form, type Phase, PHASES } from '../../model/closed-form/estimate.ts';
import { formatDuration, formatPercent, plural } from '../../model/format.ts';
import type { Scenario } from '../../model/scenario/schema.ts';
import { isOutside, ROUNDING } from '../../study/validate/score.ts';
import type { Sample, Validation } from '../../study/validate/validate.ts';
import { FORM_NAMES, whyNoBounds } from '../views/bounds.ts';
import { PHASE_NAMES } from '../views/run.ts';
import { setUpText } from '../views/scenario.ts';
import { detailRows, findings, LEGEND, type Scored, scoredForms, summaryRows } from '../views/validate.ts';
import { graphOf, originOf, present, thin } from './parts.ts';

const MOST_ITERATIONS = 30;
/** In each panel: as many runs inside the bounds as outside. */
const MOST_RUNS = 100;

export function validationPage(given: Scenario, validation: Validation): Page {
  const scenario = { ...given, seed: validation.samples[0].seed };
  const scored = scoredForms(validation);
  const found = findings(validation);
  const cases = found.filter((lines) => lines.length > 1);
  return {
    title: scenario.name,
    setUp: setUpText(scenario),
    answer: [headline(validation), found.map(([sentence]) => sentence).join(' '), ...whyNoBounds(validation)],
    figures: scored.map(keyFigure),
    sections: present<Section>(
      ...(scored.length > 0 ? scoreSections(validation, scored) : []),
      cases.length > 0 && {
        title: 'The first violations',
        notes: cases.flatMap(([sentence, ...lines]) => [sentence, ...lines.map((line) => `• ${line}`)]),
      },
    ),
    origin: originOf(scenario, ['validate', '--runs', String(validation.runs)]),
  };
}

function headline({ runs, passed, breaches, guaranteed }: Validation): string {
  if (!passed)
    return `The validation fails: ${breaches.length > 0 ? 'an invariant' : 'a guaranteed bound'} was broken.`;
  return guaranteed.reason === null
    ? `The guaranteed bounds hold in ${runs > 1 ? 'all ' : ''}${plural(runs, 'run')}.`
    : 'The validation passes, with no bounds to hold it to.';
}

function keyFigure([form, { withinShare, meanErrorPercent }]: Scored): KeyFigure {
  return {
    label: FORM_NAMES[form],
    value: `${formatPercent(withinShare)} inside`,
    remark:
      meanErrorPercent === null
        ? undefined
        : `its midpoint is off by ${formatPercent(meanErrorPercent / 100)}`,
  };
}

function scoreSections(validation: Validation, scored: Scored[]): Section[] {
  const { samples } = validation;
  const [forms, measures, ...rows] = detailRows(validation, MOST_ITERATIONS);
  const charts = scored.map(([form, score]): Section => {
    const phases = PHASES.filter((phase) => score[phase].simulatedSeconds + score[phase].upperSeconds > 0);
    const panels = [undefined, ...phases].map((phase) => panelOf(samples, form, phase));
    return {
      title: `${FORM_NAMES[form]}: predicted against simulated`,
      caption: present(
        "Each upright line is one run's pair of bounds. It crosses the line of equality if they hold.",
        samples.length > MOST_RUNS &&
          `Up to ${MOST_RUNS} runs inside the bounds are drawn, and as many outside.`,
      ).join(' '),
      chart: graphOf(...panels),
    };
  });
  return [
    { title: 'The makespan', table: summaryRows(validation), notes: [LEGEND] },
    ...charts,
    {
      title: 'By phase and iteration',
      table: [measures.map((name, i) => `${forms[i]} ${name}`.trim()), ...rows],
    },
  ];
}

/** One phase, or without one the whole run. */
function panelOf(samples: Sample[], form: Form, phase: Phase | undefined): Panel {
  const runs = samples.map(({ seed, simulated, [form]: predicted }) => {
    const [seconds, bounds] = phase
      ? [simulated[`${phase}Seconds`], predicted![phase]]
      : [simulated.seconds, predicted!];
    return { seed, seconds, bounds, broken: isOutside(seconds, bounds, ROUNDING * simulated.seconds) };
  });
  const [inside, outside] = [false, true].map((broken) =>
    thin(
      runs.filter((run) => run.broken === broken),
      MOST_RUNS,
    ),
  );
  const ranges = [...inside, ...outside].map(({ seed, seconds, bounds, broken }): Point => ({
    x: seconds,
    y: bounds.lowerSeconds,
    y2: bounds.upperSeconds,
    tip: {
      title: `Seed ${seed}: ${broken ? 'outside' : 'inside'} the bounds`,
      rows: [
        ['At least', formatDuration(bounds.lowerSeconds)],
        ['Simulated', formatDuration(seconds)],
        ['At most', formatDuration(bounds.upperSeconds)],
      ],
    },
  }));
  const crosses = outside.map(({ seconds }, i) => ({
    x: seconds,
    y: seconds,
    tip: ranges[inside.length + i].tip,
  }));
  return {
    title: phase ? PHASE_NAMES[phase] : 'Makespan',
    x: { label: 'Simulated', unit: 'seconds', scale: 'fitted' },
    y: { label: 'Predicted', unit: 'seconds', scale: 'fitted' },
    layers: [
      { shape: 'ranges', ink: form, label: 'Lower to upper bound', points: ranges },
      {
        shape: 'diagonal',
        ink: 'simulated',
        label: 'Predicted = simulated',
        points: ranges.map(({ x }) => ({ x, y: x })),
      },
      { shape: 'dots', ink: 'violation', label: 'Outside its bounds', points: crosses },
    ],
  };
}
