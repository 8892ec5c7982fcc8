import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { dirname, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { Queue } from 'bullmq';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { VERSION } from '../../../model/package.ts';
import { queueExecutor } from '../../../study/executors/queue.ts';
import { connect, listWorkers, QUEUE_NAME, workerName } from '../../../study/executors/redis.ts';
import { plan } from '../../../study/plan/plan.ts';
import { sweep } from '../../../study/sweep/sweep.ts';
import { BIN, burstsim } from '../../cli/burstsim.ts';
import { scratch } from '../../scratch.ts';
import { smallJob } from '../small-job.ts';

const REDIS = process.env.BURSTSIM_REDIS;
const PASSWORD = 'hunter2';
const project = () => scratch({ 'job.json': JSON.stringify(smallJob().document) });

async function listen(onConnection?) {
  const server = createServer(onConnection).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return { server, address: `127.0.0.1:${server.address().port}` };
}

test.each([['sweep', 'job.json'], ['worker']])(
  '%s names an unreachable Redis, without its password',
  async (...command) => {
    const { server, address } = await listen();
    await once(server.close(), 'close');
    const { status, stderr } = burstsim([...command, '--queue', `redis://:${PASSWORD}@${address}`], {
      cwd: project(),
    });
    expect(stderr).toBe(`Cannot use Redis at ${address}: connect ECONNREFUSED ${address}\n`);
    expect(status).toBe(1);
  },
);

test('a password that the server quotes back is not printed', async () => {
  const { server, address } = await listen((socket) =>
    socket
      .on('error', () => {})
      .on('data', (commands) =>
        socket.write(`-ERR no use for '${PASSWORD}'\r\n`.repeat(String(commands).match(/^\*/gm).length)),
      ),
  );
  onTestFinished(() => void server.close());
  await expect(connect(`redis://:${PASSWORD}@${address}`)).rejects.toThrow("no use for '***'");
});

test('a mistyped URL or option is refused without repeating the password', async () => {
  const { server, address } = await listen();
  await once(server.close(), 'close');
  for (const url of [
    `redis://:${PASSWORD}/x@${address}`,
    `redis://${address}#${PASSWORD}@x`,
    `${PASSWORD}@${address}`,
  ]) {
    await expect(connect(url)).rejects.toThrow(/^queue: write redis:\/\/\[\[user\]/);
  }
  const { status, stderr } = burstsim(['sweep', 'starter', `redis://:${PASSWORD}@${address}`]);
  expect(status).toBe(2);
  expect(stderr).not.toContain(PASSWORD);
});

describe.skipIf(!REDIS)('through Redis', () => {
  async function startWorker({ bin = BIN, threads = 1 } = {}) {
    const child = spawn(process.execPath, [bin, 'worker', '--queue', REDIS, '--workers', `${threads}`]);
    const exit = once(child, 'exit');
    onTestFinished(async () => {
      child.kill('SIGKILL');
      await exit;
    });
    expect(String(await once(child.stderr, 'data'))).toContain('is taking work');
    return { child, exit };
  }

  async function open(connecting) {
    const opened = await connecting;
    onTestFinished(() => (opened.redis ? opened.redis.disconnect() : opened.close()));
    return opened;
  }

  test('two workers, one killed midway, give the result of one thread', async () => {
    const options = {
      vary: { 'link.bandwidth': '10Mbps,1Gbps', 'offPremise.vms': '1,4' },
      precision: '0.7%',
    };
    const [{ child: victim }] = await Promise.all([startWorker({ threads: 2 }), startWorker()]);
    const queue = new Queue(QUEUE_NAME, { connection: (await open(connect(REDIS))).redis });
    let done = 0;
    const executor = await open(queueExecutor(REDIS));
    const sweeping = sweep(smallJob(), { ...options, executor, onProgress: (runs) => (done = runs) });
    // The victim is frozen while its tasks are looked up, so that it is sure to die with one in hand.
    async function killWithTask() {
      if (done < 50) return false;
      victim.kill('SIGSTOP');
      await setTimeout(100);
      const hasTask = (await queue.getActive()).some((job) => job?.processedBy === workerName(2));
      victim.kill(hasTask ? 'SIGKILL' : 'SIGCONT');
      return hasTask;
    }
    await vi.waitUntil(killWithTask, { timeout: 60_000, interval: 5 });
    const result = await sweeping;
    expect(JSON.stringify(result)).toBe(JSON.stringify(await sweep(smallJob(), { ...options, workers: 1 })));
  });

  test('a plan waits for a worker, says so, and gets the same answer', async () => {
    const notices = [];
    const executor = await open(queueExecutor(REDIS, (text) => notices.push(text)));
    const planning = plan(smallJob(), { deadline: 80, executor });
    expect(notices).toEqual([expect.stringContaining('Waiting for workers')]);
    const { child, exit } = await startWorker();
    expect(await planning).toEqual(await plan(smallJob(), { deadline: 80, workers: 1 }));
    child.kill('SIGTERM');
    expect(await exit).toEqual([0, null]);
  });

  test('the command stores nothing of the URL', async () => {
    await startWorker();
    const [cwd, args] = [project(), ['sweep', 'job.json', '--runs', '5', '--json']];
    expect(burstsim([...args, '--queue', REDIS, '--out', 'out'], { cwd })).toEqual(burstsim(args, { cwd }));
    for (const name of readdirSync(join(cwd, 'out'))) {
      expect(readFileSync(join(cwd, 'out', name), 'utf8')).not.toContain(new URL(REDIS).host);
    }
  });

  test('a worker of another version is refused', async () => {
    const other = scratch();
    const isCode = (file) => !file.endsWith('.cache');
    cpSync(dirname(BIN), join(other, 'dist'), { recursive: true, filter: isCode });
    symlinkSync(join(BIN, '../../node_modules'), join(other, 'node_modules'));
    const program = join(other, 'dist/program.cjs');
    writeFileSync(program, readFileSync(program, 'utf8').replaceAll(`"${VERSION}"`, '"0.0.0"'));
    await startWorker({ bin: join(other, 'dist/burstsim.cjs') });
    const { redis } = await open(connect(REDIS));
    await vi.waitFor(async () =>
      expect(await listWorkers(redis)).toEqual([{ version: '0.0.0', threads: 1 }]),
    );
    const { status, stderr } = burstsim(['sweep', 'job.json', '--queue', REDIS], { cwd: project() });
    expect(stderr).toBe(`Workers of version 0.0.0 are refused: this is burstsim ${VERSION}.\n`);
    expect(status).toBe(1);
  });
});
