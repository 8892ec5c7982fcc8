import {
  type Document,
  isAlias,
  isCollection,
  isMap,
  isNode,
  isPair,
  isScalar,
  isSeq,
  Lexer,
  LineCounter,
  parseDocument,
} from 'yaml';
import { formatCount, quoted } from '../../model/format.ts';
import type { Path } from '../../model/scenario/overrides.ts';
import { ScenarioError } from '../../model/scenario/problems.ts';

export interface YamlFile {
  value: unknown;
  /** `file:line:column` of the path's last key that the file has. */
  placeOf(path: Path): string;
}

interface Fault {
  offset: number;
  message: string;
}

const MOST_VALUES = 50_000;
const MOST_ANCHORS_AND_ALIASES = 1000;
const MOST_DEPTH = 32;
/** After the first, syntax errors are mostly its echoes. */
const MOST_SYNTAX_ERRORS = 3;

const ADVICE: Record<string, string> = {
  BLOCK_AS_IMPLICIT_KEY:
    'a key cannot start here: line it up with its siblings, and quote text that has ": " in it',
  TAB_AS_INDENT: 'is indented with a tab: use spaces',
  MULTIPLE_DOCS: 'starts a second document: keep one scenario in a file',
  NON_STRING_KEY: 'a key must be plain text',
  RESOURCE_EXHAUSTION: `is nested more than ${MOST_DEPTH} deep, which is the limit`,
};

