import {
  castRayAll,
  Circle,
  findOverlaps,
  hasLineOfSight,
  sweepShape,
  visibilityPolygon,
  World,
} from 'carom';
import { describe, expect, test } from 'vitest';
import { closeTo } from '../../close-to.js';
import { areaOf, box, demand, randomShape, seeded, TRIALS } from '../../reference-geometry.js';

const idsOf = (colliders) => colliders.map(({ id }) => id);
const addWall = (world, x, options) =>
  world.createBody({ type: 'static', shape: box(2, 10), position: [x, 0], ...options });

test.each(['static', 'kinematic', 'dynamic'])(
  'a ray sees a %s body before any step, and straight after a change',
  (type) => {
    const world = new World();
    const body = world.createBody({ type, shape: box(20, 20) });
    const distance = () => world.castRay([0, 20], [0, -1], 100)?.distance;
    expect(world.castRay([0, 20], [0, -1], 100)).toEqual({
      body,
      collider: body.colliders[0],
      point: [0, 10],
      normal: [0, 1],
      distance: 10,
      fraction: 0.1,
    });
    body.position = [0, -5];
    expect(distance()).toBe(15);
    body.colliders[0].setShape(box(2, 40));
    expect(distance()).toBe(5);
    body.enabled = false;
    expect(distance()).toBeUndefined();
    body.enabled = true;
    expect(distance()).toBe(5);
    body.remove();
    expect(distance()).toBeUndefined();
  },
);

test('every query agrees with brute force over the shapes, as bodies move, sleep, come and go', () => {
  const random = seeded(21);
  const world = new World({ gravity: [0, 0] });
  const point = () => [random.between(-15, 15), random.between(-15, 15)];
  const create = () =>
    world.createBody({
      type: random.pick(['static', 'kinematic', 'dynamic', 'dynamic']),
      shape: Array.from({ length: random.pick([1, 1, 2]) }, () => randomShape(random, { spread: 1 })),
      position: point(),
      rotation: random() * 7,
      velocity: random.pick([[0, 0], point()]),
      angularVelocity: random.pick([0, 0, 2]),
      linearDamping: 2,
    });
  for (let i = 0; i < 50; i++) create();
  const changes = [
    () => world.step(),
    () => world.step(),
    (body) => (body.position = point()),
    (body) => (body.awake = !body.awake),
    (body) => (body.enabled = !body.enabled || random() < 0.5),
    (body) => (body.type = random.pick(['static', 'dynamic'])),
    (body) => [body.remove(), create()],
  ];
  const near = (a, b) => a === b || Math.abs(a - b) < 1e-9;

  for (let round = 0; round < 400 * TRIALS; round++) {
    for (let i = 0; i < 3; i++) random.pick(changes)(random.pick(world.bodies));
    const shapes = world.bodies
      .flatMap((body) => (body.enabled ? body.colliders : []))
      .sort((a, b) => a.id - b.id)
      .map((collider) => Object.assign(collider.getShape(), { userData: collider }));
    const check = (holds, what) => demand(holds, `${what} in round ${round}`);
    const same = (colliders, expected) =>
      idsOf(colliders).join() === expected.map((s) => s.userData.id).join();
    const [from, to, probe] = [point(), point(), randomShape(random, { spread: 12 })];

    const hits = castRayAll(from, to, 25, shapes);
    const nearest = world.castRay(from, to, 25);
    const distances = new Float64Array(1);
    world.castRays(new Float64Array([...from, ...to, 25]), distances);
    check(
      same(
        world.castRayAll(from, to, 25).map((hit) => hit.collider),
        hits.map((hit) => hit.shape),
      ),
      'castRayAll',
    );
    check(
      nearest?.collider === hits[0]?.shape.userData && near(nearest?.distance, hits[0]?.distance),
      'castRay',
    );
    check(distances[0] === (nearest?.distance ?? Infinity), 'castRays');
    check(near(world.sweepShape(probe, to)?.fraction, sweepShape(probe, to, shapes)?.fraction), 'sweepShape');
    check(world.hasLineOfSight(from, to) === hasLineOfSight(from, to, shapes), 'hasLineOfSight');
    check(same(world.queryShape(probe), findOverlaps(probe, shapes)), 'queryShape');
    check(
      same(
        world.queryPoint(from),
        shapes.filter((shape) => shape.containsPoint(from)),
      ),
      'queryPoint',
    );
    const area = probe.getAABB();
    const meets = ({ min, max }) => [0, 1].every((k) => min[k] <= area.max[k] && max[k] >= area.min[k]);
    check(
      same(
        world.queryAABB(area),
        shapes.filter((shape) => meets(shape.getAABB())),
      ),
      'queryAABB',
    );
    const view = { origin: from, range: 8 };
    check(
      near(areaOf(world.visibilityPolygon(view)), areaOf(visibilityPolygon(view, shapes))),
      'visibilityPolygon',
    );
  }
});

