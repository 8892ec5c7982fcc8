import * as z from 'zod';
import type { Path } from './overrides.ts';
import { scenarioSchema } from './schema.ts';

export type JsonSchema = z.core.JSONSchema.JSONSchema;

let generated: JsonSchema | undefined;

/** The scenario as a file writes it, for editors and for the suggestions in messages. */
export function scenarioJsonSchema(): JsonSchema {
  return (generated ??= z.toJSONSchema(scenarioSchema.meta({ title: 'burstsim scenario' }), {
    io: 'input',
    target: 'draft-7',
    override({ path, jsonSchema }) {
      // A file may name a CSV table here, which is inlined before the scenario is checked.
      if (path.join('.') === 'properties.link.properties.schedule')
        jsonSchema.type = ['array', 'string'] as never;
    },
  }));
}

/** What may be written at a path: one schema for each form that the field takes. */
export function formsAt(path: Path): JsonSchema[] {
  return path.reduce<JsonSchema[]>(
    (forms, key) => forms.flatMap((form) => formsOf(childOf(form, key))),
    [scenarioJsonSchema()],
  );
}

export function keysAt(path: Path): string[] {
  return [...new Set(formsAt(path).flatMap((form) => Object.keys(form.properties ?? {})))];
}

/** The path of every field below `path`, with 0 for the item of a list. */
export function fieldPaths(path: Path = []): Path[] {
  const below = keysAt(path).flatMap((key) => [[...path, key], ...fieldPaths([...path, key])]);
  return formsAt(path).some((form) => form.items) ? [...below, ...fieldPaths([...path, 0])] : below;
}

function childOf({ items, properties = {}, additionalProperties }: JsonSchema, key: PropertyKey): unknown {
  if (typeof key === 'number') return items;
  return Object.hasOwn(properties, key) ? properties[key as string] : additionalProperties;
}

function formsOf(schema: unknown): JsonSchema[] {
  if (typeof schema !== 'object' || schema === null) return [];
  const { anyOf, oneOf } = schema as JsonSchema;
  return [schema as JsonSchema, ...(anyOf ?? oneOf ?? []).flatMap(formsOf)];
}
