import { afterEach, expect, test, vi } from 'vitest';
import { digAndDrop } from './scene.js';

const INEXACT = 'acos asin atan atan2 cbrt cos exp hypot log log10 log2 pow random sin tan'.split(' ');

afterEach(() => vi.restoreAllMocks());

test('neither terrain nor its libraries call a function that engines round differently', () => {
  const spies = INEXACT.map((name) => vi.spyOn(Math, name));
  const { outlines } = digAndDrop();
  const called = INEXACT.filter((_, i) => spies[i].mock.calls.length > 0);
  expect(called).toEqual([]);
  expect(outlines.length).toBeGreaterThan(1);
});
