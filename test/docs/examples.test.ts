import { spawnSync } from 'node:child_process';
import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { delimiter, dirname, join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { BIN } from '../cli/burstsim.ts';
import { scratch } from '../scratch.ts';

const pages = [
  'README.md',
  ...readdirSync('docs')
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];
const FENCED = /^```(\w*)(?: title="(.+)")?\n([^]*?)^```$/gm;

function blocksOf(page: string) {
  return [...readFileSync(page, 'utf8').matchAll(FENCED)].map(([, language, title, body]) => ({
    language,
    title,
    body,
  }));
}

/** A folder like a user's, with the package installed and a copy of what the manual refers to. */
function userFolder() {
  const folder = scratch();
  for (const name of ['scenarios', 'docs']) cpSync(name, join(folder, name), { recursive: true });
  const bin = join(folder, 'node_modules/.bin');
  mkdirSync(bin, { recursive: true });
  symlinkSync(resolve('.'), join(folder, 'node_modules/burstsim'));
  symlinkSync(BIN, join(bin, 'burstsim'));
  return {
    cwd: folder,
    env: { ...process.env, PATH: [bin, dirname(process.execPath), process.env.PATH].join(delimiter) },
  };
}

const withExamples = pages.filter((page) => blocksOf(page).some(({ language }) => language === 'console'));

test.each(withExamples)('Each command shown in %s succeeds', (page) => {
  const user = userFolder();
  for (const { language, title, body } of blocksOf(page)) {
    if (title) writeFileSync(join(user.cwd, title), body);
    if (language !== 'console') continue;
    for (const [, command] of body.matchAll(/^\$ ((?:.*\\\n)*.*)/gm)) {
      const { status, stderr } = spawnSync('bash', ['-o', 'pipefail', '-c', command], {
        ...user,
        encoding: 'utf8',
        maxBuffer: 2 ** 28,
      });
      expect(status, `${command}\n${stderr}`).toBe(0);
    }
  }
});

test.each(pages)('Each link in %s leads to a file, and to a heading in it', (page) => {
  const prose = readFileSync(page, 'utf8').replace(FENCED, '');
  for (const [, path, anchor] of prose.matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)) {
    const target = path ? join(dirname(page), path) : page;
    expect(existsSync(target), target).toBe(true);
    if (!anchor) continue;
    const headings = [...readFileSync(target, 'utf8').matchAll(/^#+ (.+)/gm)];
    expect(
      headings.map(([, text]) =>
        text
          .toLowerCase()
          .replace(/[^\w -]/g, '')
          .replaceAll(' ', '-'),
      ),
    ).toContain(anchor);
  }
});
