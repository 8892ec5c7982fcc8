import { expect, test } from 'vitest';
import { Kernel } from '../../sim/kernel.ts';
import { Pulse } from '../../sim/pulse.ts';

const still = { advanceTo() {}, nextFinish: () => Infinity };

test('events run in order of time, then of scheduling, and a cancelled one never runs', () => {
  const kernel = new Kernel(still);
  const log = [];
  kernel.at(2, () => log.push('c'));
  kernel.at(1, () => log.push('a') && kernel.after(0, () => log.push('after b')));
  kernel.at(1, () => log.push('b'));
  kernel.at(1.5, () => log.push('never')).cancel();
  kernel.at(3, () => kernel.stop());
  kernel.run(() => '');
  expect(log).toEqual(['a', 'b', 'after b', 'c']);
});

test('what the continuous model finishes comes before the events of the same instant', () => {
  const log = [];
  const kernel = new Kernel({ advanceTo: (now) => log.push(`model at ${now}`), nextFinish: () => 5 });
  kernel.at(5, () => log.push('event') && kernel.stop());
  kernel.run(() => '');
  expect(log).toEqual(['model at 5', 'event']);
});

test('running out of events is an error that says what waits, even while noise goes on', () => {
  const kernel = new Kernel(still);
  const noise = () => kernel.ambient(1, noise);
  noise();
  kernel.at(7.5, () => {});
  expect(() => kernel.run(() => '3 maps wait')).toThrow('stalled at 7.5 s: 3 maps wait');
});

test('an event in the past, or at no time at all, is refused', () => {
  expect(() => new Kernel(still).after(-1, () => {})).toThrow(RangeError);
  expect(() => new Kernel(still).after(NaN, () => {})).toThrow(RangeError);
});

test('a pulse beats on its grid, once for any number of requests, and only when asked', () => {
  const kernel = new Kernel(still);
  const beats = [];
  const pulse = new Pulse(kernel, 0.25, 1, () => beats.push(kernel.now));
  for (const time of [0, 0.5, 1.2, 1000]) kernel.at(time, () => pulse.request());
  kernel.at(2000, () => kernel.stop());
  kernel.run(() => '');
  expect(beats).toEqual([1.25, 1000.25]);
});
