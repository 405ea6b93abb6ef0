import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import { isFloat64Array, isFloatArray } from '../../src/math/checks.ts';

test.each([
  ['new Float64Array(1)', true, true],
  ['new Float32Array(1)', true, false],
  ['new Int32Array(1)', false, false],
  ['({ [Symbol.toStringTag]: "Float64Array" })', false, false],
])('%s from another realm is told by its kind', (code, ...answers) => {
  const value = runInNewContext(code);
  expect([isFloatArray(value), isFloat64Array(value)]).toEqual(answers);
});
