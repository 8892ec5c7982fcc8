import { join } from 'node:path';
import { cross, sort } from 'd3-array';
import { scenarioYaml } from '../../io/scenario/write.ts';
import { InputError } from '../../model/errors.ts';
import { withOverrides, type Overrides } from '../../model/scenario/overrides.ts';
import { calibrate } from '../../study/calibrate/calibrate.ts';
import { profile } from '../../study/profile/profile.ts';
import { isMeasured, measuredRuns, readObservation } from './measure.ts';
import { boundaryOverhead, jobOverheads } from './overheads.ts';
import { calibrationName, LINK_MBPS, OFF_PREMISE_VMS, profileName } from './plan.ts';
import { openRun, readLog, takeReading, trialOf, type Reading } from './reading.ts';
import { loadRows, RECORDS, save, saveRows, scenarioFile } from './records.ts';
import { loadCalibrations, NIC_BYTES_PER_SECOND, scenarioOf } from './scenario.ts';
import { TRIALS } from './trials.ts';
import { WORKLOADS, type WorkloadName } from './workloads.ts';

/** The cluster's settings that a history does not show, in the scenario's terms. */
const KNOWN: Overrides = {
  'scheduler.locality': 'enforced',
  'scheduler.master': 'on-premise',
  'runtime.startLaunched': false,
};

/** TeraSort sets one replica for its own output, and its history cannot tell that the input has three. */
const KNOWN_OF_TERASORT: Overrides = { 'hdfs.replication': 3, 'workload.jobs.0.outputReplication': 1 };

/** Adds every finished run in `folder` to the records, and what the preset's trials found. */
export async function collectReadings(folder: string): Promise<void> {
  refuseEmpty(folder);
  // The CSV parser makes a Date of the start.
  const readings = new Map(
    loadRows<Reading>(RECORDS.runs).map((row) => [
      row.run,
      { ...row, started: new Date(row.started).toISOString() },
    ]),
  );
  for (const run of measuredRuns(folder)) {
    const trial = TRIALS.get(trialOf(run));
    if (trial && !trial.jobless) readings.set(run, await takeReading(join(folder, run)));
  }
  saveRows(
    RECORDS.runs,
    sort(readings.values(), ({ started }) => started),
  );
  const [empty, reads] = [join(folder, 'overheads'), join(folder, 'boundary-reads')];
  if (!isMeasured(empty) || !isMeasured(reads)) return;
  const { jobs } = await openRun(empty);
  const log = readLog(empty, 'resourcemanager');
  saveRows(RECORDS.overheads, [...jobOverheads(jobs, log), boundaryOverhead(readObservation(reads))]);
}

/** Turns each workload's one on-premise run into its scenario. */
export async function collectProfiles(folder: string): Promise<void> {
  refuseEmpty(folder);
  for (const [name, workload] of Object.entries(WORKLOADS)) {
    const run = join(folder, profileName(name as WorkloadName));
    if (!isMeasured(run)) continue;
    const { scenario } = profile((await openRun(run)).jobs, { nic: NIC_BYTES_PER_SECOND });
    const document = withOverrides(scenario!, {
      ...KNOWN,
      ...(name === 'terasort' && KNOWN_OF_TERASORT),
      'workload.iterations': workload.iterations,
    });
    const heading = 'Fitted by `burstsim profile` to one on-premise run of the test cluster.';
    save(scenarioFile(name as WorkloadName), scenarioYaml(document, { heading }));
  }
}

/** The closed form's shuffle and write functions, from the calibration job on each real cluster. */
export async function collectCalibrations(folder: string): Promise<void> {
  const calibrations = loadCalibrations();
  for (const [offPremiseVms, linkMbps] of cross(OFF_PREMISE_VMS, LINK_MBPS)) {
    const name = calibrationName(offPremiseVms, linkMbps);
    if (!isMeasured(join(folder, name))) continue;
    const { jobs } = await openRun(join(folder, name));
    const scenario = scenarioOf({ workload: 'shuffle-heavy', offPremiseVms, linkMbps });
    const { shuffle, write } = calibrate(scenario, jobs).parameters;
    calibrations[name] = { shuffle, write };
  }
  save(RECORDS.calibration, `${JSON.stringify(calibrations, null, 2)}\n`);
}

function refuseEmpty(folder: string): void {
  if (measuredRuns(folder).length === 0) throw new InputError(`${folder}: holds no finished run`);
}
