// Peak memory of a million tiny runs on two workers: npm run build && npx tsx test/bench/sweep-memory.ts
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { BIN } from '../cli/burstsim.ts';
import { measure } from './measure.ts';

const LIMIT_MB = 300;
const TINY = {
  onPremise: { vms: 1 },
  runtime: { preset: 'ideal' },
  workload: { input: '0 B', jobs: [{ map: { tasks: 2, time: { mean: '10 s', sd: '3 s' } } }] },
  prices: { vmPerHour: 1 },
};

const folder = mkdtempSync(join(tmpdir(), 'burstsim-bench-'));
const [scenario, out] = [join(folder, 'tiny.json'), join(folder, 'out')];

function sweep() {
  const options = ['--runs', '1000000', '--workers', '2', '--out', out];
  const { peakBytes, cpuSeconds } = measure([process.execPath, BIN, 'sweep', scenario, ...options]);
  const peakMB = Math.round(peakBytes / 1e6);
  if (peakMB >= LIMIT_MB) process.exitCode = 1;
  return { peakMB, cpuSeconds: Math.round(cpuSeconds) };
}

try {
  writeFileSync(scenario, JSON.stringify(TINY));
  const fresh = sweep();
  rmSync(join(out, 'result.json'));
  console.table({ '1,000,000 runs, stored': fresh, 'Resumed after the last run': sweep() });
} finally {
  rmSync(folder, { recursive: true });
}
