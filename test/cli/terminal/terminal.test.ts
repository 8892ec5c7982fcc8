import { expect, test } from 'vitest';
import { progressBar } from '../../../cli/terminal/progress.ts';
import { abridge, table } from '../../../cli/terminal/table.ts';
import { printable, wrap } from '../../../cli/terminal/text.ts';

test('A table puts text on the left and figures on the right, and keeps each cell on its line', () => {
  expect(
    table([
      ['Job', 'Time'],
      ['two\nlines', '5 s'],
    ]),
  ).toBe('Job        Time\ntwo lines   5 s');
});

test('A long list keeps its first and last items', () => {
  expect(abridge([1, 2, 3, 4, 5], 5)).toEqual([1, 2, 3, 4, 5]);
  expect(abridge([1, 2, 3, 4, 5, 6], 5)).toEqual([1, 2, null, 5, 6]);
});

test('Text cannot steer the terminal, and JSON still means the same', () => {
  const name = '\u001b[2J\u009b\u202eé';
  expect(printable(name)).toBe(String.raw`\u001b[2J\u009b\u202e` + 'é');
  expect(JSON.parse(printable(JSON.stringify(name)))).toBe(name);
});

test('A paragraph breaks between words', () => {
  expect(wrap('one two three four', 9)).toBe('one two\nthree\nfour');
  expect(wrap('then sent 300 kB', 13)).toBe('then\nsent 300 kB');
});

function drawn(isTTY) {
  const written = [];
  let time = 0;
  const progress = progressBar('runs', { isTTY, write: (text) => written.push(text) }, () => time);
  progress.update(50, 100);
  time = 2000;
  progress.update(60, 100);
  progress.update(61, 100);
  progress.clear();
  return written;
}

test('The time left comes from the pace since the bar began, and a pipe gets no bar', () => {
  // 10 runs took 2 s, so 40 more take 8 s.
  expect(drawn(true)).toEqual([expect.stringContaining('60 of 100 runs, 8 s left'), '\r\u001b[K']);
  expect(drawn(false)).toEqual([]);
});
