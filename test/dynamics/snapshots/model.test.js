import { expect, test } from 'vitest';
import { runHistory } from './model.js';

test.each([1, 2, 3, 4, 5, 6])(
  'random history %i stays finite, pairs its events, answers queries and survives restores',
  (seed) => {
    expect(runHistory(seed, 300)).toBeGreaterThan(20);
  },
);
