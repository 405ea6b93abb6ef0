import { expect, test } from 'vitest';
import { decodeShape, encodeShape } from '../../src/shapes/encoding.ts';

const PLACEMENT = [1.5, -2, 0.3, -2, 2];

test.each([
  ['Circle', [0, ...PLACEMENT, 0.7]],
  ['Rectangle', [1, ...PLACEMENT, 0.1, 3]],
  ['Polygon', [2, ...PLACEMENT, 0, 0, 3.1, 0, 0, 3]],
  ['Rectangle', [5, ...PLACEMENT, 0.1, 3, 0.2]],
  ['Polygon', [6, ...PLACEMENT, 0, 0, 3.1, 0, 0, 3, 0.2]],
  ['Capsule', [3, ...PLACEMENT, 2, 0.3]],
  ['Segment', [4, ...PLACEMENT, 0, 1, 2, 3]],
])('the record of a %s keeps its meaning', (kind, record) => {
  const shape = decodeShape(new Float64Array(record));
  expect([shape.constructor.name, ...shape.position, shape.rotation, ...shape.scale]).toEqual([
    kind,
    ...PLACEMENT,
  ]);
  expect(encodeShape(shape)).toEqual(record);
});

test.each([
  [[]],
  [[5, ...PLACEMENT, 1]],
  [[7, ...PLACEMENT, 1]],
  [[5, ...PLACEMENT, 1, 1, 0]],
  [[6, ...PLACEMENT, 0, 0, 1, 0, 1, 1, 0, 0.5]],
  [[0, ...PLACEMENT]],
  [[0, ...PLACEMENT, 1, 1]],
  [[0, ...PLACEMENT, NaN]],
  [[2, ...PLACEMENT, 0, 0, 1, 0, 0, 1, 5]],
])('%j is refused', (record) => {
  expect(() => decodeShape(record)).toThrow(/must be/);
});
