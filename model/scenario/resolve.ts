import * as z from 'zod';
import { findConflicts } from './conflicts.ts';
import { isMapping } from './overrides.ts';
import { type Problem, ScenarioError, toProblems, wordIssue } from './problems.ts';
import { type Scenario, type ScenarioDocument, scenarioSchema } from './schema.ts';

// Compiling a parser for each mapping takes longer than it saves on one scenario.
const PARSING = { error: wordIssue, jitless: true };

/** Checks a written scenario and fills in its defaults. A ScenarioError lists all that is wrong with it. */
export function resolveScenario(document: unknown): Scenario {
  const { data, error } = parse(document);
  const problems = error
    ? [...toProblems(error.issues, document), ...conflictsOfSoundSections(document, error.issues)]
    : findConflicts(data);
  if (problems.length > 0) throw new ScenarioError(problems);
  return data!;
}

function parse(document: unknown): z.ZodSafeParseResult<Scenario> {
  try {
    return scenarioSchema.safeParse(document, PARSING);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    // zod passes its findings as arguments, so a list with very many faults overflows the stack.
    throw new ScenarioError([
      { path: [], message: 'has a long list whose items are wrong: check the first' },
    ]);
  }
}

function conflictsOfSoundSections(document: unknown, issues: z.core.$ZodIssue[]): Problem[] {
  if (!isMapping(document)) return [];
  const faulty = new Set(issues.map(({ path }) => path.at(0)));
  // An unknown key at the top may be any section that seems to be left out.
  const isSound = (name: string): boolean =>
    !faulty.has(name) && (name in document || !faulty.has(undefined));
  const sections = Object.entries(scenarioSchema.shape);
  const sound = sections.filter(([name]) => isSound(name));
  return findConflicts(
    Object.fromEntries(sound.map(([name, section]) => [name, section.parse(document[name], PARSING)])),
    sections.map(([name]) => name).filter((name) => !isSound(name)),
  );
}

/** The scenario written out in full. It resolves to the same scenario, whatever the defaults become. */
export function toDocument(scenario: Scenario): ScenarioDocument {
  return z.encode(scenarioSchema, scenario, PARSING);
}

/** The same work without bursting. */
export function onPremiseOnly(scenario: Scenario): Scenario {
  const { offPremise, faults } = scenario;
  return {
    ...scenario,
    offPremise: { ...offPremise, vms: 0, schedule: [], autoscale: undefined },
    faults: { ...faults, vmLosses: faults.vmLosses.filter(({ site }) => site === 'onPremise') },
  };
}
