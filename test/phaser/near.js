import assert from 'node:assert/strict';

/** Asserts that two numbers, or two arrays of them, agree to within `tolerance`. */
export function assertNear(actual, expected, tolerance = 0.5) {
  const [found, wanted] = [[actual].flat(2), [expected].flat(2)];
  const isNear =
    found.length === wanted.length && found.every((value, i) => Math.abs(value - wanted[i]) <= tolerance);
  assert.ok(isNear, `${found.join(', ')} is not within ${tolerance} of ${wanted.join(', ')}.`);
}
