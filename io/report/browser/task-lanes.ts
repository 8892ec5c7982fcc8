import * as Plot from '@observablehq/plot';
import { group, max, range, rollup, sum } from 'd3-array';
import { formatBytes, formatDuration, plural } from '../../../model/format.ts';
import type { Tip } from '../page.ts';
import {
  ACTIVITIES,
  ACTIVITY_NAMES,
  type Attempt,
  attemptName,
  stepsOf,
  stretchesOf,
} from '../timeline/attempt.ts';
import type { Details } from '../timeline/recorder.ts';
import { holds, type VmGroup } from '../timeline/vm-group.ts';
import { type Span, yAxis } from './axes.ts';
import { fillOf, symbolOf } from './inks.ts';
import type { Lane } from './lane.ts';
import type { LegendEntry } from './legend.ts';

/** Past either of these, single tasks cannot be told apart. */
const MOST_SLOTS = 320;
const MOST_ATTEMPTS = 6000;
const HEIGHT = 380;
const LABEL_HEIGHT = 15;
/** The share of a VM's row that parts it from the next. */
const ROW_GAP = 0.14;

const LOCALITIES = { node: 'on this VM', site: 'at this site', remote: 'across the link' };

/** A lane for each site with a bar for each attempt, or nothing if they would be too many to see. */
export function taskLanes(details: Details, sites: VmGroup[], time: Span): Lane[] | undefined {
  const slots = sum(sites, (site) => site.vms * site.slotsPerVm);
  if (slots > MOST_SLOTS && sum(sites, (site) => site.vms) > 1) return undefined;
  const bySite = sites.map((site) =>
    details.attempts.filter(
      ({ vm, times }) => holds(site, vm) && times[0] < time[1] && times.at(-1)! > time[0],
    ),
  );
  if (sum(bySite, (attempts) => attempts.length) > MOST_ATTEMPTS) return undefined;

  const present = new Set(
    bySite.flat().flatMap((attempt) => stretchesOf(attempt).map((step) => step.activity)),
  );
  const legend = activityLegend((activity) => present.has(activity));
  if (details.memberships.some(({ lost }) => lost))
    legend.push({ shape: 'dots', ink: 'violation', label: 'VM lost' });
  const slotHeight = Math.min(16, Math.max(2, HEIGHT / slots));
  return sites.map((site, i) => ({
    ...siteLane(site, { ...details, attempts: bySite[i] }, slotHeight * site.slotsPerVm, time),
    legend: i === 0 ? legend : undefined,
  }));
}

export function activityLegend(isPresent: (activity: (typeof ACTIVITIES)[number]) => boolean): LegendEntry[] {
  return [
    ...ACTIVITIES.filter(isPresent).map((ink) => ({
      shape: 'bars' as const,
      ink,
      label: ACTIVITY_NAMES[ink],
    })),
    { shape: 'bars', ink: 'idle', label: 'Idle' },
  ];
}

/** What every lane of a site has: its title, its VMs from the top down, and as many of their numbers as fit. */
export function siteFrame(site: VmGroup, height: number, rows: { first: number; vms: number }[]) {
  const every = Math.ceil(LABEL_HEIGHT / (height / rows.length));
  const labels = new Map(
    rows
      .filter((_, i) => i % every === 0)
      .map(({ first, vms }) => [first + vms / 2, vms > 1 ? `${first}–${first + vms - 1}` : `VM ${first}`]),
  );
  return {
    title: `${site.site}: ${plural(site.vms, 'VM')} with ${plural(site.slotsPerVm, 'slot')}${site.vms > 1 ? ' each' : ''}`,
    height,
    y: [site.first + site.vms, site.first] as Span,
    axis: yAxis({ ticks: [...labels.keys()], tickFormat: (middle) => labels.get(middle)! }),
  };
}