/** Reads YAML, and so JSON. Faults of syntax, repeated keys and runaway aliases throw a ScenarioError. */
export function parseYaml(saved: string, file: string): YamlFile {
  // YAML counts a lone CR as a line break, and text pasted from a web page is laid out with no-break spaces.
  const text = saved
    .replace(/\r(?!\n)/g, '\n')
    .replace(/(?:^|[:,{-])[ \u00a0]+/gm, (gap) => gap.replaceAll('\u00a0', ' '));
  const excess = text.length > MOST_VALUES ? excessOfTokens(text) : undefined;
  if (excess) throw new ScenarioError([{ place: file, path: [], message: `${excess}, which is the limit` }]);
  const lines = new LineCounter();
  const place = (offset: number): string =>
    `${file}:${lines.linePos(offset).line}:${lines.linePos(offset).col}`;
  const { document, faults } = parse(text, lines);
  if (faults.length > 0) {
    throw new ScenarioError(
      faults.map(({ offset, message }) => ({ place: place(offset), path: [], message })),
    );
  }
  return { value: document.toJS({ maxAliasCount: -1 }), placeOf: (path) => place(offsetOf(document, path)) };
}

/** A value typed on the command line, read as a scenario file would: `20`, `1Gbps`, `{ map: 4, reduce: 2 }`. */
export function parseValue(text: string): unknown {
  const bracketed = /^\s*[[{"']/.test(text);
  const { document, faults } = parse(text, new LineCounter());
  if (faults.length > 0 && bracketed)
    throw new ScenarioError([{ path: [], message: `${quoted(text)}: ${faults[0].message}` }]);
  const value: unknown = faults.length > 0 ? text : document.toJS({ maxAliasCount: -1 });
  // Without brackets or quotes, `Plan B: #2` is text, not a mapping and a comment.
  const isWhole = isScalar(document.contents) && document.contents.source === text.trim();
  return bracketed || isWhole ? value : text.trim();
}

function parse(text: string, lineCounter: LineCounter): { document: Document; faults: Fault[] } {
  const document = parseDocument(text, {
    lineCounter,
    schema: 'core',
    merge: true,
    resolveKnownTags: false,
    stringKeys: true,
    prettyErrors: false,
    logLevel: 'error',
    // The library compares each key with all before it; `structureFaults` takes linear time.
    uniqueKeys: false,
  });
  const lineOf = (offset: number): number => lineCounter.linePos(offset).line;
  const syntaxFaults = document.errors
    .filter(({ pos }, index, all) => index === 0 || lineOf(pos[0]) > lineOf(all[index - 1].pos[0]) + 1)
    .slice(0, MOST_SYNTAX_ERRORS)
    .map(({ pos, code, message }) => ({ offset: pos[0], message: ADVICE[code] ?? message }));
  return { document, faults: syntaxFaults.length > 0 ? syntaxFaults : structureFaults(document) };
}

/** Scanning is ten times as fast as parsing, so a long text is first measured roughly, by its tokens. */
function excessOfTokens(text: string): string | undefined {
  let [tokens, depth] = [0, 0];
  for (const token of new Lexer().lex(text)) {
    if (token === '[' || token === '{') depth++;
    else if (token === ']' || token === '}') depth--;
    // Blanks, comments and the lexer's own markers aside, a value takes at most three tokens.
    if (token > ' ' && token[0] !== ' ' && token[0] !== '#') tokens++;
    const excess = excessOf(tokens / 3, 0, depth);
    if (excess) return excess;
  }
  return undefined;
}

/** Measures the document as it would be with its aliases written out, without writing them out. */
function structureFaults(document: Document): Fault[] {
  const faults: Fault[] = [];
  const anchored = new Map<string, { node: unknown; values: number }>();
  let [values, references, stopped] = [0, 0, false];
  const report = (node: unknown, message: string): number => faults.push({ offset: startOf(node), message });

  function walk(node: unknown, depth: number): void {
    if (stopped || !isNode(node)) return;
    const before = values++;
    if (node.anchor) anchored.delete(node.anchor);
    if (node.anchor || isAlias(node)) references++;
    if (isAlias(node)) {
      values += anchored.get(node.source)?.values ?? 0;
      if (!anchored.has(node.source))
        report(node, `the alias ${quoted(node.source)} has no finished anchor before it`);
    }
    const excess = excessOf(values, references, depth);
    if (excess) report(node, `${excess}, which is the limit`);
    stopped = excess !== undefined;
    const keys = new Set<unknown>();
    for (const item of isCollection(node) ? node.items : []) {
      if (!isPair(item)) walk(item, depth + 1);
      else {
        const key = isScalar(item.key) ? String(item.key.source ?? item.key.value) : '';
        if (keys.has(key)) report(item.key, `the key ${quoted(key)} is given twice: keep one`);
        keys.add(key);
        walk(item.key, depth + 1);
        walk(item.value, depth + 1);
        if (key === '<<' && !isMergeable(item.value))
          report(item.key, '<< takes a mapping, or an alias of one');
      }
    }
    if (node.anchor) anchored.set(node.anchor, { node, values: values - before });
  }

  function isMergeable(value: unknown): boolean {
    const sources = isSeq(value) ? value.items : [value];
    return (
      stopped ||
      sources.every((source) => isMap(isAlias(source) ? anchored.get(source.source)?.node : source))
    );
  }

  walk(document.contents, 0);
  return faults;
}

function excessOf(values: number, references: number, depth: number): string | undefined {
  if (values > MOST_VALUES)
    return `makes more than ${formatCount(MOST_VALUES)} keys and values, aliases written out`;
  if (references > MOST_ANCHORS_AND_ALIASES)
    return `makes more than ${formatCount(MOST_ANCHORS_AND_ALIASES)} anchors and aliases`;
  return depth > MOST_DEPTH ? `is nested more than ${MOST_DEPTH} deep` : undefined;
}

function offsetOf(document: Document, path: Path): number {
  let node: unknown = document.contents;
  let offset = startOf(node);
  for (const key of path) {
    if (isAlias(node)) node = node.resolve(document);
    const pair = isMap(node)
      ? node.items.find((item) => isScalar(item.key) && item.key.value === key)
      : undefined;
    node = isSeq(node) ? node.items[Number(key)] : pair?.value;
    if (!pair && !node) break;
    offset = startOf(pair?.key ?? node);
  }
  return offset;
}

function startOf(node: unknown): number {
  return (isNode(node) ? node.range?.[0] : undefined) ?? 0;
}
