import manifest from '../package.json' with { type: 'json' };

export const VERSION: string = manifest.version;

/** A file of the installed package. This module and every bundle in dist/ lie one folder below its root. */
export function packageFile(path: string): URL {
  return new URL(`../${path}`, import.meta.url);
}