function siteLane(
  site: VmGroup,
  { attempts, memberships, jobNames }: Details,
  rowHeight: number,
  time: Span,
): Lane {
  const slotsOf = rollup(
    attempts,
    (onVm) =>
      Math.max(
        site.slotsPerVm,
        max(onVm, ({ slot }) => slot + 1)!,
      ),
    ({ vm }) => vm,
  );
  const rowsOf = ({ vm, slot }: Attempt): Span => {
    const height = (1 - ROW_GAP) / slotsOf.get(vm)!;
    return [vm + slot * height, vm + (slot + 1) * height];
  };
  const stretches = attempts.flatMap((attempt) => {
    const [y1, y2] = rowsOf(attempt);
    return stretchesOf(attempt).map((step) => ({ ...step, y1, y2 }));
  });
  const members = memberships.filter(({ vm }) => holds(site, vm));
  const during = { x1: 'start', x2: 'end', clip: true } as const;
  const insetBottom = rowHeight / site.slotsPerVm >= 4 ? 0.7 : 0;
  const vms = range(site.vms).map((i) => ({ first: site.first + i, vms: 1 }));
  const { axis, ...frame } = siteFrame(site, rowHeight * site.vms, vms);
  return {
    ...frame,
    marks: [
      axis,
      Plot.rect(members, { ...during, y1: 'vm', y2: ({ vm }) => vm + 1 - ROW_GAP, fill: fillOf('idle') }),
      [...group(stretches, ({ activity }) => activity)].map(([activity, data]) =>
        Plot.rect(data, { ...during, y1: 'y1', y2: 'y2', insetBottom, fill: fillOf(activity) }),
      ),
      taskEnds(attempts, rowsOf, time),
      Plot.dot(
        members.filter(({ lost }) => lost),
        {
          x: 'end',
          y: ({ vm }) => vm + (1 - ROW_GAP) / 2,
          clip: true,
          ...symbolOf('violation'),
          strokeWidth: 2.5,
        },
      ),
    ],
    find(seconds, y) {
      const attempt = attempts.find((candidate) => {
        const [[top, bottom], { times }] = [rowsOf(candidate), candidate];
        return y >= top && y < bottom && seconds >= times[0] && seconds < times.at(-1)!;
      });
      if (!attempt) return undefined;
      const box = { x: [attempt.times[0], attempt.times.at(-1)!] as Span, y: rowsOf(attempt) };
      return { tip: tipOf(attempt, site, jobNames), box };
    },
  };
}

/** A hairline after each attempt, or maps that follow one another would merge. It would hide a very short one. */
function taskEnds(attempts: Attempt[], rowsOf: (attempt: Attempt) => Span, [from, to]: Span): Plot.Markish {
  const long = attempts.filter(({ times }) => times.at(-1)! - times[0] > (to - from) / 400);
  return Plot.ruleX(long, {
    x: ({ times }: Attempt) => times.at(-1),
    y1: (attempt: Attempt) => rowsOf(attempt)[0],
    y2: (attempt: Attempt) => rowsOf(attempt)[1],
    stroke: 'white',
    strokeWidth: 0.6,
    clip: true,
  });
}

function tipOf(attempt: Attempt, { site }: VmGroup, jobNames: Details['jobNames']): Tip {
  const { job, vm, times, locality, speculative, setback, inputBytes, outputBytes } = attempt;
  const rows = [
    ['Job', jobNames[job] ?? `number ${job}, unfinished`],
    [`${site} VM`, String(vm)],
    ['Began at', formatDuration(times[0])],
    ...stepsOf(attempt).map(({ activity, start, end }) => [
      ACTIVITY_NAMES[activity],
      formatDuration(end - start),
    ]),
    inputBytes && ['Input', [formatBytes(inputBytes), locality && LOCALITIES[locality]].join(' ')],
    outputBytes && ['Output', formatBytes(outputBytes)],
  ];
  const title = [attemptName(attempt), speculative && 'speculative', setback].filter(Boolean).join(', ');
  return { title, rows: rows.filter((row) => Array.isArray(row)) };
}
