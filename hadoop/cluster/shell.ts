import { execFileSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';

/** Runs a short command, with no shell between, and returns what it printed. */
export function run([program, ...args]: readonly string[]): string {
  return execFileSync(program, args, { encoding: 'utf8', stdio: ['ignore', 'pipe', 'pipe'] });
}

const PATIENCE_SECONDS = 120;

export async function until(what: string, holds: () => boolean): Promise<void> {
  const deadline = Date.now() + PATIENCE_SECONDS * 1000;
  while (!holds()) {
    if (Date.now() > deadline) throw new Error(`Waited ${PATIENCE_SECONDS} s for ${what}.`);
    await sleep(100);
  }
}
