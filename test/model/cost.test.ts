import fc from 'fast-check';
import { expect, test } from 'vitest';
import { costOf } from '../../model/cost.ts';
import { onPremiseOnly, resolveScenario } from '../../model/scenario/resolve.ts';

const prices = {
  currency: 'USD',
  vmPerHour: 0.6,
  spotVmPerHour: 0.15,
  billingStep: '1 min',
  billingMinimum: '10 min',
  egressPerGB: { up: 0.01, down: 0.09 },
  storagePerGBMonth: 0.073,
  links: [
    { bandwidth: '1 Gbps', perHour: 2, fixed: 5 },
    { bandwidth: '100 Mbps', perHour: 0.5, fixed: 1 },
  ],
};

const scenario = (changes = {}) =>
  resolveScenario({
    onPremise: { vms: 1 },
    offPremise: { vms: 3 },
    link: { bandwidth: '100 Mbps' },
    workload: { input: '1 GB', jobs: [{ map: { time: '1 s' } }] },
    prices,
    ...changes,
  });

const lease = (startSeconds, endSeconds) => ({ startSeconds, endSeconds });
const idle = {
  makespanSeconds: 7200,
  leases: [],
  linkBytesByDirection: { up: 0, down: 0 },
  offPremiseByteSeconds: 0,
};

test('a bill matches one worked out by hand', () => {
  const bill = costOf(scenario(), {
    makespanSeconds: 7200,
    // Billed for 120 min, for 30 min 1 s rounded up to 31 min, and for the minimum of 10 min.
    leases: [lease(0, 7200), lease(600, 2401), lease(100, 130)],
    linkBytesByDirection: { up: 50e9, down: 20e9 },
    offPremiseByteSeconds: 100e9 * 7200,
  });
  expect(bill).toEqual({
    currency: 'USD',
    billedVmSeconds: 161 * 60,
    vms: expect.closeTo(1.61, 12),
    link: 1 + 2 * 0.5,
    egressUp: expect.closeTo(0.5, 12),
    egressDown: expect.closeTo(1.8, 12),
    storage: expect.closeTo(0.02, 12),
    total: expect.closeTo(5.93, 12),
  });
});

test('the slowest tier that carries the faster direction is billed', () => {
  const link = (bandwidth) => costOf(scenario({ link: { bandwidth } }), idle).link;
  expect(link('10 Mbps')).toBe(2);
  expect(link({ up: '10 Mbps', down: '101 Mbps' })).toBe(9);
  expect(() => link('2 Gbps')).toThrow('prices.links: no tier carries 2 Gbps');
});

test('spot VMs are billed at the spot price, which must be given', () => {
  const offPremise = { vms: 1, market: 'spot', spot: { meanLifetime: '4 h' } };
  const usage = { ...idle, leases: [lease(0, 7200)] };
  expect(costOf(scenario({ offPremise }), usage).vms).toBeCloseTo(0.3, 12);
  expect(() => costOf(scenario({ offPremise, prices: { vmPerHour: 1 } }), usage)).toThrow('spotVmPerHour');
});

test('staying on-premise is free, and a scenario without prices has no bill', () => {
  expect(costOf(onPremiseOnly(scenario()), idle).total).toBe(0);
  expect(costOf(scenario({ prices: undefined }), idle)).toBeNull();
});

test('rounding in the clock does not start another billing step', () => {
  const hourly = scenario({ prices: { vmPerHour: 1, billingStep: '1 h' } });
  expect(costOf(hourly, { ...idle, leases: [lease(0, 3600.0000000000005)] }).vms).toBe(1);
  expect(costOf(hourly, { ...idle, leases: [lease(0, 3600.001)] }).vms).toBe(2);
});

test('a VM is billed for the time held or the minimum, and for less than one step more', () => {
  const priced = scenario();
  fc.assert(
    fc.property(fc.nat(1e9), fc.nat(1e9), (start, milliseconds) => {
      const due = Math.max(600, milliseconds / 1000);
      const leases = [lease(start / 1024, start / 1024 + milliseconds / 1000)];
      const { billedVmSeconds } = costOf(priced, { ...idle, leases });
      return billedVmSeconds >= due && billedVmSeconds < due + 60;
    }),
    { seed: 1 },
  );
});
