import { describe, expect, it } from 'vitest';
import { estimateOf, fromPhases, NO_TIME, pair } from '../../../model/closed-form/estimate.ts';
import { Scorecard } from '../../../study/validate/score.ts';

const job = fromPhases({ map: pair(40, 50), shuffle: pair(0, 10), reduce: NO_TIME, overhead: NO_TIME });
/** Two iterations, each of 40 to 60 s. */
const estimate = estimateOf(
  [1, 2].map((iteration) => ({ iteration, bounds: job })),
  [],
);

function times(mapSeconds: number, shuffleSeconds: number) {
  return {
    seconds: mapSeconds + shuffleSeconds,
    mapSeconds,
    shuffleSeconds,
    reduceSeconds: 0,
    overheadSeconds: 0,
  };
}

function run(first: number[], second: number[]) {
  const iterations = [first, second].map(([map, shuffle]) => times(map, shuffle));
  return { ...times(first[0] + second[0], first[1] + second[1]), iterations };
}

describe('Scorecard', () => {
  it('gives the share inside, the error of the midpoint and the width', () => {
    const card = new Scorecard('hybrid');
    card.add(1, run([40, 0], [40, 0]), estimate);
    card.add(2, run([50, 10], [50, 90]), estimate);
    const score = card.score();
    // The midpoint of 100 s is 25% above 80 s and 50% below 200 s.
    expect(score).toMatchObject({
      withinShare: 0.5,
      aboveShare: 0.5,
      meanErrorPercent: 37.5,
      biasPercent: -12.5,
    });
    expect(score.widthPercent).toBeCloseTo(35, 9);
    expect(score.iterations.map(({ withinShare }) => withinShare)).toEqual([1, 0.5]);
    expect(score.map.withinShare).toBe(1);
    expect(score.reduce.meanErrorPercent).toBeNull();
  });

  it('names the seed, the equation and the iteration behind a violation', () => {
    const card = new Scorecard('hybrid');
    card.add(7, run([51, 10], [50, 90]), estimate);
    card.add(8, run([20, 0], [40, 0]), estimate);
    expect(card.violations).toMatchObject([
      {
        seed: 7,
        side: 'upper',
        simulatedSeconds: 201,
        boundSeconds: 120,
        term: 'T_Sh^max, equation 15',
        iteration: 2,
      },
      {
        seed: 8,
        side: 'lower',
        simulatedSeconds: 60,
        boundSeconds: 80,
        term: 'T_Mp, equation 12',
        iteration: 1,
      },
    ]);
  });

  it('holds only the guaranteed pair to each phase of each iteration', () => {
    const violations = (form) => {
      const card = new Scorecard(form);
      card.add(1, run([45, 0], [39, 5]), estimate);
      return card.violations;
    };
    expect(violations('aria')).toEqual([]);
    expect(violations('guaranteed')).toMatchObject([{ phase: 'map', iteration: 2, boundSeconds: 40 }]);
  });
});
