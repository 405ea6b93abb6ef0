import {
  Capsule,
  castRay,
  castRayAll,
  Circle,
  createChain,
  hasLineOfSight,
  Polygon,
  Ray,
  regularPolygonVertices,
  Segment,
  ShapeIndex,
} from 'carom';
import { describe, expect, test } from 'vitest';
import { closeTo } from '../close-to.js';
import {
  add,
  box,
  demand,
  dot,
  gapAlong,
  leastOf,
  length,
  outlineOf,
  pointOutline,
  anyShape,
  seeded,
  signedDistance,
  subtract,
  TRIALS,
} from '../reference-geometry.js';

const SOLIDS = [
  new Circle({ radius: 1 }),
  box(2, 2),
  new Polygon({ vertices: regularPolygonVertices(6, 1) }),
  new Capsule({ length: 2, radius: 1 }),
];

test('a ray finds a box, however the scene is turned', () => {
  let turn = ([x, y]) => [x, y];
  for (let quarters = 0; quarters < 4; quarters++) {
    const shape = box(200, 10, ...turn([150, 95]), (quarters * Math.PI) / 2);
    const hit = castRay(turn([200, 150]), turn([0, -3]), 100, [shape]);
    expect(hit).toEqual({
      shape,
      distance: 50,
      fraction: 0.5,
      normal: turn([0, 1]),
      point: turn([200, 100]),
    });
    const before = turn;
    turn = (point) => [0 - before(point)[1], before(point)[0]];
  }
});

test('a ray from inside hits at its origin', () => {
  for (const shape of SOLIDS) {
    expect(castRay([0, 0], [0, 2], 9, [shape])).toEqual({
      shape,
      distance: 0,
      fraction: 0,
      point: [0, 0],
      normal: [0, -1],
    });
  }
});

test('a ray from a surface hits it only by pointing along or into it', () => {
  const distances = (origin, shape) =>
    [
      [1, 0],
      [1, 5],
      [0, 1],
      [-1, 0],
    ].map((to) => castRay(origin, to, 9, [shape])?.distance);
  for (const shape of [SOLIDS[0], SOLIDS[1], SOLIDS[3]])
    expect(distances([1, 0], shape)).toEqual([undefined, undefined, 0, 0]);
  expect(distances([1, 1], box(2, 2))).toEqual([undefined, undefined, undefined, 0]);
  expect(distances([0, 0], new Segment({ from: [0, -1], to: [0, 1] }))).toEqual([
    undefined,
    undefined,
    0,
    undefined,
  ]);
});

test('no ray slips between tiles that share an edge or a corner, at any angle', () => {
  const random = seeded(8);
  for (let i = 0; i < 500; i++) {
    const angle = i && random() * 7;
    const at = (x, y) => [
      x * Math.cos(angle) - y * Math.sin(angle),
      x * Math.sin(angle) + y * Math.cos(angle),
    ];
    const tile = (x, y) => box(1, 1, ...at(x, y), angle);
    const cast = (from, to, targets) => castRay(from, subtract(to, from), 99, targets)?.distance;
    expect(cast(at(-5, 0), at(0, 0), [tile(0.5, 0.5), tile(0.5, -0.5)])).toBeCloseTo(5, 9);
    expect(cast(at(-3, 4), at(0, 0), new ShapeIndex([tile(0.5, 0.5), tile(-0.5, -0.5)]))).toBeCloseTo(5, 9);
    expect(cast(at(0, 8), at(0, 3), createChain([at(-1, 2), at(0, 3), at(1, 3)]))).toBeCloseTo(5, 9);
  }
});

test('range is judged by the hit, and its end counts', () => {
  const long = box(1000, 2, 505);
  expect(castRay([0, 0], [1, 0], 5, [long]).fraction).toBe(1);
  expect(castRay([0, 0], [1, 0], 4.99, [long])).toBeNull();
  expect(castRay([0, 0], [1e-200, 0], Infinity, [long])).toMatchObject({ distance: 5, fraction: 0 });
  expect(castRay([9, 0], [1, 0], 0, [long])).toMatchObject({ distance: 0, fraction: 0 });
  expect(castRay([0, 0], [1, 0], 5, [])).toBeNull();
});

