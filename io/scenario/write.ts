import { Document, isScalar, visit } from 'yaml';
import { resolvePath } from '../../model/scenario/overrides.ts';
import type { ScenarioDocument } from '../../model/scenario/schema.ts';
import { writeFileAtomic } from '../write-file.ts';

export interface ScenarioComments {
  /** Above the whole file. */
  heading?: string;
  /** Beside the value at each path: `{ 'link.bandwidth': 'fitted' }`. */
  notes?: Record<string, string>;
}

const MOST_INLINE_KEYS = 4;

/** As YAML or, without the comments, as JSON if the file's name says so. */
export function writeScenario(file: string, document: ScenarioDocument, comments?: ScenarioComments): void {
  const text = file.endsWith('.json')
    ? `${JSON.stringify(document, null, 2)}\n`
    : scenarioYaml(document, comments);
  writeFileAtomic(file, text);
}

/** A scenario, or some sections of one, as a person would lay it out. For a Scenario, see `toDocument`. */
export function scenarioYaml(
  document: Partial<ScenarioDocument>,
  { heading, notes = {} }: ScenarioComments = {},
): string {
  const yaml = new Document(document, { aliasDuplicateObjects: false });
  if (heading) yaml.commentBefore = commentOf(heading);
  for (const [path, note] of Object.entries(notes)) {
    const node = yaml.getIn(resolvePath(document, path), true) as Document['contents'] | undefined;
    if (node) node[isScalar(node) ? 'comment' : 'commentBefore'] = commentOf(note);
  }
  const isPlain = (node: unknown): boolean => isScalar(node) && !node.comment;
  visit(yaml, {
    Map(_, map) {
      const short = map !== yaml.contents && map.items.length <= MOST_INLINE_KEYS;
      map.flow = short && map.items.every(({ value }) => isPlain(value));
    },
    Seq(_, list) {
      list.flow = list.items.every(isPlain);
    },
  });
  // The library would give each sample of a long list a line of its own.
  return yaml.toString({ lineWidth: 0 });
}

/** Every kind of line break starts a new comment line, so no text can become a key. */
function commentOf(text: string): string {
  return text
    .split(/\r\n|[\n\r\u0085\u2028\u2029]/)
    .map((line) => (line ? ` ${line}` : ' '))
    .join('\n');
}
