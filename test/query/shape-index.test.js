import { inspect } from 'node:util';
import { castRay, castRayAll, findOverlaps, ShapeIndex } from 'carom';
import { afterEach, expect, test, vi } from 'vitest';
import { box, demand, anyShape, seeded } from '../reference-geometry.js';

test('an index is a set', () => {
  const [a, b] = [box(1, 1), box(2, 2)];
  const index = new ShapeIndex([a, a]).add(b);
  expect([index.size, index.has(a), [...index]]).toEqual([2, true, [a, b]]);
  expect([index.delete(a), index.delete(a), index.has(a), index.size]).toEqual([true, false, false, 1]);
  index.clear();
  expect([index.size, castRay([0, 0], [1, 0], 9, index)]).toEqual([0, null]);
  expect(() => index.add(7)).toThrow(/shape must be.*7/);
  expect(() => new ShapeIndex([a, 7])).toThrow(/shapes must be.*7/);
});

test('indexes that share shapes are never stale, as those come, go and change', () => {
  const random = seeded(10);
  const shapes = Array.from({ length: 120 }, () => anyShape(random, { spread: 12 }));
  const indexes = [new ShapeIndex(shapes), new ShapeIndex()];
  const point = () => [random.quarters(-12, 12), random.quarters(-12, 12)];
  const changes = [
    (shape) => (shape.position = point()),
    (shape) => (shape.rotation = random() * 7),
    (shape) => (shape.scale = random.between(0.5, 3)),
    (shape) => shape.setTransform({ position: point() }),
    (shape) => random.pick(indexes).add(shape),
    (shape) => random.pick(indexes).delete(shape),
  ];
  const same = (a, b) => a.length === b.length && a.every((item) => b.includes(item));
  for (let i = 0; i < 3000; i++) {
    for (let k = 0; k < 3; k++) random.pick(changes)(random.pick(shapes));
    if (i % 1000 === 999) indexes[1].clear();
    const [index, probe, origin] = [random.pick(indexes), random.pick(shapes), point()];
    const direction = random.pick([
      [1, 0],
      [0, -1],
      [random() - 0.5, 1],
    ]);
    const struck = (targets) => castRayAll(origin, direction, Infinity, targets).map(({ shape }) => shape);
    demand(same(findOverlaps(probe, index), findOverlaps(probe, [...index])), `overlaps in round ${i}`);
    demand(same(struck(index), struck([...index])), `rays in round ${i}`);
  }
});

test('a filter may remove the shape that it is asked about', () => {
  const index = new ShapeIndex([box(1, 1, 2), box(1, 1, 4)]);
  const test = (shape) => shape.position[0] > 3 || index.delete(shape);
  expect(castRay([0, 0], [1, 0], 9, index, { test }).distance).toBe(3.5);
});

test('an index misses no change, however many others come before it is next searched', () => {
  for (const others of [0, 50, 4095, 4096, 10_000]) {
    const shapes = Array.from({ length: 5000 }, (_, i) => box(0.5, 0.5, i % 100, Math.floor(i / 100)));
    const index = new ShapeIndex(shapes);
    expect(castRay([-9, -9], [1, 0], 99, index)).toBe(null);
    shapes[0].position = [0, -9];
    for (let i = 0; i < others; i++) shapes[1].rotation = i;
    expect(castRay([-9, -9], [1, 0], 99, index).shape).toBe(shapes[0]);
  }
});

afterEach(() => vi.unstubAllGlobals());

test('indexes leave nothing on their shapes, and need no WeakRef', () => {
  vi.stubGlobal('WeakRef', undefined);
  const shape = box(1, 1, 3);
  const everything = () => inspect(shape, { customInspect: false, depth: Infinity });
  new ShapeIndex([shape]);
  const before = everything();
  for (let i = 0; i < 50; i++) expect(castRay([0, 0], [1, 0], 9, new ShapeIndex([shape])).shape).toBe(shape);
  expect(everything()).toBe(before);
});

test('an index prints its size', () => {
  const index = new ShapeIndex([box(1, 1)]);
  expect([inspect(index), JSON.stringify(index)]).toEqual(['ShapeIndex { size: 1 }', '{"size":1}']);
});
