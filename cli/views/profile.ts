import { greatest, group } from 'd3-array';
import type { ScenarioComments } from '../../io/scenario/write.ts';
import { formatBytes, formatCount, formatDuration, formatSignedPercent, plural } from '../../model/format.ts';
import type { JobSummary } from '../../model/history/summary.ts';
import type { Basis, Finding } from '../../study/profile/findings.ts';
import type { Check, Profile, TimeError } from '../../study/profile/profile.ts';
import { abridge, table } from '../terminal/table.ts';
import { oneLine, sections, wrap } from '../terminal/text.ts';

const MOST_ROWS = 20;
const NAME_WIDTH = 24;
const HEADINGS: Record<Basis, string> = { read: 'Read', inferred: 'Inferred', assumed: 'Assumed' };

export function profileText({ jobs, leftOut, findings, caveats, check }: Profile, out?: string): string {
  const omissions = leftOut.map(({ jobId, reason }) => [jobId, reason]);
  const bases = Object.entries(HEADINGS).map(([basis, heading]) =>
    titled(heading, findingRows(findings.filter((finding) => finding.basis === basis)), 'lll'),
  );
  return sections(
    titled(plural(jobs.length, 'job'), [JOB_COLUMNS, ...jobs.map(jobRow)], 'lll'),
    titled('Left out of the scenario', omissions, 'll'),
    ...bases,
    caveats.map((caveat) => wrap(caveat)).join('\n'),
    check && checkText(check),
    check && (out ? `Wrote ${oneLine(out)}.` : 'Add --out my.yaml to save the scenario.'),
  );
}

/** The saved scenario says where each value came from, and how far it can be trusted. */
export function scenarioComments({ findings, caveats, check }: Profile): ScenarioComments {
  return {
    heading: wrap(
      [`Profiled from ${plural(check!.jobs.length, 'job')}.`, verdict(check!), ...caveats].join(' '),
    ),
    notes: Object.fromEntries(findings.map(({ path, basis }) => [path, basis])),
  };
}

const JOB_COLUMNS = ['Job', 'Name', 'Status', 'Maps', 'Reducers', 'Read', 'Shuffled', 'Written', 'Time'];

function jobRow(job: JobSummary): string[] {
  const name = [...(job.jobName ?? '')];
  return [
    job.jobId,
    name.length > NAME_WIDTH ? `${name.slice(0, NAME_WIDTH - 1).join('')}…` : name.join(''),
    job.status ?? 'cut off',
    formatCount(job.successfulMaps),
    formatCount(job.successfulReduces),
    formatBytes(job.mapHdfsBytesRead ?? 0),
    formatBytes(job.reduceShuffleBytes ?? 0),
    formatBytes((job.mapHdfsBytesWritten ?? 0) + (job.reduceHdfsBytesWritten ?? 0)),
    job.launchToFinishSec === null ? '-' : formatDuration(job.launchToFinishSec),
  ];
}

/** What holds for one job mostly holds for all, so a reason that recurs across jobs gets one row. */
function findingRows(findings: Finding[]): string[][] {
  const inJob = /^workload\.\w+\.\d+\./;
  const alike = group(findings, ({ path, reason }) => (inJob.test(path) ? reason : path));
  return Array.from(alike.values(), ([{ path, value, reason }, ...more]) => [
    more.length > 0 ? `${path} and ${more.length} more` : path,
    typeof value === 'object'
      ? Object.entries(value!)
          .map((entry) => entry.join(' '))
          .join(', ')
      : String(value),
    reason,
  ]);
}

function checkText(check: Check): string {
  const worst = greatest(check.jobs, (job) => Math.abs(job.errorPercent))!;
  const ofJobs =
    check.jobs.length > 1 ? ` The worst job is ${oneLine(worst.jobId)}, at ${signedError(worst)}.` : '';
  return wrap(verdict(check) + ofJobs);
}

function verdict(check: Check): string {
  const [observed, simulated] = [check.observedSeconds, check.simulatedSeconds].map(formatDuration);
  const how = check.scaled ? 'simulated as a scale model' : 'simulated';
  const subject = check.jobs.length > 1 ? 'the jobs together' : 'the job';
  return `From launch to finish ${subject} took ${observed}; ${how}, ${simulated}: an error of ${signedError(check)}.`;
}

function signedError({ errorPercent }: TimeError): string {
  return formatSignedPercent(errorPercent / 100);
}

function titled(title: string, rows: string[][], align: string): string | false {
  const shown = abridge(rows, MOST_ROWS).map((row) => row ?? ['…']);
  return rows.length > 0 && `${title}\n${table(shown, align).replace(/^/gm, '  ')}`;
}
