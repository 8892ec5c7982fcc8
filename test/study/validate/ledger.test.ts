import { describe, expect, it } from 'vitest';
import { randomIndex, randomStream } from '../../../model/random.ts';
import { Ledger } from '../../../study/validate/ledger.ts';

describe('Ledger', () => {
  it('refuses transfers that each fit alone but not together', () => {
    const ledger = new Ledger(10);
    expect([ledger.book(2, 6, 30), ledger.book(0, 10, 70), ledger.book(5, 11, 11)]).toEqual([
      true,
      true,
      false,
    ]);
  });

  it('follows a rate that changes', () => {
    const ledger = new Ledger(10);
    ledger.setRate(5, 0);
    ledger.setRate(8, 20);
    expect([ledger.book(4, 9, 30), ledger.book(6, 10, 21)]).toEqual([true, false]);
  });

  it('accepts exactly the transfers that overfill no window of time', () => {
    const random = randomStream(1, 'ledger');
    const verdicts = Array.from({ length: 500 }, () => {
      const transfers = Array.from({ length: 8 }, () => {
        const start = randomIndex(random, 20);
        return { start, end: start + 2 + randomIndex(random, 8), bytes: 1 + randomIndex(random, 3) };
      }).sort((a, b) => a.end - b.end);
      const within = (from, to) =>
        transfers.reduce(
          (total, { start, end, bytes }) => total + (start >= from && end <= to ? bytes : 0),
          0,
        );
      const feasible = transfers.every(({ start }) =>
        transfers.every(({ end }) => end < start || within(start, end) <= end - start),
      );
      const ledger = new Ledger(1);
      expect(transfers.every(({ start, end, bytes }) => ledger.book(start, end, bytes))).toBe(feasible);
      return feasible;
    });
    expect(new Set(verdicts).size).toBe(2);
  });
});
