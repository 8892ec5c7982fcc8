import { statSync } from 'node:fs';
import { InputError } from '../../model/errors.ts';
import { refuseUnwritable, writeFileAtomic } from '../write-file.ts';
import type { Page } from './page.ts';

/** A slip of the keyboard must not put a page in place of a trace, a history or a sweep's results. */
export function checkReportFile(file: string): void {
  refuseUnwritable(file);
  const existing = statSync(file, { throwIfNoEntry: false });
  if (existing?.isFile() && existing.size > 0 && !/\.html?$/i.test(file)) {
    throw new InputError(`${file}: exists, and a report replaces only a file whose name ends in .html`);
  }
}

export async function writeReport(file: string, page: Page): Promise<void> {
  checkReportFile(file);
  // Loaded here, so that a command that writes no report does not pay for node:crypto.
  const { reportHtml } = await import('./html.ts');
  writeFileAtomic(file, reportHtml(page));
}
