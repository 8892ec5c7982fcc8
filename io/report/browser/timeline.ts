import * as Plot from '@observablehq/plot';
import { occupancyOf } from '../timeline/occupancy.ts';
import type { Timeline } from '../timeline/recorder.ts';
import { heading, plot, type Span, ticksOf, X_AXIS_HEIGHT, xAxis, xGrid } from './axes.ts';
import { button, textWidth } from './dom.ts';
import type { View } from './figure.ts';
import { QUIET } from './inks.ts';
import { Columns, type Lane } from './lane.ts';
import { legend } from './legend.ts';
import { linkLanes, migrationLane } from './link-lanes.ts';
import { occupancyLanes } from './occupancy-lanes.ts';
import { boxOf, interactive, valueAt } from './pointer.ts';
import { taskLanes } from './task-lanes.ts';

const TITLE_HEIGHT = 30;
const MARGIN_RIGHT = 12;
const DEEPEST_ZOOM = 1e6;
/** Iterations narrower than this, in pixels, are not marked. */
const NARROWEST_ITERATION = 15;

/** Tasks by VM, link traffic and migration, on one time axis. */
export class TimelineView implements View {
  readonly tools: HTMLButtonElement[];
  private readonly whole: Span;
  private time: Span;
  private sites: Timeline['sites'];

  constructor(
    private readonly timeline: Timeline,
    private readonly redraw: () => void,
  ) {
    this.time = this.whole = [0, timeline.seconds];
    this.sites = timeline.sites;
    this.tools = [
      button('+', () => this.move(0.25, -0.25), 'Zoom in'),
      button('−', () => this.move(-0.5, 0.5), 'Zoom out'),
      button('←', () => this.move(-0.5, -0.5), 'Earlier'),
      button('→', () => this.move(0.5, 0.5), 'Later'),
      button('Reset zoom', () => this.show(this.whole, timeline.sites)),
    ];
  }

  draw(width: number): SVGSVGElement[] {
    const { timeline, time } = this;
    this.enableTools();
    const { first, vms } = timeline.sites.at(-1)!;
    const marginLeft =
      Math.ceil(Math.max(...[`VM ${first + vms}`, `${first + vms}–${first + vms}`].map(textWidth))) + 8;
    const frameWidth = width - marginLeft - MARGIN_RIGHT;
    const columns = new Columns(timeline, time, frameWidth);
    const siteLanes = this.siteLanes(columns);
    const lanes = [
      ...siteLanes,
      ...(timeline.link ? linkLanes(timeline.link, columns) : []),
      ...(timeline.migratedShare ? [migrationLane(timeline.migratedShare, columns)] : []),
    ];
    const ticks = ticksOf({ label: 'Time', unit: 'seconds' }, time, frameWidth / 80);
    const iterations = this.iterationsOnShow(frameWidth);

    return lanes.flatMap((lane, i) => {
      const hasAxis = lane === siteLanes.at(-1) || lane === lanes.at(-1);
      const numbered = i === 0 && iterations.length > 0;
      const marginTop = TITLE_HEIGHT + (numbered ? 14 : 0);
      const marginBottom = hasAxis ? X_AXIS_HEIGHT : 6;
      const svg = plot({
        width,
        height: Math.ceil(marginTop + lane.height + marginBottom),
        marginTop,
        marginRight: MARGIN_RIGHT,
        marginBottom,
        marginLeft,
        x: { type: 'linear', domain: time },
        y: { type: 'linear', domain: lane.y },
        marks: [
          heading(lane.title, marginLeft, { dy: numbered ? -22 : -9 }),
          iterations.length > 0 ? null : xGrid(ticks),
          hasAxis ? xAxis(ticks) : null,
          lane.marks,
          Plot.ruleX(iterations, { x: 'start', stroke: QUIET, strokeOpacity: 0.3, clip: true }),
          numbered ? Plot.text(iterations, ITERATION_LABELS) : null,
        ],
      });
      interactive(svg, {
        xOnly: true,
        zoom: (span) => this.show(span),
        find(x, y) {
          const seconds = valueAt(svg, 'x', x);
          const hit =
            seconds < time[0] || seconds > time[1] ? undefined : lane.find(seconds, valueAt(svg, 'y', y));
          return hit && { ...hit, box: boxOf(svg, hit.box.x, hit.box.y) };
        },
      });
      return lane.legend ? [legend(lane.legend, width), svg] : svg;
    });
  }

  private siteLanes(columns: Columns): Lane[] {
    const { timeline, sites, time } = this;
    const { tasks, seconds } = timeline;
    if ('rows' in tasks) return occupancyLanes(tasks.rows, sites, columns);
    const totals = (): Lane[] => {
      const rows = occupancyOf(sites, tasks.attempts, tasks.memberships).rows(seconds);
      return occupancyLanes(rows, sites, columns, (vms) => this.show(time, [vms]));
    };
    return taskLanes(tasks, sites, time) ?? totals();
  }

  private iterationsOnShow(frameWidth: number): { start: number; label: string; labelAt: number }[] {
    const [from, to] = this.time;
    const { iterations } = this.timeline;
    const onShow = iterations
      .map((iteration, i) => ({ ...iteration, number: i + 1 }))
      .filter(({ start, end }) => start < to && end > from);
    if (iterations.length < 2 || onShow.length * NARROWEST_ITERATION > frameWidth) return [];
    let labelledUntil = from;
    return onShow.map(({ start, number }, i) => {
      const [labelAt, label] = [Math.max(start, from), i === 0 ? `Iteration ${number}` : String(number)];
      const labelEnd = labelAt + ((textWidth(label) + 4) / frameWidth) * (to - from);
      if (labelAt < labelledUntil || labelEnd > to) return { start, labelAt, label: '' };
      labelledUntil = labelEnd;
      return { start, labelAt, label };
    });
  }

  /** Moves each end of the stretch on show by a share of its length. */
  private move(startBy: number, endBy: number): void {
    const [from, to] = this.time;
    this.show([from + startBy * (to - from), to + endBy * (to - from)]);
  }

  private show([from, to]: Span, sites = this.sites): void {
    const { seconds } = this.timeline;
    const length = Math.min(seconds, Math.max(to - from, seconds / DEEPEST_ZOOM));
    const start = Math.max(0, Math.min(from, seconds - length));
    this.time = [start, Math.min(seconds, start + length)];
    this.sites = sites;
    this.redraw();
  }

  private enableTools(): void {
    const [, zoomOut, earlier, later, reset] = this.tools;
    earlier.disabled = this.time[0] === 0;
    later.disabled = this.time[1] >= this.timeline.seconds * (1 - 1e-12);
    zoomOut.disabled = earlier.disabled && later.disabled;
    reset.disabled = zoomOut.disabled && this.sites === this.timeline.sites;
  }
}

const ITERATION_LABELS: Plot.TextOptions = {
  x: 'labelAt',
  text: 'label',
  frameAnchor: 'top',
  textAnchor: 'start',
  lineAnchor: 'bottom',
  dx: 1,
  dy: -4,
  fontSize: 11,
  fill: QUIET,
};
