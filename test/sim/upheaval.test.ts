import { range, sum } from 'd3-array';
import { expect, test } from 'vitest';
import { costOf } from '../../model/cost.ts';
import { randomItem, randomStream } from '../../model/random.ts';
import { withOverrides } from '../../model/scenario/overrides.ts';
import { resolveScenario } from '../../model/scenario/resolve.ts';
import { simulate } from '../../sim/simulate.ts';
import { replay } from '../../study/replay.ts';
import { Audit } from '../../study/validate/audit.ts';
import { randomDocument } from '../support/random-scenario.ts';

const CASES = range(Number(process.env.BURSTSIM_CASES ?? 100));

/** A random scenario in which everything goes wrong at once, timed to hit its undisturbed run. */
function upheaval(number) {
  const random = randomStream(number, 'upheaval');
  const pick = (...items) => randomItem(random, items);
  const calm = randomDocument(number);
  const span = Math.max(60, simulate(resolveScenario(calm)).makespanSeconds);
  const time = (most = 1) => `${(0.01 + random()) * most * span} s`;
  const times = range(4).map((step) => `${((step + random()) * span) / 4} s`);
  return resolveScenario(
    withOverrides(calm, {
      prices: { vmPerHour: 3600, spotVmPerHour: 3600, billingStep: '0 s', billingMinimum: '0 s' },
      'faults.taskFailures': pick(0, 0.02, 0.2),
      'faults.stragglers': { probability: pick(0, 0.1), slowdown: 6 },
      'faults.vmLosses': range(pick(0, 1, 3)).map(() => ({
        at: time(),
        site: pick('onPremise', 'offPremise', 'offPremise'),
      })),
      'link.outages': [{ at: time(), for: time(0.1) }],
      'offPremise.bootTime': pick('0 s', time(0.1)),
      'offPremise.spot': { meanLifetime: time(5), replace: pick(true, false) },
      'offPremise.market': pick('spot', 'on-demand'),
      'runtime.nodeTimeout': pick('0 s', time(0.3)),
      'runtime.dataNodeTimeout': pick('0 s', time(0.3)),
      'runtime.fetchTimeout': pick('0 s', time(0.1)),
      'runtime.maxMasterAttempts': pick(1, 20),
      ...pick(
        {},
        { 'offPremise.schedule': times.map((at) => ({ at, vms: pick(0, 1, 3, 8) })) },
        { 'offPremise.autoscale': { deadline: time(2), every: time(0.1) } },
      ),
    }),
  );
}

/** The on-premise VMs could do the work alone, so only a loss there, or of the only reduce slots, can stop it. */
function mayRunOutOfVms({ faults, onPremise }) {
  return faults.vmLosses.some(({ site }) => site === 'onPremise') || onPremise.slots.reduce === 0;
}

test('under random faults every run ends, keeps its invariants, and is billed for the time that VMs were held', () => {
  const outcomes = new Set();
  for (const number of CASES) {
    const scenario = upheaval(number);
    const audit = new Audit(scenario);
    const changes = [];
    const result = simulate(scenario, (event) => {
      audit.observe(event);
      if (event.type === 'vm' && event.vm >= scenario.onPremise.vms) changes.push(event);
    });
    const label = `case ${number}: ${result.failure?.message}`;
    outcomes.add(result.failure?.reason ?? 'success');
    expect(audit.finish(result), label).toEqual([]);
    if (!mayRunOutOfVms(scenario)) expect(result.failure?.reason, label).not.toBe('cluster-lost');

    const signs = { rented: 1, joined: 0, released: -1, lost: -1 };
    const held = sum(
      changes,
      ({ change, timeSeconds }) => signs[change] * (result.makespanSeconds - timeSeconds),
    );
    expect(costOf(scenario, result).total, label).toBeCloseTo(held, 3);
    expect(
      Math.abs(sum(Object.values(result.linkBytes)) - sum(Object.values(result.linkBytesByDirection))),
    ).toBeLessThan(5);
  }
  expect([...outcomes]).toEqual(
    expect.arrayContaining(['success', 'data-lost', 'master-lost', 'task-failed']),
  );
});

test('under random faults a crowd of jobs ends too, under each scheduler', () => {
  for (const number of CASES.filter((each) => each % 3 === 0)) {
    const base = upheaval(number);
    const random = randomStream(number, 'crowd');
    const bytes = () => randomItem(random, [0, 1e6, 2e8, 1e9]);
    const scenario = {
      ...base,
      offPremise: { ...base.offPremise, autoscale: undefined },
      scheduler: { ...base.scheduler, jobs: randomItem(random, ['fifo', 'fair', 'capacity']) },
    };
    const arrivals = range(12).map((job) => ({
      name: `job${job}`,
      place: 'crowd',
      submitSeconds: random() * 200,
      queue: randomItem(random, ['a', 'b', 'c']),
      inputPath: randomItem(random, ['x', 'y', undefined]),
      inputBytes: bytes(),
      shuffleBytes: base.workload.jobs[0].reduce ? 3 * bytes() : 0,
      outputBytes: bytes(),
    }));
    const { failure, jobs } = replay(scenario, arrivals, { compare: false });
    const label = `case ${number}: ${failure?.message}`;
    if (!failure) expect(jobs, label).toBe(12);
    if (!mayRunOutOfVms(scenario)) expect(failure?.reason, label).not.toBe('cluster-lost');
  }
});
