import { parse } from 'yaml';

/** A value typed on the command line, read as a scenario file would: `20`, `1Gbps`, `{ map: 4, reduce: 2 }`. */
export function parseValue(text: string): unknown {
  return parse(text);
}
