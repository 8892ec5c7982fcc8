/**
 * Times `burstsim profile` on made-up histories against a program that only parses their records, and writes
 * results/profile-speed.md.
 */
import { createWriteStream, mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { fileURLToPath } from 'node:url';
import { range } from 'd3-array';
import { formatBytes, formatCount } from '../../model/format.ts';
import { randomStream } from '../../model/random.ts';
import { jhistBinary, jhistJson, rumen } from '../io/history/write-history.ts';
import { table } from './markdown.ts';
import { hardware, measureRepeatedly } from './measure.ts';

const HOSTS = 100;
const SLOTS = 8;
const REDUCERS = 100;
const REPEATS = Number(process.env.REPEATS ?? 3);
const OUTPUT = 'results/profile-speed.md';
const machine = hardware();
const here = (path) => fileURLToPath(new URL(path, import.meta.url));

/** Waves of maps of about 30 s, then one wave of reducers. */
function madeUpJob(tasks) {
  const random = randomStream(1, 'history');
  const freeAt = range(HOSTS * SLOTS).map(() => 6);
  const maps = range(tasks - REDUCERS).map((task) => {
    const slot = task % freeAt.length;
    const start = freeAt[slot] + 1;
    freeAt[slot] = start + 25 + 10 * random();
    return { task, host: `host${slot % HOSTS}`, start, finish: freeAt[slot], read: 2 ** 27, shuffle: 1e6 };
  });
  const start = Math.max(...freeAt) + 1;
  const shuffle = (maps.length * 1e6) / REDUCERS;
  const shuffled = start + 3 + shuffle / 5e7;
  const reduces = range(REDUCERS).map((task) => {
    const finish = shuffled + 2 + (shuffle / 2e7) * (0.9 + 0.2 * random());
    return {
      task,
      host: `host${task % HOSTS}`,
      start,
      shuffled,
      sorted: shuffled + 1,
      finish,
      shuffle,
      written: 1e8,
    };
  });
  const finish = Math.max(...reduces.map((reduce) => reduce.finish)) + 1;
  return { id: 'job_1700000000000_0001', name: 'benchmark', submit: 0, launch: 5, finish, maps, reduces };
}

const measure = (...args) => measureRepeatedly([process.execPath, ...args], REPEATS);

const folder = mkdtempSync(join(tmpdir(), 'burstsim-profile-'));
const rows = [];
try {
  for (const [name, write] of Object.entries({
    'Avro-binary': jhistBinary,
    'Avro-JSON': jhistJson,
    Rumen: rumen,
  })) {
    for (const tasks of [10_000, 100_000]) {
      const file = join(folder, 'history');
      await pipeline(write(madeUpJob(tasks)), createWriteStream(file));
      const parsing = measure(here('parse-history.mjs'), name, file);
      const profiling = measure(
        here('../../dist/burstsim.cjs'),
        'profile',
        file,
        '--out',
        join(folder, 'out.yaml'),
      );
      const times = ({ seconds, cpuSeconds }) => `${seconds.toFixed(2)} s (${cpuSeconds.toFixed(2)} s)`;
      const share = (time) => (parsing[time] / profiling[time]).toFixed(2);
      const speed = `${share('seconds')} (${share('cpuSeconds')})`;
      const [size, peak] = [statSync(file).size, profiling.peakBytes].map(formatBytes);
      rows.push([name, formatCount(tasks), size, times(parsing), times(profiling), speed, peak]);
      console.log(rows.at(-1).join('  '));
    }
  }
} finally {
  rmSync(folder, { recursive: true });
}

const page = `# Speed and memory of profile

One made-up job on ${HOSTS} hosts, with ${REDUCERS} reducers and 28 counters to an attempt. "Profile" is the whole command: start-up, reading, inference, its simulations and the saved scenario. "Parse only" decodes every record with avsc or \`JSON.parse\` and does nothing with it; a Rumen job is a single record. Each time is the median of ${REPEATS} runs, with CPU time in brackets.

${table(['Format', 'Tasks', 'File', 'Parse only', 'Profile', "Speed, as a share of parsing's", 'Peak memory'], rows)}

${machine} Regenerate with \`npm run results:profile-speed\`.
`;
writeFileSync(OUTPUT, page);