test('random rays agree with the distances along them', () => {
  const random = seeded(6);
  for (let i = 0; i < 1500 * TRIALS; i++) {
    const shape = anyShape(random, { spread: 1 });
    const origin = [random.quarters(-3, 3), random.quarters(-3, 3)];
    const toward = random.pick([[1, 0], [0, -1], [1, 1], subtract([random.quarters(-1, 1), 0.1], origin)]);
    const direction = add([0, 0], toward, 1 / length(toward));
    const outline = outlineOf(shape);
    const gapAt = (distance) => signedDistance(outline, pointOutline(add(origin, direction, distance)));
    const hit = castRay(origin, toward, 10, [shape]);
    const check = (holds, what) => demand(holds, what, shape, origin, toward, hit?.distance ?? -1);
    if (gapAt(0) < 1e-12) {
      check((hit?.distance === 0) === gapAt(1e-7) < 1e-12, 'start');
    } else if (!hit) {
      check(leastOf(gapAt, 10) > 1e-13, 'miss');
    } else {
      check(Math.abs(gapAt(hit.distance)) < 1e-9 && gapAt(hit.distance - 1e-4) > 1e-12, 'distance');
      check(length(subtract(hit.point, add(origin, direction, hit.distance))) < 1e-9, 'point');
      check(
        Math.abs(gapAlong(outline, pointOutline(hit.point), hit.normal)) < 1e-9 &&
          dot(hit.normal, direction) < 1e-12,
        'normal',
      );
    }
  }
});

test('a ray from far away can be reflected from its hit, and sees that point', () => {
  const random = seeded(7);
  for (let i = 0; i < 4000 * TRIALS; i++) {
    const shape = anyShape(random, { spread: 0.5 });
    const origin = add([0, 0], [random.between(-1, 1), random.between(-1, 1)], random.pick([20, 1e5]));
    const direction = subtract([random.between(-1, 1), random.between(-1, 1)], origin);
    const hit = castRay(origin, direction, Infinity, [shape]);
    if (!hit?.distance) continue;
    demand(
      !castRay(hit.point, add(direction, hit.normal, -2 * dot(direction, hit.normal)), 9, [shape]),
      'reflection',
      shape,
      origin,
      direction,
    );
    demand(
      hasLineOfSight(origin, hit.point, [shape]) && hasLineOfSight(hit.point, origin, [shape]),
      'sight',
      shape,
      origin,
      direction,
    );
  }
});

test('castRayAll gives one hit a shape, nearest first', () => {
  const targets = [box(1, 1, 9), box(1, 1, 3), box(1, 1, 5, 4), box(1, 1, 6), box(1, 1, 30)];
  for (const among of [targets, new ShapeIndex(targets), targets.values()]) {
    expect(castRayAll([0, 0], [1, 0], 20, among).map(({ distance }) => distance)).toEqual([2.5, 5.5, 8.5]);
  }
});

test('a Ray keeps its origin and a unit direction', () => {
  const ray = new Ray({ x: -3, y: -4 }, [6, 8]);
  expect([ray.origin, ray.direction]).toEqual(
    closeTo([
      [-3, -4],
      [0.6, 0.8],
    ]),
  );
  expect(ray.intersect(SOLIDS[0]).distance).toBeCloseTo(4, 12);
  expect(ray.cast(SOLIDS, 1)).toBeNull();
  Object.assign(ray, { origin: [0, 9], direction: [0, -5] });
  expect(ray.cast(SOLIDS).distance).toBe(7);
  expect(ray.cast(SOLIDS, { ignore: SOLIDS[3] }).distance).toBe(8);
});

describe('line of sight', () => {
  const wall = [box(2, 2)];
  test.each([
    ['through a wall', [-5, 0], [5, 0], false],
    ['past a wall', [-5, 2], [5, 2], true],
    ['grazing a wall', [-5, 1], [5, 1], false],
    ['to its near face', [-5, 0], [-1, 0.3], true],
    ['to its far face', [-5, 0], [1, 0], false],
    ['along the face that it ends on', [-5, 1], [0, 1], true],
    ['into it', [-5, 0], [0, 0], false],
    ['out of it', [0, 0], [5, 0], false],
    ['from a point to itself', [1, 0], [1, 0], true],
    ['from a point inside to itself', [0, 0], [0, 0], false],
  ])('%s', (_, from, to, expected) => expect(hasLineOfSight(from, to, wall)).toBe(expected));
});

test('a filter may run other queries, or throw', () => {
  const targets = new ShapeIndex([box(1, 1, 3), box(1, 1, 6)]);
  const test = (shape) => !hasLineOfSight([0, 0], add(shape.position, [-1, 0]), targets);
  expect(() => castRay([0, 0], [1, 0], 9, targets, { test: () => JSON.parse('') })).toThrow(SyntaxError);
  expect(castRay([0, 0], [1, 0], 9, targets, { test }).distance).toBe(5.5);
});

test('bad input is refused by name', () => {
  expect(() => castRay([0, 0], [0, 0], 1, [])).toThrow(/direction.*non-zero/);
  expect(() => castRay([0, 0], [1, 0], -1, [])).toThrow(/maxDistance.*-1/);
  expect(() => castRayAll([0, 0], [1, 0], NaN, [])).toThrow(/maxDistance.*NaN/);
  expect(() => new Ray([NaN, 0], [1, 0])).toThrow(/origin.*NaN/);
  expect(() => hasLineOfSight([0, 0], [1, 0], [box(1, 1), 'wall'])).toThrow(/targets\[1\].*'wall'/);
});