test('ties go to the lowest id, whichever slots and trees the colliders are in', () => {
  const world = new World();
  for (const spare of [addWall(world, 0), addWall(world, 0), addWall(world, 0)]) spare.remove();
  const colliders = ['kinematic', 'static', 'dynamic', 'static'].map(
    (type) => addWall(world, 5, { type }).colliders[0],
  );
  expect(world.castRay([0, 0], [1, 0], 9).collider).toBe(colliders[0]);
  expect(world.sweepShape(box(1, 1), [9, 0]).collider).toBe(colliders[0]);
  expect(idsOf(world.castRayAll([0, 0], [1, 0], 9).map((hit) => hit.collider))).toEqual(idsOf(colliders));
  expect(idsOf(world.queryPoint([5, 0]))).toEqual(idsOf(colliders));
});

test('filters choose by mask, body, sensor and test', () => {
  const world = new World();
  const [, first, second] = [
    addWall(world, 3, { sensor: true }),
    addWall(world, 6),
    addWall(world, 9, { category: 2 ** 31 }),
    addWall(world, 12),
  ];
  const reach = (filter) => world.castRay([0, 0], [1, 0], 99, filter)?.distance;
  expect(reach()).toBe(5);
  expect(reach({ sensors: true })).toBe(2);
  expect([reach({ mask: 2 ** 31 }), reach({ mask: ~1 }), reach({ mask: 0 })]).toEqual([8, 8, undefined]);
  expect([reach({ ignore: first }), reach({ ignore: [first, second] })]).toEqual([8, 11]);
  expect(reach({ test: ({ body }) => world.queryPoint([9, 0])[0].body === body })).toBe(8);
  expect(reach({ test: ({ body }) => body !== first || !body.remove() })).toBe(8);
});

test('a body stands for its position, and does not block its own sight', () => {
  const world = new World();
  const [guard, thief] = [0, 10].map((x) =>
    world.createBody({ shape: new Circle({ radius: 1 }), position: [x, 0] }),
  );
  expect([world.hasLineOfSight(guard, thief), world.hasLineOfSight(guard, [10, 0])]).toEqual([true, false]);
  expect(world.castRay(guard, [1, 0], 99, { ignore: guard }).body).toBe(thief);
  expect(world.queryPoint(thief)).toHaveLength(1);
  addWall(world, 5);
  expect(world.hasLineOfSight(guard, thief)).toBe(false);
  expect(world.visibilityPolygon({ origin: guard, range: 9, fieldOfView: Math.PI / 2 })).toEqual(
    closeTo([
      [0, 0],
      [4, -4],
      [4, 4],
    ]),
  );
});

test('a resting body can look past its floor', () => {
  const world = new World();
  world.createBody({ type: 'static', shape: box(40, 2, 0, -1) });
  const wall = addWall(world, 10);
  const body = world.createBody({ shape: new Circle({ radius: 0.5 }), position: [0, 0.495] });
  const shape = body.colliders[0].getShape();
  expect(world.sweepShape(shape, [20, 0], { ignore: body }).fraction).toBe(0);
  expect(world.sweepShape(shape, [20, 0], { ignore: body, ignoreInitialOverlap: true }).body).toBe(wall);
});

