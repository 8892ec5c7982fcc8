import { dirname, isAbsolute, join } from 'node:path';
import { InputError } from '../../model/errors.ts';
import {
  isMapping,
  type Overrides,
  type Path,
  resolvePath,
  startsWith,
  valueAt,
  withOverrides,
} from '../../model/scenario/overrides.ts';
import { type Problem, ScenarioError } from '../../model/scenario/problems.ts';
import { resolveScenario } from '../../model/scenario/resolve.ts';
import type { Scenario, ScenarioDocument } from '../../model/scenario/schema.ts';
import { readText } from '../read-text.ts';
import { readTable } from '../table/read.ts';
import { bandwidthSteps, labelledSchedules } from './bandwidth-table.ts';
import { findScenarioFile } from './bundled.ts';
import { parseYaml } from './yaml.ts';

export interface OpenScenario {
  scenario: Scenario;
  /** As written, with the overrides applied and any table inlined, so it needs no other file. */
  document: ScenarioDocument;
  /** The scenario's own file, then each table that it refers to. */
  files: string[];
}

const LIMIT_MIB = 1;
const SCHEDULE = ['link', 'schedule'];
const VARIED_SCHEDULE = ['sweep', 'vary', 'link.schedule'];

/** Reads a YAML or JSON file, or a bundled scenario by its name. */
export function loadScenario(source: string, overrides: Overrides = {}): Scenario {
  return openScenario(source, overrides).scenario;
}

/** `overridesName` is what messages call the overrides, in place of a file and line. */
export function openScenario(
  source: string,
  overrides: Overrides = {},
  overridesName = 'override',
): OpenScenario {
  const files = [findScenarioFile(source)];
  const written = parseYaml(readText(files[0], LIMIT_MIB), files[0]);
  let document = written.value as ScenarioDocument;
  const overridden: Path[] = [];
  const problems: Problem[] = [];

  function attempt(step: () => void, path: Path, place?: string): void {
    try {
      step();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      problems.push(
        ...(error instanceof ScenarioError ? error.problems : [{ path, place, message: error.message }]),
      );
    }
  }

  // An override is at fault for what lies below its path, and for any key on its path that the file lacks.
  const isOverridden = (path: Path): boolean =>
    overridden.some(
      (set) => startsWith(path, set) || (startsWith(set, path) && valueAt(written.value, path) === undefined),
    );

  for (const [path, value] of isMapping(document) ? Object.entries(overrides) : []) {
    attempt(
      () => {
        overridden.push(resolvePath(document, path));
        document = withOverrides(document, { [path]: value });
      },
      [],
      overridesName,
    );
  }

  function locate(table: string, path: Path): string {
    files.push(isAbsolute(table) || isOverridden(path) ? table : join(dirname(files[0]), table));
    return files.at(-1)!;
  }

  const table = valueAt(document, SCHEDULE);
  if (typeof table === 'string') {
    let steps: unknown[] = [];
    attempt(() => (steps = bandwidthSteps(readTable(locate(table, SCHEDULE)))), SCHEDULE);
    document = withOverrides(document, { [SCHEDULE.join('.')]: steps });
  }
  attempt(() => {
    const series = labelledSchedules(valueAt(document, VARIED_SCHEDULE), (name) =>
      locate(name, VARIED_SCHEDULE),
    );
    if (!series) return;
    document = withOverrides(document, {
      'sweep.vary': { ...document.sweep!.vary, 'link.schedule': series },
    });
  }, VARIED_SCHEDULE);

  let scenario: Scenario | undefined;
  attempt(() => (scenario = resolveScenario(document)), []);
  if (scenario && problems.length === 0) return { scenario, document, files };
  const placed = problems.map((problem) => ({
    ...problem,
    place: problem.place ?? (isOverridden(problem.path) ? overridesName : written.placeOf(problem.path)),
  }));
  throw new ScenarioError(placed.sort((a, b) => a.place.localeCompare(b.place, 'en', { numeric: true })));
}
