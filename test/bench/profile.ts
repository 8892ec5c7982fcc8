/**
 * Times `burstsim profile` on made-up histories against a program that only parses their records, and writes
 * results/profile-speed.md. Run `npm run build` first.
 */
import { spawnSync } from 'node:child_process';
import { createWriteStream, mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { fileURLToPath } from 'node:url';
import { least, range } from 'd3-array';
import { format, resolveConfig } from 'prettier';
import { formatBytes, formatCount } from '../../model/format.ts';
import { randomStream } from '../../model/random.ts';
import { jhistBinary, jhistJson, rumen } from '../io/history/write-history.ts';

const HOSTS = 100;
const SLOTS = 8;
const REDUCERS = 100;
const REPEATS = Number(process.env.REPEATS ?? 3);
const OUTPUT = 'results/profile-speed.md';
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

const REPORT_USAGE = `data:text/javascript,process.on('exit',()=>console.error(JSON.stringify(process.resourceUsage())))`;

/** The quickest of some runs. */
function measure(...args) {
  const runs = range(REPEATS).map(() => {
    const started = performance.now();
    const { status, stderr } = spawnSync(process.execPath, ['--import', REPORT_USAGE, ...args], {
      encoding: 'utf8',
    });
    if (status !== 0) throw new Error(stderr);
    const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(stderr.trim().split('\n').at(-1));
    return {
      wall: (performance.now() - started) / 1000,
      cpu: (userCPUTime + systemCPUTime) / 1e6,
      bytes: maxRSS * 1024,
    };
  });
  return least(runs, (run) => run.wall);
}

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
      const times = ({ wall, cpu }) => `${wall.toFixed(2)} s (${cpu.toFixed(2)} s)`;
      const speed = `${(parsing.wall / profiling.wall).toFixed(2)} (${(parsing.cpu / profiling.cpu).toFixed(2)})`;
      const size = formatBytes(statSync(file).size);
      const cells = [
        name,
        formatCount(tasks),
        size,
        times(parsing),
        times(profiling),
        speed,
        formatBytes(profiling.bytes),
      ];
      rows.push(`| ${cells.join(' | ')} |`);
      console.log(rows.at(-1));
    }
  }
} finally {
  rmSync(folder, { recursive: true });
}

const page = `# Speed and memory of profile

One made-up job on ${HOSTS} hosts, with ${REDUCERS} reducers and 28 counters to an attempt. "Profile" is the whole command: start-up, reading, inference, its simulations and the saved scenario. "Parse only" decodes every record with avsc or \`JSON.parse\` and does nothing with it; a Rumen job is a single record. Each time is the least of ${REPEATS} runs, with CPU time in brackets.

| Format | Tasks | File | Parse only | Profile | Speed, as a share of parsing's | Profile's peak memory |
| --- | --- | --- | --- | --- | --- | --- |
${rows.join('\n')}

Measured on ${cpus().length} cores (${cpus()[0].model.trim()}) with Node ${process.versions.node}. Regenerate with \`npm run build && npx tsx test/bench/profile.ts\`.
`;
writeFileSync(OUTPUT, await format(page, { ...(await resolveConfig(OUTPUT)), filepath: OUTPUT }));
