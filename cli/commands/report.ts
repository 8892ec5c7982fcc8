import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '../../io/report/page.ts';
import { TimelineRecorder } from '../../io/report/timeline/recorder.ts';
import { writeReport } from '../../io/report/write.ts';
import { readDefinition, readSweep } from '../../io/sweep-store.ts';
import { openTrace } from '../../io/trace/read.ts';
import { InputError } from '../../model/errors.ts';
import { summariseRun } from '../../study/run-summary.ts';
import { defineCommand } from '../command.ts';
import { COMPARE_OPTION } from '../options/compare.ts';
import { checkOutputs } from '../options/outputs.ts';
import { runPage } from '../pages/run.ts';
import { sweepPage } from '../pages/sweep.ts';
import { printResult } from '../terminal/print.ts';
import { oneLine } from '../terminal/text.ts';

export default defineCommand({
  options: (cli) =>
    cli
      .positional('stored', {
        type: 'string',
        demandOption: true,
        describe: 'A file from run --trace, or a folder from sweep --out',
      })
      .option('out', {
        alias: 'report',
        type: 'string',
        requiresArg: true,
        describe: "The HTML file (default: the trace's name with .html, or report.html in the folder)",
      })
      .option('compare', { ...COMPARE_OPTION, describe: `For a trace. ${COMPARE_OPTION.describe}` }),

  async run(args) {
    const { stored, out } = args;
    const isFolder = existsSync(stored) && statSync(stored).isDirectory();
    const file =
      out ?? (isFolder ? join(stored, 'report.html') : `${stored.replace(/\.ndjson(\.gz)?$/, '')}.html`);
    if (out === undefined && existsSync(file)) {
      throw new InputError(`${file}: already exists: name it with --out to replace it`);
    }
    if (out !== undefined) checkOutputs(out, [stored]);
    const page = isFolder
      ? sweepPage(readSweep(stored), readDefinition(stored))
      : await tracePage(stored, args.compare);
    await writeReport(file, page);
    printResult(args, { file }, () => `Wrote ${oneLine(file)}.`);
  },
});

async function tracePage(file: string, compared: boolean): Promise<Page> {
  const { scenario, version, events, result } = await openTrace(file);
  const recorder = new TimelineRecorder(scenario);
  for await (const event of events) recorder.observe(event);
  return runPage(scenario, summariseRun(scenario, result(), compared), recorder.finish(result()), version);
}
