import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readHistories } from '../../io/history/read.ts';
import { summariseJob } from '../../model/history/summary.ts';

async function readFixture(name) {
  for await (const job of readHistories([join(import.meta.dirname, 'fixtures', name)])) return job;
}

test("a binary history of Hadoop 3.5 gives the counters that Hadoop's client printed", async () => {
  const job = await readFixture('hybrid-binary.jhist.gz');
  expect(summariseJob(job)).toMatchObject({
    status: 'SUCCEEDED',
    successfulMaps: 16,
    successfulReduces: 2,
    mapMeanSec: 12.593,
    mapHdfsBytesRead: 536_933_776,
    reduceShuffleBytes: 16_780_736,
    reduceHdfsBytesWritten: 16 * 2 ** 20,
  });
  expect(new Set(job.maps.map((map) => map.rack))).toEqual(new Set(['/on-premise', '/off-premise']));
});

test('a JSON history of Hadoop 3.5 gives the times that stand in its text', async () => {
  expect(await readFixture('empty-json.jhist.gz')).toMatchObject({
    submitMs: 1_798_912_877_040,
    launchMs: 1_798_912_880_597,
    finishMs: 1_798_912_889_738,
    maps: [{ finishMs: 1_798_912_884_812 }],
    reduces: [{ finishMs: 1_798_912_889_664, hdfsBytesWritten: 0 }],
  });
});
