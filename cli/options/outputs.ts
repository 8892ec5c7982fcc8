import { resolve } from 'node:path';
import { checkReportFile } from '../../io/report/write.ts';
import { refuseOverwriting } from '../../io/write-file.ts';
import { InputError } from '../../model/errors.ts';

export const REPORT_OPTION = {
  type: 'string',
  requiresArg: true,
  describe: 'Also write the answer, with charts, to this HTML file',
} as const;

/** Refuses, before any work is done, a report or another output that would be lost or would replace an input. */
export function checkOutputs(
  report: string | undefined,
  inputs: string[],
  others: (string | undefined)[] = [],
): void {
  const outputs = [report, ...others].filter((file) => file !== undefined);
  for (const [i, file] of outputs.entries()) {
    refuseOverwriting(file, inputs);
    if (outputs.slice(0, i).some((other) => resolve(other) === resolve(file))) {
      throw new InputError(`${file}: is named for two outputs: give each its own file`);
    }
  }
  if (report !== undefined) checkReportFile(report);
}
