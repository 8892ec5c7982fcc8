import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { InputError } from '../../model/errors.ts';
import { formatList } from '../../model/format.ts';
import { packageFile } from '../../model/package.ts';
import { closest } from '../../model/suggest.ts';

/** The file of each scenario that ships with burstsim, by its name. */
export function bundledScenarios(): Map<string, string> {
  const folder = fileURLToPath(packageFile('scenarios'));
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((file) =>
    file.endsWith('.yaml'),
  );
  return new Map(files.sort().map((file) => [basename(file, '.yaml'), join(folder, file)]));
}

/** A file of the user's wins over a bundled scenario. Only a bare name can mean a bundled one. */
export function findScenarioFile(source: string): string {
  const exists = existsSync(source);
  if ((exists && !statSync(source).isDirectory()) || dirname(source) !== '.') return source;
  const own = ['.yaml', '.yml', '.json'].map((extension) => source + extension).find(existsSync);
  const bundled = bundledScenarios();
  const file = own ?? bundled.get(source.toLowerCase()) ?? (exists ? source : undefined);
  if (file !== undefined) return file;
  const names = [...bundled.keys()];
  const meant = closest(source, names);
  const hint = meant
    ? `Did you mean the bundled scenario ${meant}?`
    : `The bundled scenarios are ${formatList(names)}.`;
  throw new InputError(`${source}: no such file. ${hint}`);
}
