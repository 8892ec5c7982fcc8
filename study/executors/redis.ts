import { setTimeout } from 'node:timers/promises';
import type { Redis } from 'ioredis';
import { InputError, RunError } from '../../model/errors.ts';
import { VERSION } from '../../model/package.ts';

/** Each version has its own queue, so that a worker can never run another version's task. */
export const QUEUE_NAME = `burstsim-${VERSION}`;

const CONNECT_MS = 5000;
const RECONNECT_MS = 500;

export interface Connection {
  redis: Redis;
  /** Host and port: all of the URL that may be shown. */
  address: string;
  /** An error's text, without the password, which Redis can quote back. */
  describe(error: unknown): string;
}

/** Fails at once if Redis does not answer. A connection that was once made is retried without end. */
export async function connect(url: string): Promise<Connection> {
  const { host: address, password, searchParams } = parseUrl(url);
  const fromEnvironment = process.env.BURSTSIM_QUEUE_PASSWORD;
  const secrets = [decodeURIComponent(password), searchParams.get('password'), fromEnvironment];
  const describe = (error: unknown): string => {
    const { message, code } = error as NodeJS.ErrnoException;
    return secrets.reduce<string>(
      (text, it) => (it ? text.replaceAll(it, '***') : text),
      message || `${code}`,
    );
  };
  const { Redis } = await import('ioredis');
  let connected = false;
  let lastError: unknown;
  const redis = new Redis(url, {
    password: fromEnvironment,
    lazyConnect: true,
    disconnectTimeout: 0,
    maxRetriesPerRequest: null,
    retryStrategy: () => (connected ? RECONNECT_MS : null),
  });
  redis.on('error', (error) => (lastError = error));
  const silence = setTimeout(CONNECT_MS, undefined, { ref: false }).then(() => {
    throw new Error(`no answer in ${CONNECT_MS / 1000} s`);
  });
  try {
    await Promise.race([redis.connect().then(() => redis.ping()), silence]);
    if (lastError) throw lastError;
  } catch (error) {
    redis.disconnect();
    throw new RunError(`Cannot use Redis at ${address}: ${describe(lastError ?? error)}`);
  }
  connected = true;
  return { redis, address, describe };
}

/** The text is never quoted, since a password that was not escaped could be anywhere in it. */
function parseUrl(text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  const sound =
    url &&
    /^rediss?:$/.test(url.protocol) &&
    url.host !== '' &&
    /^(\/\d*)?$/.test(url.pathname) &&
    !/[@#]/.test(url.search + url.hash) &&
    !/%(?![\da-f]{2})/i.test(text);
  if (sound) return url;
  throw new InputError(
    'queue: write redis://[[user]:password@]host[:port][/db], with any of / ? # % in the password %-encoded',
  );
}

/** Workers tell their version and their threads in the name of their connection. */
export function workerName(threads: number): string {
  return `burstsim/${VERSION}/${threads}`;
}

/** Undefined where the server keeps its list of clients to itself, as some hosted ones do. */
export async function listWorkers(redis: Redis): Promise<{ version: string; threads: number }[] | undefined> {
  const clients = await redis.client('LIST').then(String, () => undefined);
  if (clients === undefined) return undefined;
  return [...clients.matchAll(/:w:burstsim\/(\S+)\/(\d+) .* db=(\d+) /g)]
    .filter(([, , , db]) => Number(db) === Number(redis.options.db))
    .map(([, version, threads]) => ({ version, threads: Number(threads) }));
}
