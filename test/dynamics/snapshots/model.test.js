import { expect, test } from 'vitest';
import { rollScene } from './crowd.js';
import { runHistory } from './model.js';

test.each([1, 2, 3, 4, 5, 6])(
  'random history %i stays finite, pairs its events, answers queries and survives restores',
  (seed) => {
    expect(runHistory(seed, 300)).toBeGreaterThan(20);
  },
);

test.each([
  ['crowd', 1],
  ['crowd', 2],
  ['town', 1],
  ['town', 2],
])('%s %i has the same future after every kind of restore', (name, seed) => {
  expect(() => rollScene(name, seed, 40)).not.toThrow();
});
