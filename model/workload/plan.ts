import { sizeOf } from '../scenario/fields.ts';
import type { Scenario } from '../scenario/schema.ts';
import { type JobSpec, type Stage, STAGES, type Workload } from '../scenario/workload.ts';
import { partsOf } from './splits.ts';

/** One run of one job, with its sizes in bytes. */
export interface PlannedJob {
  /** Position in the whole run, from 0. */
  index: number;
  /** Where the scenario defines it: `workload[stage][position]`. */
  stage: Stage;
  position: number;
  /** From 1; null for a job that runs once. */
  iteration: number | null;
  spec: JobSpec;
  /** The very first job has no predecessor, and reads the input whatever its spec says. */
  reads: 'input' | 'previous';
  inputBytes: number;
  shuffleBytes: number;
  outputBytes: number;
  /** Skew in the previous job's output can give a drawn job a few more or fewer. */
  maps: number;
}

/** The jobs of a scenario in the order that they run. */
export function* planJobs({ workload, hdfs }: Scenario): Generator<PlannedJob> {
  const input = { bytes: workload.input, files: inputFiles(workload) };
  let previous = input;
  let index = 0;
  for (const stage of STAGES) {
    for (let round = 1; round <= (stage === 'jobs' ? workload.iterations : 1); round++) {
      for (const [position, spec] of workload[stage].entries()) {
        const reads = index === 0 ? 'input' : spec.reads;
        const source = reads === 'input' ? input : previous;
        const inputBytes = source.bytes * spec.portion;
        const fileBytes = source.bytes / source.files;
        const wholeFiles = Math.floor(source.files * spec.portion);
        const rest = source.files * spec.portion - wholeFiles;
        const blocks =
          wholeFiles * partsOf(fileBytes, hdfs.blockSize) +
          (rest > 0 ? partsOf(rest * fileBytes, hdfs.blockSize) : 0);
        const maps = equalSplitCount(spec, inputBytes) ?? Math.max(1, blocks);
        const outputBytes = sizeOf(spec.output, inputBytes);
        yield {
          index: index++,
          stage,
          position,
          iteration: stage === 'jobs' ? round : null,
          spec,
          reads,
          inputBytes,
          shuffleBytes: sizeOf(spec.shuffle, inputBytes),
          outputBytes,
          maps,
        };
        previous = { bytes: outputBytes, files: spec.reduce?.tasks ?? maps };
      }
    }
  }
}

export function inputFiles({ input, fileSize }: Workload): number {
  return partsOf(input, fileSize ?? Infinity);
}

/** How many equal splits the job asks for; undefined for one per block. */
export function equalSplitCount({ map }: JobSpec, inputBytes: number): number | undefined {
  return map.splitSize === undefined ? map.tasks : partsOf(inputBytes, map.splitSize);
}
