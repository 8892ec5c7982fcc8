import { readdirSync, realpathSync, rmSync, statSync, utimes, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { InputError } from '../model/errors.ts';

const LOCK_NAME = /^lock\.(\d+)\.(.*)$/;

const RENEW_MS = 10_000;
/** Whether a process on another machine lives can only be told from its renewals. */
const ABANDONED_MS = 60_000;

const heldHere = new Set<string>();

/**
 * Keeps other processes out of a folder until the returned function is called or this process dies. Each
 * claimant writes its own file before it looks for others, so two can never both win. A lock that times out
 * would not do: it would keep a killed sweep from being resumed at once.
 */
export function lockFolder(folder: string): () => void {
  const host = encodeURIComponent(hostname());
  const ownName = `lock.${process.pid}.${host}`;
  const own = join(realpathSync(folder), ownName);
  if (heldHere.has(own)) throw new InputError(`${folder}: is in use by another sweep of this process`);
  writeFileSync(own, '');
  for (const name of readdirSync(folder)) {
    const [, pid, itsHost] = LOCK_NAME.exec(name) ?? [];
    if (pid === undefined || name === ownName) continue;
    const file = join(folder, name);
    if (itsHost === host ? isRunning(Number(pid)) : wasRenewed(file)) {
      rmSync(own);
      throw new InputError(
        `${folder}: is in use by process ${pid} on ${itsHost}. If it is not, delete ${file}`,
      );
    }
    rmSync(file, { force: true });
  }
  heldHere.add(own);
  const renewal = setInterval(() => utimes(own, new Date(), new Date(), () => {}), RENEW_MS).unref();
  return () => {
    clearInterval(renewal);
    heldHere.delete(own);
    rmSync(own, { force: true });
  };
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

function wasRenewed(file: string): boolean {
  return Date.now() - (statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0) < ABANDONED_MS;
}
