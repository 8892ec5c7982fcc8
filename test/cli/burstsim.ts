import { spawnSync, type SpawnSyncOptions } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { expect } from 'vitest';

/** The built CLI, which test/setup.ts refreshes before any test runs. */
export const BIN = fileURLToPath(new URL('../../dist/burstsim.cjs', import.meta.url));

export function burstsim(args: string[], options: SpawnSyncOptions = {}) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [BIN, ...args], {
    maxBuffer: 2 ** 28,
    ...options,
    encoding: 'utf8',
  });
  return { status, stdout, stderr };
}

/** The --json result of a command that must succeed. */
export function burstsimJson(args: string[], options: SpawnSyncOptions = {}) {
  const { status, stdout, stderr } = burstsim([...args, '--json'], options);
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}
