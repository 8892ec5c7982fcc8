import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import {
  refuseOverwriting,
  refuseUnwritable,
  streamFileAtomic,
  writeFileAtomic,
} from '../../io/write-file.ts';
import { InputError } from '../../model/errors.ts';
import { scratch } from '../scratch.ts';

test('A write that fails half-way leaves the old file, and nothing else', () => {
  const folder = scratch({ out: 'good' });
  const failing = (write) => {
    write('x'.repeat(1e6));
    throw new Error('interrupted');
  };
  expect(() => streamFileAtomic(`${folder}/out`, failing)).toThrow('interrupted');
  expect([readdirSync(folder), readFileSync(`${folder}/out`, 'utf8')]).toEqual([['out'], 'good']);
});

test('A replaced file keeps its permissions and the link that leads to it', () => {
  const folder = scratch({ real: 'old' });
  chmodSync(`${folder}/real`, 0o600);
  symlinkSync('real', `${folder}/link`);
  writeFileAtomic(`${folder}/link`, 'new');
  expect(readFileSync(`${folder}/real`, 'utf8')).toBe('new');
  expect([lstatSync(`${folder}/link`).isSymbolicLink(), statSync(`${folder}/real`).mode & 0o777]).toEqual([
    true,
    0o600,
  ]);
});

test('A path that cannot be written is refused in advance, and a good one is left untouched', () => {
  const folder = scratch();
  for (const path of [folder, `${folder}/no/out`, ''])
    expect(() => refuseUnwritable(path)).toThrow(InputError);
  refuseUnwritable(`${folder}/out`);
  expect(readdirSync(folder)).toEqual([]);
});

test('An input is not an output, under any name', () => {
  const folder = scratch({ input: '', other: '' });
  symlinkSync('input', `${folder}/link`);
  expect(() => refuseOverwriting(`${folder}/link`, [`${folder}/input`])).toThrow('is an input');
  expect(() => refuseOverwriting(`${folder}/other`, [`${folder}/input`])).not.toThrow();
});
