import { sum } from 'd3-array';
import { formatNumber } from '../../../model/format.ts';
import { ACTIVITIES, ACTIVITY_NAMES } from '../timeline/attempt.ts';
import type { OccupancyRow } from '../timeline/occupancy.ts';
import { holds, type VmGroup } from '../timeline/vm-group.ts';
import type { Columns, Lane } from './lane.ts';
import { activityLegend, siteFrame } from './task-lanes.ts';

const HEIGHT = 420;
const TALLEST_ROW = 48;
const ROW_GAP = 0.1;

/** A lane for each site, in which each row of VMs is filled as far as its slots were busy. */
export function occupancyLanes(
  rows: OccupancyRow[],
  sites: VmGroup[],
  columns: Columns,
  open?: (vms: VmGroup) => void,
): Lane[] {
  const rowHeight = Math.min(TALLEST_ROW, HEIGHT / rows.length);
  const legend = activityLegend((activity) => rows.some(({ slots }) => slots[activity]));
  return sites.map((site, i) => {
    const siteRows = rows
      .filter(({ first }) => holds(site, first))
      .map(({ slots, ...group }) => ({
        group,
        offered: columns.means(slots.offered),
        busy: columns.meansOf(slots, ACTIVITIES),
      }));
    const groups = siteRows.map(({ group }) => group);
    const { axis, ...frame } = siteFrame(site, rowHeight * groups.length, groups);
    const marks = siteRows.map(({ group: { first, vms, slotsPerVm }, offered, busy }) => {
      const yOf = (slots: number): number => first + vms - ((1 - ROW_GAP) * slots) / slotsPerVm;
      return [columns.stack([['idle', offered]], yOf), columns.stack(busy, yOf)];
    });
    const find: Lane['find'] = (seconds, y) => {
      const [row, column] = [siteRows.find(({ group }) => holds(group, y)), columns.at(seconds)];
      if (!row || column === undefined) return undefined;
      const { group, offered, busy } = row;
      const last = group.first + group.vms - 1;
      const idle = Math.max(0, offered[column] - sum(busy, ([, slots]) => slots[column]));
      const counts = busy.map(([activity, slots]) => [ACTIVITY_NAMES[activity], slots[column]] as const);
      const mayOpen = open && rows.length > 1;
      const tipRows = [
        group.vms > 1 ? ['VMs', `${group.first} to ${last}`] : ['VM', String(last)],
        ...[...counts, ['Idle', idle] as const]
          .filter(([, slots]) => slots >= 0.01)
          .map(([name, slots]) => [name, `${formatNumber(slots)} of ${group.vms * group.slotsPerVm} slots`]),
        ...(mayOpen ? [['Click to see these VMs alone']] : []),
      ];
      return {
        tip: { title: columns.title(column), rows: tipRows },
        box: { x: columns.span(column), y: [group.first, last + 1] },
        onClick: mayOpen ? () => open(group) : undefined,
      };
    };
    return { ...frame, marks: [axis, marks], legend: i === 0 ? legend : undefined, find };
  });
}
