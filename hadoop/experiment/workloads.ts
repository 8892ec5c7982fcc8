import type { Hadoop } from '../cluster/hadoop.ts';
import { CALIBRATION_JAR, examplesJar } from '../cluster/java.ts';
import type { Properties } from '../cluster/settings.ts';

export const BLOCK_BYTES = 32 * 2 ** 20;
const INPUT_BLOCKS = 16;
const REDUCERS = 9;
const INPUT = '/input';

export interface Workload {
  iterations: number;
  /** Puts the input in HDFS, while the cluster is still on-premise only. */
  load(hadoop: Hadoop): Promise<void>;
  run(hadoop: Hadoop, iterations: number): Promise<void>;
}

function flags(properties: Properties): string[] {
  return Object.entries(properties).map(([key, value]) => `-D${key}=${value}`);
}

function loadBlocks(blocks: number): Workload['load'] {
  return (hadoop) => hadoop.loadText(INPUT, blocks * BLOCK_BYTES);
}

interface Shape {
  mapWait: string;
  shuffle: string;
  reducers: number;
  reduceWait: string;
  output: string;
}

function optionsOf(shape: Shape): Properties {
  return {
    'burstsim.map.wait': shape.mapWait,
    'burstsim.shuffle': shape.shuffle,
    'mapreduce.job.reduces': shape.reducers,
    'burstsim.reduce.wait': shape.reduceWait,
    'burstsim.output': shape.output,
  };
}

function synthetic(name: string, shape: Shape, blocks = INPUT_BLOCKS): Workload {
  return {
    iterations: 3,
    load: loadBlocks(blocks),
    run(hadoop, iterations) {
      const options = { ...optionsOf(shape), 'mapreduce.job.name': name, 'burstsim.iterations': iterations };
      return hadoop.runJar(CALIBRATION_JAR, [...flags(options), INPUT, '/output']);
    },
  };
}

const BALANCED = { mapWait: '8s', shuffle: '16m', reducers: REDUCERS, reduceWait: '8s', output: '16m' };

/** Hadoop's own example, on 200 MB in six files of one block each. */
const terasort: Workload = {
  iterations: 1,
  load: (hadoop) => hadoop.runJar(examplesJar(), ['teragen', '-Dmapreduce.job.maps=6', '2000000', INPUT]),
  run: (hadoop) => hadoop.runJar(examplesJar(), ['terasort', '-Dmapreduce.job.reduces=4', INPUT, '/output']),
};

export const WORKLOADS = {
  'map-heavy': synthetic('map-heavy', { ...BALANCED, mapWait: '12s', reducers: 2, reduceWait: '2s' }),
  'shuffle-heavy': synthetic('shuffle-heavy', { ...BALANCED, shuffle: '320m' }),
  'output-heavy': synthetic('output-heavy', { ...BALANCED, output: '256m' }),
  terasort,
};

export type WorkloadName = keyof typeof WORKLOADS;

/** One empty task at a time, which leaves only Hadoop's own overheads to be seen. */
export const emptyJob = synthetic(
  'empty',
  { mapWait: '0s', shuffle: '0', reducers: 1, reduceWait: '0s', output: '0' },
  1,
);

/** Reads of the start of a block, from across the link. */
export const boundaryReads: Workload = {
  iterations: 10,
  load: loadBlocks(1),
  async run(hadoop, reads) {
    for (let read = 0; read < reads; read++) await hadoop.peekFromOffPremise(INPUT);
  },
};

/** The paper's calibration: the same job at several sizes of shuffle and output. */
export const calibrationSeries: Workload = {
  iterations: 1,
  load: loadBlocks(5),
  async run(hadoop) {
    for (const size of ['8m', '64m', '128m']) {
      const shape = { mapWait: '4s', shuffle: size, reducers: REDUCERS, reduceWait: '0s', output: size };
      await hadoop.runJar(CALIBRATION_JAR, [...flags(optionsOf(shape)), INPUT, `/output-${size}`]);
    }
  },
};
