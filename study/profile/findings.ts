/** How a value came about: from the job's configuration, from what its tasks did, or from neither. */
export type Basis = 'read' | 'inferred' | 'assumed';

/** A value of the scenario with its origin. */
export class Found<Value> {
  constructor(
    readonly basis: Basis,
    readonly value: Value,
    readonly reason: string,
  ) {}

  map<Other>(convert: (value: Value) => Other): Found<Other> {
    return new Found(this.basis, convert(this.value), this.reason);
  }
}

export const read = <Value>(value: Value, reason: string) => new Found('read', value, reason);
export const inferred = <Value>(value: Value, reason: string) => new Found('inferred', value, reason);
export const assumed = <Value>(value: Value, reason: string) => new Found('assumed', value, reason);

/** A setting from the configuration, or else Hadoop's default. */
export function readOrDefault<Value>(value: Value | undefined, key: string, fallback: Value): Found<Value> {
  return value === undefined ? assumed(fallback, "Hadoop's default") : read(value, key);
}

/** A document in which any value may carry its origin. */
export type Explained<Document> =
  | Found<Document>
  | (Document extends object ? { [Key in keyof Document]: Explained<Document[Key]> } : Document);

export interface Finding {
  /** The scenario's field, as `--set` names it. */
  path: string;
  value: unknown;
  basis: Basis;
  reason: string;
}

/** Parts a document from the origins of its values. Undefined fields are dropped. */
export function separate<Document>(tree: Explained<Document>): { document: Document; findings: Finding[] } {
  const findings: Finding[] = [];
  function plain(node: unknown, path: (string | number)[]): unknown {
    if (node instanceof Found) {
      findings.push({ path: path.join('.'), value: node.value, basis: node.basis, reason: node.reason });
      return node.value;
    }
    if (Array.isArray(node)) return node.map((item, index) => plain(item, [...path, index]));
    if (typeof node !== 'object' || node === null) return node;
    const entries = Object.entries(node).map(([key, child]) => [key, plain(child, [...path, key])]);
    return Object.fromEntries(entries.filter(([, child]) => child !== undefined));
  }
  return { document: plain(tree, []) as Document, findings };
}

/** Four digits are more than any history can vouch for. */
export function rounded(value: number): number {
  return Number(value.toPrecision(4));
}

export function seconds(value: number): string {
  return `${Number(Math.max(0, value).toFixed(3))} s`;
}
