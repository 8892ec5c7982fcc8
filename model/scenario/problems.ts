import type * as z from 'zod';
import { InputError } from '../errors.ts';
import { formatCount, formatList, quoted } from '../format.ts';
import { closest } from '../suggest.ts';
import { formsAt } from './json-schema.ts';
import { isMapping, type Path, startsWith, valueAt } from './overrides.ts';
import { adviseOnKey } from './unknown-key.ts';

export interface Problem {
  path: Path;
  /** The cause and, where there is one, the cure. */
  message: string;
  /** Where it was written, such as `my.yaml:12:3` or `--set`. */
  place?: string;
}

/** More than a screen of problems helps nobody, and advice on each takes time. */
const MOST_PROBLEMS = 50;

export class ScenarioError extends InputError {
  override name = 'ScenarioError';
  readonly problems: Problem[];

  constructor(problems: Problem[]) {
    const listed = problems.slice(0, MOST_PROBLEMS);
    const lines = listed.map(({ place, path, message }) =>
      [place, pathText(path), message].filter(Boolean).join(': '),
    );
    super([...lines, ...(listed.length < MOST_PROBLEMS ? [] : ['There may be more.'])].join('\n'));
    this.problems = listed;
  }
}

function pathText(path: Path): string {
  return path.map((key) => (/^[\w$.-]{1,60}$/.test(String(key)) ? key : quoted(String(key)))).join('.');
}

type Issue = z.core.$ZodIssue;

const KINDS: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  tuple: 'a list',
  object: 'keys with values',
  record: 'keys with values',
};

/** Words zod's findings. A message that a field gives for itself wins over these. */
export function wordIssue(issue: z.core.$ZodRawIssue): string | undefined {
  const limit = (value: number | bigint): string =>
    value >= 1e4 ? formatCount(Number(value)) : String(value);
  switch (issue.code) {
    case 'invalid_type':
      return KINDS[issue.expected];
    case 'invalid_union':
      return formatList([...new Set(issue.errors.map(([first]) => first.message))], 'or');
    case 'invalid_value':
      return formatList(issue.values.map(String), 'or');
    case 'too_small':
      if (issue.origin === 'array')
        return `needs at least ${issue.minimum} item${issue.minimum > 1 ? 's' : ''}`;
      return `must be ${issue.inclusive ? 'at least' : 'above'} ${limit(issue.minimum)}`;
    case 'too_big':
      return `must be ${issue.inclusive ? 'at most' : 'below'} ${limit(issue.maximum)}`;
    default:
      return undefined;
  }
}

/** One problem for each mistake: none for the forms of a field that were not meant, or for a knock-on. */
export function toProblems(issues: readonly Issue[], document: unknown): Problem[] {
  const found = issues.slice(0, MOST_PROBLEMS).flatMap((issue) => ofIntendedForm(issue, []));
  const unknownKeys = found
    .flatMap((issue) => (issue.code === 'unrecognized_keys' ? issue.keys.map((key) => ({ issue, key })) : []))
    .slice(0, MOST_PROBLEMS)
    .map(({ issue, key }) => ({ path: [...issue.path, key], ...adviseOnKey(issue.path, key) }));
  const isExplained = (path: Path): boolean =>
    (valueAt(document, path) ?? null) === null &&
    unknownKeys.some(({ meant }) => meant.some((field) => startsWith(field, path)));
  const others = found
    .filter((issue) => issue.code !== 'unrecognized_keys' && !isExplained(issue.path))
    .filter((issue, index, all) => index === 0 || all[index - 1].path.join() !== issue.path.join())
    .map((issue) => ({ path: issue.path, message: explain(issue, valueAt(document, issue.path)) }));
  return [...unknownKeys.map(({ path, message }) => ({ path, message })), ...others];
}

/** Of a field with several forms, the form meant is the one that the value's type fits. */
function ofIntendedForm(issue: Issue, parent: Path): Issue[] {
  const path = [...parent, ...issue.path];
  const fitting =
    issue.code === 'invalid_union' ? issue.errors.filter((form) => !form.every(isWrongType)) : [];
  if (fitting.length === 0) return [{ ...issue, path }];
  const fewest = fitting.reduce((best, form) => (form.length < best.length ? form : best));
  return fewest.slice(0, MOST_PROBLEMS).flatMap((inner) => ofIntendedForm(inner, path));
}

function isWrongType(issue: Issue): boolean {
  if (issue.path.length > 0) return false;
  if (issue.code === 'invalid_union') return issue.errors.every((form) => form.every(isWrongType));
  return issue.code === 'invalid_type' && issue.expected !== 'int';
}

function explain(issue: Issue, value: unknown): string {
  if (!['invalid_type', 'invalid_union', 'invalid_value'].includes(issue.code)) return issue.message;
  const expected = issue.message.replace(KINDS.object, () => describeMapping(issue.path));
  if (issue.path.length === 0) return `is not a scenario, which is ${expected}`;
  if (value === undefined) return `is missing: give it ${expected}`;
  if (value === null) return `is empty: give it ${expected}`;
  const hint = hintFor(issue, value);
  return `must be ${expected}, not ${describeValue(value)}${hint ? `: ${hint}` : ''}`;
}

/** `{ up, down }`: the keys that it must have or, failing those, the first that it may have. */
function describeMapping(path: Path): string {
  const form = formsAt(path).find(({ properties }) => properties);
  if (!form) return KINDS.object;
  const keys = Object.keys(form.properties!);
  const shown = form.required ?? keys.slice(0, 3);
  return `{ ${shown.join(', ')}${shown.length < keys.length ? ', ...' : ''} }`;
}

function describeValue(value: unknown): string {
  if (Array.isArray(value)) return KINDS.array;
  if (isMapping(value)) return KINDS.object;
  return typeof value === 'string' ? quoted(value) : String(value);
}

function hintFor(issue: Issue, value: unknown): string | undefined {
  if (issue.code === 'invalid_value') {
    const meant = closest(describeValue(value).replaceAll('"', ''), issue.values.map(String));
    return meant && `did you mean ${meant}?`;
  }
  if (issue.message === KINDS.array && isMapping(value)) return 'start each item with "- "';
  if (issue.message === KINDS.string && typeof value !== 'object') return 'put it in quotes';
  if (issue.message.includes(KINDS.number) && typeof value === 'string' && /^[\d\s.,_]+$/.test(value)) {
    return 'write it without quotes or separators, and with a point before any decimals';
  }
  return undefined;
}
