import * as z from 'zod';
import { calibration } from './calibration.ts';
import { faults } from './faults.ts';
import { count } from './fields.ts';
import { hdfs, scheduler } from './hadoop.ts';
import { link } from './link.ts';
import { prices } from './prices.ts';
import { replay } from './replay.ts';
import { runtime } from './runtime.ts';
import { offPremise, onPremise } from './sites.ts';
import { sweepSettings } from './sweep.ts';
import { workload } from './workload.ts';

export const scenarioSchema = z.strictObject({
  $schema: z.string().optional(),
  version: z.literal(1).default(1).describe('Version of the scenario format.'),
  name: z.string().default('Unnamed scenario'),
  onPremise: onPremise.describe('The cluster that you own.'),
  offPremise: offPremise.prefault({ vms: 0 }).describe('The VMs that you rent.'),
  link: link.optional().describe('The weak link between the sites.'),
  hdfs: hdfs.prefault({}),
  scheduler: scheduler.prefault({}),
  runtime: runtime.prefault({}),
  workload,
  replay: replay.prefault({}).describe('How a trace that gives only bytes is cut into tasks.'),
  faults: faults.prefault({}),
  calibration: calibration
    .prefault({})
    .describe("The paper's system parameters. Those left out are measured."),
  prices: prices.optional().describe('What renting costs. No price list is built in.'),
  sweep: sweepSettings.optional().describe('What the sweep command varies.'),
  seed: count(0, Number.MAX_SAFE_INTEGER).default(1),
});

/** A scenario as it is written, with units and without defaults. */
export type ScenarioDocument = z.input<typeof scenarioSchema>;

/** A scenario with every default filled in, in bytes, bytes per second and seconds. */
export type Scenario = z.output<typeof scenarioSchema>;
