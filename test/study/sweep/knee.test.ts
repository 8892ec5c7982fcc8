import { expect, test } from 'vitest';
import { findKnees } from '../../../study/sweep/knee.ts';

const axes = [{ path: 'link.bandwidth', unit: 'bytesPerSecond' }];

function line(secondsByBandwidth, onPremiseSeconds, vms = 1) {
  return Object.entries(secondsByBandwidth).map(([bandwidth, mean]) => ({
    values: { 'link.bandwidth': Number(bandwidth), vms },
    labels: { 'link.bandwidth': bandwidth, vms: String(vms) },
    makespanSeconds: { mean },
    onPremise: { makespanSeconds: { mean: onPremiseSeconds } },
  }));
}

// 100 s of compute, and 1,000 bytes to move.
const CURVE = { 1: 1100, 10: 200, 100: 110, 1000: 101, 10000: 100.1 };

test('the knee and the break-even of compute + bytes / bandwidth are found exactly', () => {
  expect(findKnees(axes, line(CURVE, 350).reverse())).toMatchObject([
    {
      kneeBytesPerSecond: 1000,
      burstingWins: 'above-break-even',
      breakEvenBytesPerSecond: expect.closeTo(4, 9),
    },
  ]);
});

test('each line of a sweep gets its own verdict', () => {
  const knees = findKnees(axes, [
    ...line(CURVE, 2000, 1),
    ...line(CURVE, 50, 2),
    ...line({ 1: 9, 2: 20 }, 10, 3),
  ]);
  expect(knees.map(({ values, burstingWins }) => [values, burstingWins])).toEqual([
    [{ vms: 1 }, 'always'],
    [{ vms: 2 }, 'never'],
    [{ vms: 3 }, 'mixed'],
  ]);
});

test('a curve that is still falling has no knee, and a point whose runs all fail loses', () => {
  expect(findKnees(axes, line({ 1: null, 10: 200, 100: 110 }, 300))).toMatchObject([
    { kneeBytesPerSecond: null, breakEvenBytesPerSecond: 10 },
  ]);
});
