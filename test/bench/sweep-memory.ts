// Peak memory of a million tiny runs through the built CLI: npm run build && npx tsx test/bench/sweep-memory.ts
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const LIMIT_MB = 300;
const BIN = fileURLToPath(new URL('../../dist/burstsim.cjs', import.meta.url));
const TINY = {
  onPremise: { vms: 1 },
  runtime: { preset: 'ideal' },
  workload: { input: '0 B', jobs: [{ map: { tasks: 2, time: { mean: '10 s', sd: '3 s' } } }] },
  prices: { vmPerHour: 1 },
};
const REPORT_USAGE = `if (require('node:worker_threads').isMainThread)
  process.on('exit', () => console.error(JSON.stringify(process.resourceUsage())));`;

const cwd = mkdtempSync(join(tmpdir(), 'burstsim-bench-'));
writeFileSync(join(cwd, 'tiny.json'), JSON.stringify(TINY));
writeFileSync(join(cwd, 'usage.cjs'), REPORT_USAGE);

function measure(options: string) {
  const args = ['-r', './usage.cjs', BIN, 'sweep', 'tiny.json', '--workers', '2', ...options.split(' ')];
  const { status, stderr } = spawnSync(process.execPath, args, { cwd, encoding: 'utf8' });
  if (status !== 0) throw new Error(stderr);
  const { maxRSS, userCPUTime, systemCPUTime } = JSON.parse(stderr);
  const peakMB = Math.round((maxRSS * 1024) / 1e6);
  if (peakMB >= LIMIT_MB) process.exitCode = 1;
  return { peakMB, cpuSeconds: Math.round((userCPUTime + systemCPUTime) / 1e6) };
}

try {
  const onePoint = measure('--runs 1000000 --out one');
  rmSync(join(cwd, 'one/result.json'));
  console.table({
    'One point of 1,000,000 runs': onePoint,
    'The same, resumed after its last run': measure('--runs 1000000 --out one'),
    '1,000 points of 1,000 runs': measure('--vary seed=1..1000 --runs 1000 --out many'),
  });
} finally {
  rmSync(cwd, { recursive: true });
}
