import { range } from 'd3-array';
import type { Axis, Graph, Origin, Panel, Section } from '../../io/report/page.ts';
import type { Timeline } from '../../io/report/timeline/recorder.ts';
import { VERSION } from '../../model/package.ts';
import { toDocument } from '../../model/scenario/resolve.ts';
import type { Scenario } from '../../model/scenario/schema.ts';
import { documentOf, type Vary } from '../../study/sweep/grid.ts';

/** A list from which the parts that do not apply are dropped. */
export function present<Part>(...parts: (Part | false | null | undefined | '')[]): Part[] {
  return parts.filter((part): part is Part => Boolean(part));
}

/** At most `most` of the items, evenly spread, with the first and the last among them. */
export function thin<Item>(items: readonly Item[], most: number): Item[] {
  if (items.length <= most) return [...items];
  return range(most).map((i) => items[Math.round((i * (items.length - 1)) / Math.max(1, most - 1))]);
}

/** A guaranteed upper bound can be many times the simulated time, and would flatten all else. */
export function timeAxis(label: string, longestSeconds: number | undefined): Axis {
  return { label, unit: 'seconds', most: longestSeconds ? 1.4 * longestSeconds : undefined };
}

/** As many views as a menu can offer and, at up to 2 kB for each point, a page can hold. */
export function mostViews(pointsEach: number): number {
  return Math.min(100, Math.floor(2500 / pointsEach));
}

export function graphOf(...panels: Panel[]): Graph {
  return { kind: 'graph', views: [{ label: '', panels }] };
}

/** The words of each option that has a value. An option that is a list is repeated. */
export function optionWords(
  options: Record<string, string | number | string[] | null | undefined>,
): string[] {
  return Object.entries(options).flatMap(([name, values]) =>
    [values ?? []].flat().flatMap((value) => [`--${name}`, String(value)]),
  );
}

/** The values of `--vary`, with any table written out. */
export function varyWords(vary: Vary = {}): string[] {
  return Object.entries(vary).map(
    ([path, values]) => `${path}=${typeof values === 'string' ? values : JSON.stringify(values)}`,
  );
}

export function originOf(scenario: Scenario, [command, ...words]: string[], version = VERSION): Origin {
  // Written out, the preset's own values would override every other preset.
  const variesPreset = words.some((word) => word.startsWith('runtime.preset'));
  const document = variesPreset ? documentOf(scenario) : toDocument(scenario);
  return { scenario: document, version, command: [command, 'scenario.yaml', ...words] };
}

export function timelineSection(timeline: Timeline): Section {
  const tasks =
    'rows' in timeline.tasks
      ? 'The tasks are too many to show singly, so rows of VMs fill as far as their slots were busy.'
      : 'Each bar is a task. Where tasks are too many to see, rows of VMs fill as far as their slots were busy.';
  return {
    title: 'Where the time went',
    caption: `${tasks} Point for details, and drag to zoom.`,
    chart: timeline,
  };
}
