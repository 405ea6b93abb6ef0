import { expect, test } from 'vitest';
import { rollScene } from './crowd.js';
import { runHistory } from './model.js';
import { compareFutures } from './stale.js';

const TRIALS = Number(process.env.CAROM_TRIALS ?? 1);
const seeds = (count) => Array.from({ length: count * TRIALS }, (_, i) => i + 1);

test.each(seeds(10))(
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

// In world 964 an impact finds a second point on a contact that the solver had with one.
test.each([...seeds(10), 964])('no step of world %i reads what a restore has left behind', (seed) => {
  expect(() => compareFutures(seed, 80)).not.toThrow();
});
