import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { writeReport } from '../../io/report/write.ts';
import { SweepFolder } from '../../io/sweep-store.ts';
import { csvText } from '../../io/table/write.ts';
import { defineSweep, sweep } from '../../study/sweep/sweep.ts';
import { pointRows } from '../../study/sweep/tables.ts';
import { defineCommand } from '../command.ts';
import { COMPARE_OPTION } from '../options/compare.ts';
import { checkOutputs, REPORT_OPTION } from '../options/outputs.ts';
import { scenarioFrom, scenarioOptions } from '../options/scenario.ts';
import { runStudy, studyOptions, varyFrom } from '../options/study.ts';
import { sweepPage } from '../pages/sweep.ts';
import { printResult } from '../terminal/print.ts';
import { sweepText } from '../views/sweep.ts';

export default defineCommand({
  options: (cli) =>
    studyOptions(scenarioOptions(cli))
      .option('runs', {
        type: 'number',
        requiresArg: true,
        describe: 'Runs of each point (default 30); with --precision, the most (default 1000)',
      })
      .option('precision', {
        type: 'string',
        requiresArg: true,
        describe: 'Stop each point once its mean is known to within this, such as 1%',
      })
      .option('deadline', {
        type: 'string',
        requiresArg: true,
        describe: 'Report the share of runs that finish within this, such as 1h',
      })
      .option('compare', COMPARE_OPTION)
      .option('out', {
        type: 'string',
        requiresArg: true,
        describe: 'Keep every run in this folder; the same command resumes from it',
      })
      .option('report', REPORT_OPTION)
      .option('format', {
        choices: ['csv', 'ndjson'] as const,
        requiresArg: true,
        conflicts: 'json',
        describe: 'Print one row for each point',
      }),

  async run(args) {
    const { runs, precision, deadline, compare, out, format, report } = args;
    const source = scenarioFrom(args);
    const vary = varyFrom(args, source.files);
    if (!awaitsFolder(report, out)) checkOutputs(report, source.files);
    const store = out === undefined ? undefined : new SweepFolder(out);
    const settings = { vary, runs, precision, deadline, compare, store };
    const result = await runStudy(args, (options) => sweep(source, { ...settings, ...options }));
    printResult(args, result, () => {
      if (format === undefined) return sweepText(result);
      const rows = pointRows(result);
      return format === 'csv'
        ? csvText(rows).slice(0, -1)
        : rows.map((row) => JSON.stringify(row)).join('\n');
    });
    if (report !== undefined)
      await writeReport(report, sweepPage(result, defineSweep(source, settings).definition));
  },
});

/** Whether the file is to go in a folder that the sweep has yet to make. */
function awaitsFolder(file: string | undefined, folder: string | undefined): boolean {
  return !!file && !!folder && dirname(resolve(file)) === resolve(folder) && !existsSync(folder);
}
