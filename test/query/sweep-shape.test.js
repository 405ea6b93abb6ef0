import {
  Circle,
  getCollisionInfo,
  overlaps,
  Polygon,
  regularPolygonVertices,
  Segment,
  ShapeIndex,
  sweepShape,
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
  shifted,
  signedDistance,
  TRIALS,
} from '../reference-geometry.js';

const wall = box(6, 100, 30);

test('a box stops at a wall, and is not moved', () => {
  const shape = box(10, 10);
  expect(sweepShape(shape, [50, 0], [wall])).toEqual({
    shape: wall,
    fraction: 22 / 50,
    distance: 22,
    normal: [-1, 0],
    point: [27, 0],
  });
  expect(shape.position).toEqual([0, 0]);
});

test('touching is no hit, unless the move goes into the surface', () => {
  expect(sweepShape(box(10, 10), [22, 0], [wall])).toBeNull();
  for (const shape of [box(10, 10, 22), new Circle({ radius: 5, position: [22, 0] })]) {
    for (const move of [
      [0, 30],
      [-5, 0],
      [0, 0],
    ])
      expect(sweepShape(shape, move, [wall])).toBeNull();
    expect(sweepShape(shape, [5, 0], [wall])).toMatchObject({ fraction: 0, normal: [-1, 0] });
  }
});

test('slanted edges give the hit, where bounds would be early', () => {
  const diamond = (position) => new Polygon({ vertices: regularPolygonVertices(4, 4), position });
  expect(sweepShape(diamond([0, 0]), [16, 0], [diamond([20, 4])])).toBeNull();
  expect(sweepShape(diamond([0, 0]), [32, 0], [diamond([20, 4])])).toMatchObject({
    fraction: 0.5,
    normal: closeTo([-Math.SQRT1_2, -Math.SQRT1_2]),
  });
});

test.each([0, 6e-8, 0.001])('a box %d above a floor slides on to the wall', (gap) => {
  const end = box(2, 9, 6);
  const hit = sweepShape(box(1, 1, 0, 0.5 + gap), [10, 0], [box(40, 1, 0, -0.5), end]);
  expect(hit.shape).toBe(end);
  expect(hit.fraction).toBe(0.45);
});

test('round shapes are exact, and a graze is no hit', () => {
  const ball = (x, y) => new Circle({ radius: 2.5, position: [x, y] });
  expect(sweepShape(ball(0, 0), [10, 0], [ball(9, 3)])).toMatchObject(
    closeTo({ distance: 5, normal: [-0.8, -0.6], point: [7, 1.5] }),
  );
  expect(sweepShape(ball(0, 0), [20, 0], [ball(9, 5), box(2, 2, 9, -3.5)])).toBeNull();
});

test('a segment cannot pass through a parallel one', () => {
  const post = (x) => new Segment({ from: [x, -1], to: [x, 1] });
  expect(sweepShape(post(0), [4, 0], [post(1)])).toMatchObject({ fraction: 0.25, normal: [-1, 0] });
});

test('several shapes move as one and do not hit each other', () => {
  const parts = [box(2, 2), box(2, 2, 1, 1)];
  expect(sweepShape(parts, [50, 0], [...parts, wall]).distance).toBe(25);
  expect(sweepShape([], [50, 0], [wall])).toBeNull();
});

describe('starting in overlap', () => {
  test('is a hit at 0 on the deepest, even with no translation', () => {
    const [shape, shallow, deep, touched] = [box(2, 2), box(2, 2, 1.9), box(2, 2, 0, 1.5), box(2, 2, -2)];
    for (const targets of [
      [touched, shallow, deep],
      [deep, shallow, touched],
    ]) {
      for (const move of [
        [0, 0],
        [-5, 0],
      ]) {
        const hit = sweepShape(shape, move, targets);
        expect(hit.shape).toBe(deep);
        expect(hit).toMatchObject({ fraction: 0, normal: getCollisionInfo(shape, deep).normal });
      }
    }
  });

  test('can be ignored, by a move that goes no deeper', () => {
    const floor = box(100, 2, 0, -1);
    for (const shape of [box(2, 2, 0, 0.99), new Circle({ radius: 1, position: [0, 0.99] })]) {
      const sweep = (move) => sweepShape(shape, move, [floor, wall], { ignoreInitialOverlap: true });
      expect(sweep([50, 0]).distance).toBeCloseTo(26, 12);
      expect(sweep([0, 5])).toBeNull();
      expect(sweep([50, -0.1])).toMatchObject({ fraction: 0, normal: [0, 1] });
    }
  });
});

