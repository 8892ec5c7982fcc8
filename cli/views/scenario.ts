import { formatCount, formatRate, plural } from '../../model/format.ts';
import type { Scenario } from '../../model/scenario/schema.ts';
import { fleetSize } from '../../model/scenario/sites.ts';
import { oneLine } from '../terminal/text.ts';

/** The scenario's name, and the set-up that the figures below it are for: --set may have changed it. */
export function scenarioHeading(scenario: Scenario): string {
  return `${oneLine(scenario.name)}\n${setUpText(scenario)}`;
}

export function setUpText({ onPremise, offPremise, link, hdfs, seed }: Scenario): string {
  const fleet = fleetSize(offPremise);
  if (fleet === 0 || !link) return `${plural(onPremise.vms, 'on-premise VM')}, seed ${seed}`;
  const upTo = offPremise.autoscale || offPremise.schedule.length > 0 ? 'up to ' : '';
  const { up, down } = link.bandwidth;
  const setUp = [
    `${formatCount(onPremise.vms)} on-premise + ${upTo}${plural(fleet, 'off-premise VM')}`,
    up === down ? `${formatRate(up)} link` : `${formatRate(up)} up, ${formatRate(down)} down`,
    `${hdfs.migration === 'none' ? 'no' : hdfs.migration} migration`,
    `seed ${seed}`,
  ];
  return setUp.join(', ');
}