test('a one-way collider stops rays, sweeps and sight from its solid side only', () => {
  const world = new World();
  addWall(world, 0, { oneWay: [1, 0], rotation: Math.PI / 2 });
  const stopped = (from, move) => [
    world.castRay(from, move, 9) !== null,
    world.sweepShape(box(1, 1, ...from), move) !== null,
    !world.hasLineOfSight(from, [from[0] + move[0], from[1] + move[1]]),
    areaOf(world.visibilityPolygon({ origin: from, range: 9, direction: move, fieldOfView: 0.1 })) < 3,
  ];
  expect(stopped([0, 3], [0, -9])).toEqual([true, true, true, true]);
  for (const [from, move] of [
    [
      [0, -3],
      [0, 9],
    ],
    [
      [-7, 0],
      [9, 0],
    ],
    [
      [0, 0.9],
      [0, -9],
    ],
  ]) {
    expect(stopped(from, move)).toEqual([false, false, false, false]);
  }
});

describe('a raycaster', () => {
  test('faces with its body, ignores it and is always current', () => {
    const world = new World({ gravity: [0, 0] });
    const wall = addWall(world, 10);
    const body = world.createBody({
      shape: new Circle({ radius: 1 }),
      rotation: Math.PI / 2,
      velocity: [60, 0],
    });
    const eye = world.createRaycaster(body, { maxDistance: 20, offset: [0.5, 0], rotation: -Math.PI / 2 });
    expect([eye.origin, eye.direction, eye.hit.point]).toEqual([
      [0, 0.5],
      [1, 0],
      [9, 0.5],
    ]);
    world.step();
    expect(eye.hit.distance).toBeCloseTo(8, 9);
    wall.position = [30, 0];
    expect(eye.hit).toBeNull();
  });

  test('goes when it or its body is removed', () => {
    const world = new World();
    const bodies = [addWall(world, 0), addWall(world, 5), addWall(world, 10)];
    const eyes = bodies.map((body) => world.createRaycaster(body, { maxDistance: Infinity }));
    eyes[0].remove();
    eyes[0].remove();
    bodies[1].remove();
    expect(eyes.map(({ removed }) => removed)).toEqual([true, true, false]);
    expect([eyes[0].hit, eyes[1].hit, world.raycasters.length]).toEqual([null, null, 1]);
    expect(() => world.createRaycaster(bodies[1], { maxDistance: 1 })).toThrow(/removed/);
  });
});

test('bad input is refused by name, before anything is written', () => {
  const world = new World();
  const [body, stranger] = [addWall(world, 5), addWall(new World(), 0)];
  const distances = new Float64Array(2);
  const batch = (...ray) => world.castRays(new Float64Array([0, 0, 1, 0, 9, ...ray]), distances);
  expect(() => batch(0, 0, 0, 0, 9)).toThrow(/direction of ray 1/);
  expect(() => batch(NaN, 0, 1, 0, 9)).toThrow(/origin of ray 1/);
  expect(() => batch(0, 0, 1, 0, -1)).toThrow(/maxDistance of ray 1/);
  expect(() => batch(0)).toThrow(/rays.length.*5/);
  expect(() => batch(0, 0, 1, 0, 9, 0, 0, 1, 0, 9)).toThrow(/distances.length/);
  expect([...distances]).toEqual([0, 0]);
  expect(() => world.castRays([0, 0, 1, 0, 9], distances)).toThrow(/rays.*Float64Array/);
  expect(() => world.castRay([0, 0], [1, 0], 9, { sensor: true })).toThrow(/'sensor'.*'sensors'/);
  expect(() => world.castRay([0, 0], [1, 0], 9, { ignore: stranger })).toThrow(/filter.ignore.*this world/);
  expect(() => world.hasLineOfSight(body, stranger)).toThrow(/to.*this world/);
  expect(() => world.queryAABB({ min: [1, 1], max: [0, 2] })).toThrow(/box.max/);
  expect(() => world.queryShape(body)).toThrow(/shape must be/);
  expect(() => world.createRaycaster(body, {})).toThrow(/maxDistance/);
});