test('random sweeps agree with the distances along the path, from a list and from an index', () => {
  const random = seeded(16);
  let hits = 0;
  for (let i = 0; i < 1000 * TRIALS; i++) {
    const shape = anyShape(random);
    const targets = [anyShape(random, { spread: 3 }), anyShape(random, { spread: 3 })];
    const move = random.pick([
      [random.quarters(-6, 6), 0],
      [random.quarters(-6, 6), random.quarters(-6, 6)],
    ]);
    const hit = sweepShape(shape, move, targets);
    const check = (holds, what) => demand(holds, what, shape, move, ...targets);
    const indexed = sweepShape(shape, move, new ShapeIndex(targets));
    check(hit?.shape === indexed?.shape && hit?.fraction === indexed?.fraction, 'index');

    const start = outlineOf(shape);
    const gapTo = (target) => (time) => signedDistance(shifted(start, move, time), outlineOf(target));
    const deepest = Math.min(...targets.map((target) => gapTo(target)(0)));
    if (deepest < -1e-12) {
      check(hit?.fraction === 0 && gapTo(hit.shape)(0) < deepest + 1e-12, 'deepest overlap');
      continue;
    }
    for (const target of targets)
      check(leastOf(gapTo(target), hit?.fraction ?? 1) > -1e-9, 'clear before the hit');
    if (!hit) continue;
    hits++;
    const [arrived, struck] = [shifted(start, move, hit.fraction), outlineOf(hit.shape)];
    const isFlat = shape instanceof Segment && hit.shape instanceof Segment;
    check(hit.fraction >= 0 && hit.fraction < 1, 'fraction');
    check(isFlat || gapTo(hit.shape)(hit.fraction + 1e-6) < -1e-13, 'overlap just after');
    check(Math.abs(length(hit.normal) - 1) < 1e-12 && dot(hit.normal, move) < 0, 'normal against the move');
    check(Math.abs(gapAlong(struck, arrived, hit.normal)) < 1e-9, 'normal out of the surface');
    for (const outline of [arrived, struck])
      check(Math.abs(signedDistance(outline, pointOutline(hit.point))) < 1e-9, 'point');
  }
  expect(hits).toBeGreaterThan(100);
});

test('a shape moved to its hit can go on, along or away, however far it came', () => {
  const random = seeded(19);
  for (let i = 0; i < 4000 * TRIALS; i++) {
    const centre = random.pick([
      [0, 0],
      [300, 70],
      [1e6, -1e5],
    ]);
    const angle = random() * 7;
    const from = add([0, 0], [Math.cos(angle), Math.sin(angle)], random.pick([12, 1e3, 1e6]));
    const target = anyShape(random, { centre, spread: 0.5 });
    const shape = anyShape(random, { centre: add(centre, from), spread: 0.5 });
    const move = add([0, 0], from, -random.between(1, 3));
    const hit = sweepShape(shape, move, [target]);
    if (!hit) continue;
    shape.position = add(shape.position, move, hit.fraction);
    const [x, y] = hit.normal;
    demand(!overlaps(shape, target), 'overlap', shape, target, move);
    for (const next of [
      [x, y],
      [-y * 3, x * 3],
      [y, -x],
    ])
      demand(!sweepShape(shape, next, [target]), 'stuck', shape, target, move, next);
    demand(
      sweepShape(shape, move, [target])?.distance < 1e-3 ||
        (shape instanceof Segment && target instanceof Segment),
      'blocked',
      shape,
      target,
      move,
    );
  }
});

test('a filter may run other queries', () => {
  const test = (target) => sweepShape(box(1, 1), [0, 99], [box(9, 1, 0, 5), target]) !== null;
  expect(sweepShape(box(10, 10), [50, 0], [box(1, 1, 40), wall], { test }).distance).toBe(22);
});

test('bad input is refused by name', () => {
  expect(() => sweepShape(wall, [NaN, 0], [])).toThrow(/translation.*NaN/);
  expect(() => sweepShape([wall, 1], [1, 0], [])).toThrow(/shape must be.*1/);
  expect(() => sweepShape(wall, [1, 0], [], { ignoreInitialOverlap: 1 })).toThrow(/ignoreInitialOverlap/);
});
