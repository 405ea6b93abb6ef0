import { expect, test } from 'vitest';
import { grow, IntList } from '../../src/math/buffers.js';

test('grow keeps an array that is long enough', () => {
  const array = new Int32Array(3);
  expect(grow(array, 3)).toBe(array);
});

test('grow keeps the type and the contents, and at least doubles the length', () => {
  const larger = grow(new Float32Array(10).fill(0.5), 11);
  expect(larger).toEqual(new Float32Array(20).fill(0.5, 0, 10));
});

test('lists that start on the shared empty array stay independent', () => {
  const [first, second] = [new IntList(), new IntList()];
  for (let i = 0; i < 100; i++) first.push(i);
  second.push(-1);
  expect([...first.items.subarray(0, first.count)]).toEqual([...Array(100).keys()]);
  expect([...second.items.subarray(0, second.count)]).toEqual([-1]);
});
