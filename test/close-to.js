import { expect } from 'vitest';

/** A pattern for `toEqual` and `toMatchObject` in which every number need only match to `digits` decimals. */
export function closeTo(value, digits = 9) {
  if (typeof value === 'number') return expect.closeTo(value, digits);
  if (typeof value !== 'object') return value;
  if (Array.isArray(value)) return value.map((item) => closeTo(item, digits));
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, closeTo(item, digits)]));
}
