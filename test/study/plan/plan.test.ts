import { ascending, cross, range } from 'd3-array';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { bill, costOf } from '../../../model/cost.ts';
import { resolveScenario } from '../../../model/scenario/resolve.ts';
import { simulate } from '../../../sim/simulate.ts';
import { threadExecutor } from '../../../study/executors/threads.ts';
import { floorOf } from '../../../study/plan/candidate.ts';
import { plan } from '../../../study/plan/plan.ts';
import { prepareRun } from '../../../study/sweep/variant.ts';
import { tinyScenario } from '../../support/tiny.ts';
import { smallJob } from '../small-job.ts';

const LINKS = [10, 30, 100, 300, 1000].map((mbps) => ({
  bandwidth: `${mbps}Mbps`,
  perHour: Math.sqrt(mbps),
}));
const TIERED = { 'prices.links': LINKS };

/** Runs every set-up on every seed, with none of the planner's code. */
function bruteForce(overrides, vary, runs) {
  const axes = Object.entries(vary).map(([path, values]) => values.map((value) => [path, value]));
  const setUps = [{ 'offPremise.vms': 0 }, ...cross(...axes).map((entries) => Object.fromEntries(entries))];
  return setUps.map((setUp) => {
    const scenario = resolveScenario(smallJob({ ...overrides, ...setUp }).document);
    const trials = range(2 * runs).map((run) => {
      const result = simulate({ ...scenario, seed: 1 + run * 1e6 });
      return result.failure ? [Infinity, Infinity] : [result.makespanSeconds, costOf(scenario, result).total];
    });
    const [search, fresh] = [trials.slice(0, runs), trials.slice(runs)];
    const [seconds, cost] = [0, 1].map(
      (i) => search.map((trial) => trial[i]).sort(ascending)[0.95 * runs - 1],
    );
    const name = setUp['offPremise.vms'] === 0 ? '' : Object.values(setUp).join();
    return { name, search, fresh, seconds, cost };
  });
}

function pick(setUps, { deadline = 1e9, budget = 1e9 }) {
  const holds = (trials) =>
    trials.filter(([seconds, cost]) => seconds <= deadline && cost <= budget).length >= 0.95 * trials.length;
  const [first, second] = deadline === 1e9 ? ['seconds', 'cost'] : ['cost', 'seconds'];
  const ranked = setUps.filter(({ search }) => holds(search));
  ranked.sort((a, b) => a[first] - b[first] || a[second] - b[second]);
  const index = ranked.findIndex(({ fresh }) => holds(fresh));
  return { best: ranked[index], rejected: index < 0 ? ranked : ranked.slice(0, index) };
}

const nameOf = ({ labels }) => Object.values(labels).join();

describe('with 12 maps of 100 s, one slot on each VM, and 1 for each VM-second', () => {
  const scenario = tinyScenario({ map: { tasks: 12, time: '100 s' } }, { prices: { vmPerHour: 3600 } });
  const ask = (goal) => plan(scenario, { vary: { 'offPremise.vms': '1..5' }, ...goal });

  test('the frontier is the one worked out by hand', async () => {
    // With 4 VMs it takes three waves, as with 3.
    const { frontier } = await ask({});
    expect(frontier.map((it) => [nameOf(it), it.makespanSeconds, it.cost].join(' '))).toEqual([
      ' 1200 0',
      '1 600 600',
      '2 400 800',
      '3 300 900',
      '5 200 1000',
    ]);
  });

  test.each([
    [{ deadline: 400 }, '2'],
    [{ deadline: 399 }, '3'],
    [{ budget: 999 }, '3'],
    [{ deadline: 700, budget: 1000 }, '1'],
    [{ deadline: '20 min' }, ''],
    [{ budget: 0 }, ''],
  ])('%j is best met by renting "%s"', async (goal, vms) => {
    const { best } = await ask(goal);
    expect(nameOf(best)).toBe(vms);
    expect(best).toMatchObject({ bursts: vms !== '', confirmation: { passed: true, met: { count: 40 } } });
  });

  test('when nothing qualifies the nearest is named', async () => {
    expect(await ask({ deadline: 100 })).toMatchObject({ best: null, nearest: { makespanSeconds: 200 } });
    expect(await ask({ deadline: 300, budget: 850 })).toMatchObject({ best: null, nearest: { cost: 900 } });
  });

  test('the guaranteed bounds rule out a set-up without a run', async () => {
    // With VMs a hundred times slower, not even perfect sharing beats 1,176 s and 2,352.
    const vary = { 'offPremise.vms': '2', 'offPremise.speed': '0.01,1' };
    expect((await ask({ deadline: 400, vary })).search).toMatchObject({ setUps: 3, prunedByBounds: 1 });
  });
});

