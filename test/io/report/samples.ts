import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { burstsim } from '../../cli/burstsim.ts';

export const HOSTILE = '</script><img src=x onerror=alert(1)>';

/** Small, priced, and with every name hostile. */
const SCENARIO = {
  name: HOSTILE,
  onPremise: { vms: 2, slots: 2 },
  offPremise: { vms: 4, slots: 2 },
  link: { bandwidth: '100 Mbps' },
  hdfs: { blockSize: '10 MB', replication: 2 },
  runtime: { preset: 'ideal' },
  workload: {
    input: '240 MB',
    iterations: 2,
    jobs: [
      {
        name: HOSTILE,
        map: { time: { mean: '20 s', sd: '3 s' } },
        shuffle: '50%',
        reduce: { tasks: 2, time: '5 s' },
        output: '10 MB',
      },
    ],
  },
  prices: { currency: 'USD', vmPerHour: 1 },
};

export const FILES = {
  'my.json': JSON.stringify(SCENARIO),
  'jobs.tsv': [0, 1, 2, 3].map((i) => `job${i}\t${5 * i}\t5\t${(i + 1) * 4e7}\t1000000\t1000000\n`).join(''),
};

const STUDY = ['--workers', '1', '--vary', 'link.bandwidth=2Mbps,20Mbps,1Gbps,10Gbps'];

/** A command for each kind of page. */
export const COMMANDS = {
  run: ['run', 'my.json'],
  sweep: [
    'sweep',
    'my.json',
    ...STUDY,
    '--vary',
    'offPremise.vms=[2, 4]',
    '--runs',
    '3',
    '--deadline',
    '3min',
  ],
  plan: ['plan', 'my.json', ...STUDY, '--vary', 'offPremise.vms=2,4', '--runs', '5', '--deadline', '4min'],
  validate: ['validate', 'my.json', '--runs', '4'],
  replay: ['replay', 'my.json', 'jobs.tsv'],
};

/** Runs a command that must end with `status`, and reads the page that it wrote. */
export function reportOf(cwd, args, { file = 'page.html', status = 0 } = {}) {
  const outcome = burstsim([...args, '--report', file], { cwd });
  expect(outcome.status, outcome.stderr).toBe(status);
  const html = readFileSync(join(cwd, file), 'utf8');
  const textOf = (pattern) =>
    pattern.exec(html)[1].replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code));
  return {
    ...outcome,
    html,
    path: join(cwd, file),
    headline: textOf(/class="headline">(.*)/).replace(/<.*?>/g, ''),
    command: textOf(/id="command">([^<]*)/),
    scenario: textOf(/id="scenario">([^<]*)/),
    charts: [...html.matchAll(/<script type="application\/json">([^<]*)/g)].map(([, json]) =>
      JSON.parse(json),
    ),
  };
}
