import {
  Circle,
  closestPoints,
  findOverlaps,
  getCollisionInfo,
  overlaps,
  Polygon,
  regularPolygonVertices,
} from 'carom';
import { expect, test } from 'vitest';
import {
  add,
  box,
  demand,
  length,
  outlineOf,
  pointOutline,
  POLYGONAL,
  anyShape,
  seeded,
  signedDistance,
  subtract,
  TRIALS,
} from '../reference-geometry.js';

const gapBetween = (a, b) => signedDistance(outlineOf(a), outlineOf(b));

test('overlaps agrees with a plain SAT over every edge, in both orders, exact touches included', () => {
  const random = seeded(15);
  let touches = 0;
  for (let i = 0; i < 10_000 * TRIALS; i++) {
    const options = { spread: 1, ...(i % 3 && { kinds: POLYGONAL }) };
    const [a, b] = [anyShape(random, options), anyShape(random, options)];
    const gap = gapBetween(a, b);
    touches += Math.abs(gap) < 1e-12;
    // Segments that cross have no area, but it takes a move to part them.
    demand(overlaps(a, b) === gap < -1e-12 && overlaps(b, a) === gap < -1e-12, `overlaps at ${gap}`, a, b);
  }
  expect(touches).toBeGreaterThan(100);
});

test('cached axes follow moves, turns, stretches, flips and new vertices', () => {
  const random = seeded(16);
  const make = () => new Polygon({ vertices: regularPolygonVertices(8, 1) });
  const [a, b] = [make(), make()];
  const changes = [
    () => ({ position: [random.between(-1.5, 1.5), random.between(-1.5, 1.5)] }),
    () => ({ rotation: random.pick([0, 1, random() * 7]) }),
    () => ({ scale: [random.pick([1, -1, 0.3]), random.pick([1, -1, 2])] }),
    () => ({
      vertices: anyShape(random, { kinds: ['hull', 'regular', 'rectangle'], spread: 0 }).getVertices(),
    }),
  ];
  for (let i = 0; i < 4000; i++) {
    Object.assign(random.pick([a, b]), random.pick(changes)());
    demand(overlaps(a, b) === gapBetween(a, b) < -1e-12, 'overlaps', a, b);
  }
});

test('the depth is right for a shape inside another, and for a cross', () => {
  const room = new Polygon({ vertices: box(20, 20).getVertices() });
  expect(getCollisionInfo(new Circle({ radius: 1, position: [2, 0] }), room)).toMatchObject({
    depth: 9,
    normal: [1, 0],
  });
  expect(getCollisionInfo(box(10, 1), box(1, 10)).depth).toBe(5.5);
  expect(getCollisionInfo(box(2, 2, 0, 1.5), box(9, 2)).points.sort()).toEqual([
    [-1, 0.75],
    [1, 0.75],
  ]);
  expect(getCollisionInfo(box(2, 2), box(2, 2, 2))).toBeNull();
});

test('moving by normal × depth frees a shape, and no shorter move would', () => {
  const random = seeded(17);
  for (let i = 0; i < 3000 * TRIALS; i++) {
    const options = {
      spread: 0.75,
      centre: random.pick([
        [0, 0],
        [1000, -500],
      ]),
    };
    const [a, b] = [anyShape(random, options), anyShape(random, options)];
    const info = getCollisionInfo(a, b);
    if (!info) continue;
    demand(Math.abs(info.depth + gapBetween(a, b)) < 1e-8 && info.points.length > 0, 'depth', a, b);
    a.position = add(a.position, info.normal, info.depth);
    demand(!overlaps(a, b), 'freed', a, b);
  }
});

test('closest points lie in their shapes, as far apart as the shapes are', () => {
  const random = seeded(18);
  for (let i = 0; i < 4000 * TRIALS; i++) {
    const [a, b] = [anyShape(random, { spread: 1 }), anyShape(random, { spread: 1 })];
    const { distance, pointA, pointB } = closestPoints(a, b);
    const gap = gapBetween(a, b);
    demand(gap < 1e-12 ? distance === 0 : Math.abs(distance - gap) < 1e-9, 'distance', a, b);
    demand(Math.abs(length(subtract(pointA, pointB)) - distance) < 1e-9, 'span', a, b);
    demand(signedDistance(outlineOf(a), pointOutline(pointA)) < 1e-9, 'point A', a, b);
    demand(signedDistance(outlineOf(b), pointOutline(pointB)) < 1e-9, 'point B', a, b);
  }
});

test('findOverlaps keeps the order of a list, obeys the filter and skips the shape itself', () => {
  const shape = box(2, 2);
  const [a, b, touching] = [box(2, 2, 1), box(2, 2, -1), box(2, 2, 2)];
  const found = (filter) =>
    findOverlaps(shape, new Set([a, shape, touching, b]), filter).map((s) => s.position[0]);
  expect(found()).toEqual([1, -1]);
  expect(found({ ignore: a })).toEqual([-1]);
  expect(found({ ignore: [a, b] })).toEqual([]);
  expect(found({ test: (other) => other === a })).toEqual([1]);
  expect(findOverlaps(shape, [])).toEqual([]);
});

test('what is not a shape is refused by name', () => {
  expect(() => overlaps(box(1, 1), { radius: 1 })).toThrow(/b must be a Circle.*radius: 1/);
  expect(() => findOverlaps(box(1, 1), [box(1, 1), null])).toThrow(/targets\[1\].*null/);
  expect(() => findOverlaps(box(1, 1), box(1, 1))).toThrow(/targets must be an iterable/);
  expect(() => findOverlaps(box(1, 1), [], { ignor: [] })).toThrow(/'ignor'.*'ignore'/);
});
