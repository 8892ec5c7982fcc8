import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, describe, expect, it } from 'vitest';
import { loadScenario } from '../../io/scenario/load.ts';
import { writeTrace } from '../../io/trace/write.ts';
import { simulate } from '../../sim/simulate.ts';
import { scratch } from '../scratch.ts';
import { burstsim, burstsimJson } from './burstsim.ts';

const SCENARIO = `
onPremise: { vms: 2 }
offPremise: { vms: 2 }
link: { bandwidth: 200 Mbps }
workload:
  input: 2 GB
  iterations: 2
  jobs: [{ map: { time: { mean: 20 s, sd: 8 s } }, shuffle: 100 MB, reduce: { tasks: 4 }, output: 10 MB }]
`;

describe('validate', () => {
  let cwd: string;
  let stored;
  const validate = (...args: string[]) => burstsim(['validate', 'a.yaml', ...args], { cwd });

  function tampered(edit: (line) => void) {
    const lines = readFileSync(join(cwd, 'run.ndjson'), 'utf8').trimEnd().split('\n');
    const records = lines.map((line) => JSON.parse(line));
    records.forEach(edit);
    writeFileSync(
      join(cwd, 'edited.ndjson'),
      records.map((record) => `${JSON.stringify(record)}\n`).join(''),
    );
    return validate('--trace', 'edited.ndjson');
  }

  beforeEach(() => {
    cwd = scratch({ 'a.yaml': SCENARIO });
    const scenario = loadScenario(join(cwd, 'a.yaml'), { seed: 5 });
    stored = writeTrace(join(cwd, 'run.ndjson'), scenario, (observer) => simulate(scenario, observer));
  });

  it('gives each run with the seed that reproduces it and its bounds', () => {
    const { runs, guaranteed, samples } = burstsimJson(['validate', 'a.yaml', '--runs', '3'], { cwd });
    expect({ runs, inside: guaranteed.withinShare }).toEqual({ runs: 3, inside: 1 });
    const again = burstsimJson(['run', 'a.yaml', '--seed', String(samples[2].seed)], { cwd });
    expect(again.makespanSeconds).toBe(samples[2].simulated.seconds);
    expect(again.bounds.hybrid.upperSeconds).toBe(samples[2].hybrid.upperSeconds);
  });

  it('judges a stored trace as it judges the same run afresh', () => {
    const fromTrace = burstsimJson(['validate', 'a.yaml', '--trace', 'run.ndjson'], { cwd });
    expect(fromTrace.samples[0].simulated.seconds).toBe(stored.makespanSeconds);
    expect(fromTrace).toEqual(burstsimJson(['validate', 'a.yaml', '--seed', '5', '--runs', '1'], { cwd }));
  });

  it('exits 1 for a trace that breaks an invariant', () => {
    const { status, stdout } = tampered((line) => line.type === 'task' && (line.vm = 0));
    expect(status).toBe(1);
    expect(stdout).toMatch(/--seed 5: slot capacity: VM 0/);
  });

  it('exits 1 for a trace that breaks the guaranteed bounds', () => {
    const { status, stdout } = tampered(
      (line) => line.type === 'result' && (line.iterations[1].mapSeconds = 1),
    );
    expect(status).toBe(1);
    expect(stdout).toMatch(/Guaranteed: broken in 1 of 1 run.\n.*below.*map time, most in iteration 2/);
  });

  it('says why no form applies under faults, and audits all the same', () => {
    const { status, stdout } = validate('--runs', '2', '--set', 'faults.taskFailures=5%');
    expect(status).toBe(0);
    expect(stdout).toMatch(
      /No closed form applies, because task attempts fail[^]*Every invariant held in 2 runs/,
    );
  });

  it.each([
    [['--trace', 'run.ndjson', '--set', 'offPremise.vms=3'], /another scenario: offPremise differs/],
    [['--trace', 'run.ndjson', '--seed', '6'], /seed 5, not 6/],
    [['--runs', '0'], /whole number from 1/],
    [['--runs', '2.5'], /whole number from 1/],
  ])('refuses %j', (args, message) => {
    expect(validate(...args)).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
  });
});