describe('the choice is that of an exhaustive search', () => {
  const vary = { 'offPremise.vms': [1, 2, 3, 5], 'link.bandwidth': ['30Mbps', '100Mbps', '1000Mbps'] };
  // Limits that a set-up only just meets are where a search errs, and where fresh seeds overturn it.
  const goalsFor = (setUps) =>
    setUps
      .filter(({ seconds }) => seconds < Infinity)
      .flatMap(({ seconds, cost }, index) => [
        { deadline: seconds },
        index % 2 === 0 ? { budget: cost } : { deadline: 0.9 * seconds, budget: 2 * cost },
      ]);

  test.each([
    ['a healthy cluster', TIERED],
    [
      'spot VMs that take data with them',
      {
        ...TIERED,
        'offPremise.market': 'spot',
        'offPremise.spot.meanLifetime': '30 min',
        'prices.spotVmPerHour': 1,
      },
    ],
  ])('on %s', async (_, overrides) => {
    const setUps = bruteForce(overrides, vary, 20);
    let rejections = 0;
    for (const goal of goalsFor(setUps)) {
      const expected = pick(setUps, goal);
      const result = await plan(smallJob(overrides), { ...goal, vary, runs: 20, workers: 1 });
      expect(result.best && [nameOf(result.best), result.best.makespanSeconds, result.best.cost]).toEqual(
        expected.best ? [expected.best.name, expected.best.seconds, expected.best.cost] : null,
      );
      expect(result.rejected.map(nameOf)).toEqual(expected.rejected.map(({ name }) => name));
      rejections += result.rejected.length;
      for (const setUp of result.frontier) {
        const exact = setUps.find(({ name }) => name === nameOf(setUp));
        expect(setUp.makespanSeconds).toBeLessThanOrEqual(exact.seconds);
        expect(setUp.cost).toBeLessThanOrEqual(exact.cost);
      }
    }
    expect(rejections).toBeGreaterThan(0);
  });

  test('with at least 5 times fewer runs on a grid of 200', async () => {
    const vary = {
      'offPremise.vms': '1..20',
      'link.bandwidth': LINKS.map(({ bandwidth }) => bandwidth),
      'hdfs.migration': 'none,upfront',
    };
    const ask = (exhaustive) => plan(smallJob(TIERED), { vary, deadline: 70, exhaustive, workers: 1 });
    const [pruned, full] = [await ask(false), await ask(true)];
    expect(pruned.best).not.toBeNull();
    expect(pruned.best).toEqual(full.best);
    expect(full.search.runs).toBeGreaterThanOrEqual(201 * 40);
    expect(pruned.search.runs).toBeLessThan((200 * 40) / 5);
  });
});

test('no run takes less time or money than its floor', () => {
  const overrides = fc.record({
    'offPremise.vms': fc.integer({ min: 1, max: 9 }),
    'offPremise.speed': fc.constantFrom(0.5, 1, 3),
    'offPremise.bootTime': fc.constantFrom('0 s', '30 s', '1 h'),
    'offPremise.schedule': fc.constantFrom(null, null, [{ at: '5 s', vms: 0 }]),
    'link.bandwidth': fc.constantFrom('10 Mbps', '1 Gbps'),
    'hdfs.migration': fc.constantFrom('none', 'async', 'upfront'),
    'prices.billingStep': fc.constantFrom('0 s', '1 min'),
    seed: fc.nat(),
  });
  fc.assert(
    fc.property(overrides, (changes) => {
      const run = prepareRun({ ...smallJob({ ...TIERED, ...changes }), draws: [], onPremise: false })(0);
      const [floor, result] = [floorOf(run), simulate(run.scenario)];
      expect(floor.seconds).toBeLessThanOrEqual(result.makespanSeconds);
      expect(floor.cost).toBeLessThanOrEqual(bill(run.tariff, result).total);
    }),
    { seed: 1, numRuns: 200 },
  );
});

test('spot VMs win if they last, and lose if they do not', async () => {
  const market = async (meanLifetime) => {
    const source = smallJob({
      'offPremise.spot': { meanLifetime, replace: false },
      'prices.spotVmPerHour': 1,
    });
    return (await plan(source, { deadline: 80, workers: 1 })).best.values['offPremise.market'];
  };
  expect(await market('30 d')).toBe('spot');
  expect(await market('10 s')).toBe('on-demand');
});

test('the default grid covers fleet sizes, the priced links and three strategies', async () => {
  const { axes, search } = await plan(smallJob(TIERED), { deadline: 80, runs: 2 });
  expect(axes.map(({ path }) => path)).toEqual([
    'offPremise.vms',
    'link.bandwidth',
    'hdfs.migration',
    'scheduler.locality',
  ]);
  // Six VMs run the 12 maps in one wave, and the sizes on the way are 1, 2, 3 and 5.
  expect(search.setUps).toBe(5 * 5 * 3 + 1);
});

test('the whole result is the same on 1 worker and on 3', async () => {
  const options = { deadline: 70, vary: { 'link.bandwidth': 'uniform(50Mbps,200Mbps)' } };
  const executor = threadExecutor(3);
  const onThreads = await plan(smallJob(), { ...options, executor }).finally(() => executor.close());
  expect(onThreads).toEqual(await plan(smallJob(), { ...options, workers: 1 }));
});

test.each([
  [{ prices: null }, {}, 'prices: are needed to plan'],
  [{ prices: null }, { vary: { 'offPremise.vms': '1,2' } }, 'prices: are needed to plan'],
  [{ link: null, offPremise: null }, {}, 'link: is needed to weigh bursting'],
  [TIERED, { vary: { 'link.bandwidth': '1Gbps,2Gbps' } }, 'no tier carries 2 Gbps'],
  [{}, { probability: '100%' }, 'at most 99.9%'],
  [{}, { budget: -1 }, 'budget'],
  [{}, { vary: { 'offPremise.vms': '1..20000' } }, 'the limit is 10,000'],
])('a plan that cannot be made says why (%#)', async (overrides, options, message) => {
  await expect(plan(smallJob(overrides), options)).rejects.toThrow(message);
});
