import type { Problem } from './problems.ts';
import type { Scenario } from './schema.ts';
import { fleetSize, masterSlotsAt, type SiteSpec, slotsPerVm } from './sites.ts';
import { sizeConflicts } from './size.ts';
import { STAGES } from './workload.ts';

/** Each check, with the sections that it reads. */
const CHECKS: [(scenario: Scenario) => Iterable<Problem>, ...(keyof Scenario)[]][] = [
  [linkConflicts, 'link', 'offPremise'],
  [fleetConflicts, 'offPremise'],
  [slotConflicts, 'onPremise', 'offPremise', 'runtime', 'workload'],
  [intervalConflicts, 'runtime'],
  [jobConflicts, 'workload'],
  [sizeConflicts, 'workload', 'hdfs'],
];

/** What is wrong between fields that are each valid alone. Checks that need an absent section are skipped. */
export function findConflicts(scenario: Partial<Scenario>, absent: readonly string[] = []): Problem[] {
  return CHECKS.flatMap(([find, ...sections]) =>
    sections.some((section) => absent.includes(section)) ? [] : [...find(scenario as Scenario)],
  );
}

function problem(path: string, message: string): Problem {
  return { path: path.split('.').map((key) => (/^\d+$/.test(key) ? Number(key) : key)), message };
}

function* disorder(path: string, steps: { at: number }[]): Iterable<Problem> {
  const index = steps.findIndex((step, i) => i > 0 && step.at <= steps[i - 1].at);
  if (index >= 0) yield problem(`${path}.${index}.at`, 'must be later than the time before it');
}

function* linkConflicts({ link, offPremise }: Scenario): Iterable<Problem> {
  if (link === undefined) {
    if (fleetSize(offPremise) === 0) return;
    yield problem('link', 'is needed with off-premise VMs: add link: { bandwidth: 100 Mbps }');
    return;
  }
  yield* disorder('link.schedule', link.schedule);
  const rates = [link.bandwidth, link.background, ...link.schedule.map((step) => step.bandwidth)];
  if (link.duplex === 'half' && rates.some(({ up, down }) => up !== down)) {
    yield problem('link.duplex', 'half has one rate for both directions: drop { up, down }, or use full');
  }
  const last = link.schedule.at(-1)?.bandwidth ?? link.bandwidth;
  if (last.up <= link.background.up || last.down <= link.background.down) {
    const path = link.schedule.length > 0 ? `link.schedule.${link.schedule.length - 1}` : 'link.background';
    yield problem(path, 'leaves the link without bandwidth for ever');
  }
}

function* fleetConflicts({ offPremise }: Scenario): Iterable<Problem> {
  yield* disorder('offPremise.schedule', offPremise.schedule);
  if (offPremise.autoscale && offPremise.schedule.length > 0) {
    yield problem('offPremise.autoscale', 'cannot be combined with offPremise.schedule: keep one');
  }
  if (offPremise.market === 'spot' && !offPremise.spot) {
    yield problem('offPremise.market', 'spot needs a lifetime: add spot: { meanLifetime: 4 h }');
  }
}

function* slotConflicts({ onPremise, offPremise, runtime, workload }: Scenario): Iterable<Problem> {
  const sites: SiteSpec[] = fleetSize(offPremise) > 0 ? [onPremise, offPremise] : [onPremise];
  const masterSlots = masterSlotsAt(onPremise, runtime.masterSlots);
  const master = `the application master takes ${masterSlots} (runtime.masterSlots)`;
  const mapSlots = slotsPerVm(onPremise, 'map');
  if (mapSlots === 0) {
    yield problem('onPremise.slots', 'needs a map slot, since the input starts on-premise');
  } else if (mapSlots < masterSlots) {
    yield problem('onPremise.slots', `is too few for one VM: ${master}`);
  } else if (onPremise.vms * mapSlots === masterSlots) {
    yield problem('onPremise.slots', `leaves no on-premise slot for tasks: ${master}`);
  }
  const reduces = STAGES.some((stage) => workload[stage].some((job) => job.reduce));
  if (reduces && sites.every((site) => slotsPerVm(site, 'reduce') === 0)) {
    yield problem('onPremise.slots', 'the workload has reducers, but no VM has a reduce slot');
  }
}

/** A shorter interval would soon be lost in the rounding of the clock. */
function* intervalConflicts({ runtime }: Scenario): Iterable<Problem> {
  for (const key of ['heartbeat', 'clientPoll', 'completionPoll', 'replicationInterval'] as const) {
    if (runtime[key] > 0 && runtime[key] < 1e-3)
      yield problem(`runtime.${key}`, 'must be 0 or at least 1 ms');
  }
}

function* jobConflicts({ workload }: Scenario): Iterable<Problem> {
  for (const stage of STAGES) {
    for (const [index, job] of workload[stage].entries()) {
      const path = `workload.${stage}.${index}`;
      if (job.map.tasks !== undefined && job.map.splitSize !== undefined) {
        yield problem(`${path}.map.splitSize`, 'cannot be combined with map.tasks: keep one');
      }
      if (job.map.tasks === undefined && job.reads === 'input' && workload.input * job.portion === 0) {
        yield problem(`${path}.map`, 'needs tasks, since the job reads no blocks');
      }
      if (!job.reduce && (job.shuffle !== 0 || job.sort)) {
        yield problem(`${path}.${job.sort ? 'sort' : 'shuffle'}`, 'needs reducers: add reduce: { tasks: 1 }');
      }
    }
  }
}
