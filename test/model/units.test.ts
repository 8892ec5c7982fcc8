import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '../../model/errors.ts';
import { parseQuantity, writeQuantity } from '../../model/units.ts';

const dimensions = fc.constantFrom('size', 'rate', 'duration');

test.each([
  [
    'rate',
    12.5e6,
    [
      '100Mbps',
      '100 mbps',
      '100 Mbit/s',
      '1e8 bps',
      '100 Mb/s',
      '12.5 MB/s',
      '12,5 MBps',
      '0.1 Gbps',
      '100 megabits per second',
      '100\u00a0Mbps',
    ],
  ],
  [
    'size',
    2.8e9,
    [
      '2.8 GB',
      '2.8gb',
      '2,8 GB',
      '2800 MB',
      '2 800 MB',
      '2,800,000 kB',
      '2_800 MB',
      '2.8 gigabytes',
      '22.4 Gbit',
    ],
  ],
  ['size', 134_217_728, ['128 MiB', '128mib', '0.125 GiB', '134217728 B']],
  ['size', 1e14, ['100 TB']],
  ['size', 8_200_000, ['8.2 MB']],
  [
    'duration',
    5400,
    ['1.5h', '90 min', '1h30m', '1 hour 30 minutes', '89 minute 60 s', '1:30:00', '5.4e3 s'],
  ],
  ['duration', 0.009, ['9 ms', '0.009 s', '9000 µs']],
  ['duration', 0, ['0', '0 s']],
])('Each spelling of the %s %d reads as that', (dimension, value, spellings) => {
  expect(spellings.map((text) => [text, parseQuantity(text, dimension)])).toEqual(
    spellings.map((text) => [text, value]),
  );
});

test.each([
  ['100', 'rate', 'write 100 Mbps or 100 MB/s'],
  ['100 mb/s', 'rate', 'write 100 MB/s or 100 Mbit/s'],
  ['100 MBPS', 'rate', 'write 100 MB/s or 100 Mbit/s'],
  ['5 Gb', 'size', 'write 5 GB or 5 Gbit'],
  ['2,800 GB', 'size', 'write 2800 GB or 2.8 GB'],
  ['1:30', 'duration', 'write 1 h 30 min or 1 min 30 s'],
  ['1h 30', 'duration', '30 has no unit'],
  ['-1s 30min', 'duration', 'is not a duration'],
  ['100 MB', 'rate', 'is not a unit of rate'],
  ['128M', 'size', 'use MB, MiB, GB'],
  ['1e999 s', 'duration', 'is not a number'],
  ['1e308 TB', 'size', 'is too large'],
])('"%s" as a %s is refused with "%s"', (text, dimension, advice) => {
  expect(() => parseQuantity(text, dimension)).toThrow(advice);
});

test('A written quantity reads back as exactly the same number', () => {
  const values = fc.oneof(fc.double({ min: 0, max: 1e18, noNaN: true }), fc.nat());
  fc.assert(
    fc.property(
      values,
      dimensions,
      (value, dimension) => parseQuantity(writeQuantity(value, dimension), dimension) === value,
    ),
    { seed: 1, numRuns: 1000 },
  );
});

test('Any text is a finite quantity or an InputError', () => {
  const pieces = fc.constantFrom(
    ...'0 1 800 . , e - + _ : / s m h M G i B b ps bit %'.split(' '),
    ' ',
    '\n',
    '9'.repeat(400),
  );
  fc.assert(
    fc.property(fc.array(pieces, { maxLength: 7 }), dimensions, (parts, dimension) => {
      try {
        return Number.isFinite(parseQuantity(parts.join(''), dimension));
      } catch (error) {
        return error instanceof InputError && error.message.length < 400;
      }
    }),
    { seed: 1, numRuns: 5000 },
  );
});
