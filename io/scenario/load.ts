import { parse } from 'yaml';
import { type Overrides, withOverrides } from '../../model/scenario/overrides.ts';
import { resolveScenario } from '../../model/scenario/resolve.ts';
import type { Scenario, ScenarioDocument } from '../../model/scenario/schema.ts';
import { readText } from '../read-text.ts';
import { findScenarioFile } from './bundled.ts';

export interface OpenScenario {
  scenario: Scenario;
  /** As written, with the overrides applied and any table inlined, so it needs no other file. */
  document: ScenarioDocument;
  /** The scenario's own file, then each table that it refers to. */
  files: string[];
}

/** Reads a YAML or JSON file, or a bundled scenario by its name. */
export function loadScenario(source: string, overrides: Overrides = {}): Scenario {
  return openScenario(source, overrides).scenario;
}

export function openScenario(source: string, overrides: Overrides = {}): OpenScenario {
  const file = findScenarioFile(source);
  const document = withOverrides(parse(readText(file, 4)), overrides);
  return { scenario: resolveScenario(document), document, files: [file] };
}
