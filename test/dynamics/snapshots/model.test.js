import { expect, test } from 'vitest';
import { rollCrowd } from './crowd.js';
import { runHistory } from './model.js';

test.each([1, 2, 3, 4, 5, 6])(
  'random history %i stays finite, pairs its events, answers queries and survives restores',
  (seed) => {
    expect(runHistory(seed, 300)).toBeGreaterThan(20);
  },
);

test.each([1, 2])('crowd %i has the same future after every kind of restore', (seed) => {
  expect(() => rollCrowd(seed, 40)).not.toThrow();
});
