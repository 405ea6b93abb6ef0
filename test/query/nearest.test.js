import { Circle, findNearest, ShapeIndex } from 'carom';
import { expect, test } from 'vitest';
import {
  box,
  demand,
  outlineOf,
  pointOutline,
  anyShape,
  seeded,
  signedDistance,
  TRIALS,
} from '../reference-geometry.js';

test('gives the nearest point of the nearest shape, up to and at maxDistance', () => {
  const shapes = [box(2, 2, 9), box(2, 2, 4, 5), box(2, 2, -4, 5)];
  const hit = { shape: shapes[1], point: [3, 4], normal: [-0.6, -0.8], distance: 5, fraction: 1 };
  expect(findNearest([0, 0], 5, shapes)).toEqual(hit);
  expect(findNearest([0, 0], 4.99, shapes)).toBe(null);
  expect(findNearest([0, 0], 9, shapes, { ignore: shapes[1] }).shape).toBe(shapes[2]);
  expect(findNearest([0, 0], Infinity, new ShapeIndex())).toBe(null);
  expect(findNearest([9.5, 0], 0, shapes)).toMatchObject({ point: [9.5, 0], normal: [1, 0], distance: 0 });
});

test('lists and indexes agree with measuring every shape', () => {
  const random = seeded(1);
  const shapes = Array.from({ length: 300 }, () => anyShape(random, { spread: 25 }));
  const outlines = shapes.map(outlineOf);
  const index = new ShapeIndex(shapes);
  for (let i = 0; i < 100 * TRIALS; i++) {
    const reach = random.pick([25, 25, 1000]);
    const point = [random.between(-reach, reach), random.between(-reach, reach)];
    const range = random.pick([0.5, 20, Infinity]);
    const least = Math.max(0, Math.min(...outlines.map((each) => signedDistance(each, pointOutline(point)))));
    const [hit, indexed] = [shapes, index].map((targets) => findNearest(point, range, targets));
    expect(indexed).toEqual(hit);
    demand(hit ? Math.abs(hit.distance - least) < 1e-9 : least > range, 'distance', point);
    if (hit) demand(signedDistance(outlineOf(hit.shape), pointOutline(hit.point)) < 1e-9, 'point', point);
  }
});

test('an index looks at few of its members, at any range', () => {
  const index = new ShapeIndex(
    Array.from({ length: 10_000 }, (_, i) => box(0.5, 0.5, i % 100, Math.floor(i / 100))),
  );
  let asked = 0;
  expect(findNearest([70.4, 30], Infinity, index, { test: () => ++asked }).shape.position).toEqual([70, 30]);
  expect(asked).toBeLessThan(300);
});

test('of many shapes at one distance, the first wins', () => {
  const shapes = Array.from({ length: 100 }, () => new Circle({ radius: 1 }));
  for (const x of [0, 1, 3]) expect(findNearest([x, 0], 9, new ShapeIndex(shapes)).shape).toBe(shapes[0]);
});
