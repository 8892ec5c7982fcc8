import { expect, test } from 'vitest';
import {
  formatBytes,
  formatCount,
  formatDuration,
  formatList,
  formatPercent,
  formatRate,
  formatSignedPercent,
  plural,
} from '../../model/format.ts';

test('A duration that rounds up to the next unit is written in that unit', () => {
  const seconds = [0, 0.25, 0.9996, 42.34, 59.96, 725, 3599.6, 12_000, 172_790, 367_200];
  expect(seconds.map(formatDuration)).toEqual([
    '0 s',
    '250 ms',
    '1 s',
    '42.3 s',
    '1 min',
    '12 min 5 s',
    '1 h',
    '3 h 20 min',
    '2 d',
    '4 d 6 h',
  ]);
});

test('Sizes are in decimal bytes and rates in bits', () => {
  expect([0, 999, 999_600, 2.8e9, 1e14].map(formatBytes)).toEqual([
    '0 B',
    '999 B',
    '1 MB',
    '2.8 GB',
    '100 TB',
  ]);
  expect([12.5e6, 125e6].map(formatRate)).toEqual(['100 Mbps', '1 Gbps']);
});

test('A share near nothing or near all keeps a decimal', () => {
  expect([0, 0.045, 0.874, 0.996, 1].map(formatPercent)).toEqual(['0%', '4.5%', '87%', '99.6%', '100%']);
});

test('An error has its sign, unless it rounds to nothing', () => {
  expect([0.045, -0.12, 0, -1e-5].map(formatSignedPercent)).toEqual(['+4.5%', '-12%', '0%', '0%']);
});

test('Counts and lists read as English', () => {
  expect([formatCount(-1234567.4), plural(1, 'VM'), plural(1200, 'VM')]).toEqual([
    '-1,234,567',
    '1 VM',
    '1,200 VMs',
  ]);
  expect([formatList(['a']), formatList(['a', 'b', 'c'], 'or')]).toEqual(['a', 'a, b or c']);
});
