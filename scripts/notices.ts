import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Metafile } from 'esbuild';

/** The bundles hold copies of other packages' code, so their licences travel with them. */
export function licencesOf(outputs: Metafile['outputs'][string][]): string {
  const files = outputs.flatMap(({ inputs }) =>
    Object.keys(inputs).filter((file) => inputs[file].bytesInOutput > 0),
  );
  const folders = new Set(files.flatMap((file) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? []));
  const notices = [...folders].map((folder) => {
    const { name, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
    const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
    return `${name} (${license})\n\n${file ? readFileSync(join(folder, file), 'utf8') : ''}`;
  });
  return notices.sort().join(`\n${'-'.repeat(80)}\n`);
}

/** For a script that is copied into a page. The page hashes it, and HTML would drop a carriage return. */
export function asComment(text: string): string {
  return `/*!\n${text.replaceAll('\r', '').replaceAll('*/', '* /')}\n*/\n`;
}
