import { Circle, createChain, Polygon, Rectangle, regularPolygonVertices, World } from 'carom';
import { describe, expect, test } from 'vitest';
import { motionOf } from './snapshots/observe.js';

const ball = new Circle({ radius: 0.5 });
const box = new Rectangle({ width: 1, height: 1 });

function stepTimes(world, steps) {
  for (let i = 0; i < steps; i++) world.step();
}

/** A floor, with a stack of three boxes at x = 0. */
function makeStack() {
  const world = new World({ allowSleep: false });
  world.createBody({ type: 'static', shape: new Rectangle({ width: 40, height: 1 }), position: [0, -0.5] });
  const stack = [0.5, 1.5, 2.5].map((y) => world.createBody({ shape: box, position: [0, y] }));
  stepTimes(world, 10);
  return { world, stack };
}

describe('limits', () => {
  const circle = (count) =>
    Array.from({ length: count }, (_, i) => [
      Math.cos((2 * Math.PI * i) / count),
      Math.sin((2 * Math.PI * i) / count),
    ]);

  test.each([
    ['a coordinate', 1e12, 1.1e12, (x) => new World().createBody({ position: [x, 0] })],
    ['a speed', 1e12, 1.1e12, (x) => new World().createBody({ velocity: [0, x] })],
    ['a great mass', 1e20, 1.1e20, (mass) => new World().createBody({ mass })],
    ['a small mass', 1e-15, 0.9e-15, (mass) => new World().createBody({ mass })],
    ['a size', 1e-9, 0.9e-9, (radius) => new Circle({ radius })],
    ['the corners of a polygon', 1024, 1025, (count) => new Polygon({ vertices: circle(count) })],
    ['the sides of a regular polygon', 1024, 1e9, (sides) => regularPolygonVertices(sides, 1)],
    ['the points of a chain', 1000, 100_001, (count) => createChain(circle(count))],
    ['sub-steps', 256, 257, (subSteps) => new World({ subSteps })],
  ])('on %s take %d and refuse %d', (_, within, beyond, make) => {
    expect(() => make(within)).not.toThrow();
    expect(() => make(beyond)).toThrow(RangeError);
  });

  test('on colliders refuse the whole body', () => {
    const world = new World();
    expect(() => world.createBody({ shape: Array(2_000_001).fill(ball) })).toThrow(
      /number of colliders .* 2000000/,
    );
    expect(world.hash()).toBe(new World().hash());
  });

  test('on snapshots refuse more than a gibibyte, unread', () => {
    expect(() => World.fromSnapshot(new Uint8Array(2 ** 30 + 16))).toThrow(/its length .* 1073741824/);
  });
});

describe('a body whose numbers run away', () => {
  test('is reported once, and set aside where the step began', () => {
    const world = new World({ gravity: [0, -1e12] });
    const body = world.createBody({ shape: ball, position: [1, 2], gravityScale: 1e12 });
    const reported = [];
    world.on('runaway', (event) => reported.push([event.body.id, world.stats.runaways]));
    stepTimes(world, 3);
    expect(reported).toEqual([[body.id, 1]]);
    expect(body).toMatchObject({ enabled: false, position: [1, 2], velocity: [0, 0] });
    expect(World.fromSnapshot(world.snapshot()).hash()).toBe(world.hash());
  });

  test.each([
    ['lies on it', () => {}],
    ['is welded to it', (world, bodyA, bodyB) => world.createJoint({ type: 'weld', bodyA, bodyB })],
    ['is hinged to it', (world, bodyA, bodyB) => world.createJoint({ type: 'revolute', bodyA, bodyB })],
  ])('leaves a stack standing, though it %s', (_, link) => {
    const { world, stack } = makeStack();
    const culprit = world.createBody({ shape: box, position: [0, 3.5], mass: 1e-9 });
    link(world, stack[2], culprit);
    stepTimes(world, 5);
    // The force is within bounds for the mass that the body has when it is applied.
    culprit.mass = 1;
    culprit.applyForce([0, -1e12]);
    culprit.mass = 1e-9;
    stepTimes(world, 30);
    expect(world.bodies.filter((body) => !body.enabled).map(({ id }) => id)).toEqual([culprit.id]);
    stack.forEach((body, i) => expect(Math.hypot(body.x, body.y - 0.5 - i)).toBeLessThan(0.02));
  });

  test.each([
    ['restitution', { restitution: 1e12, velocity: [0, -9] }],
    ['friction and surface speed', { friction: 1e12, surfaceSpeed: 1e12 }],
    ['mass and speed', { mass: 1e20, velocity: [0, -1e12] }],
    ['spin', { angularVelocity: 1e12 }],
    ['lightness', { mass: 1e-15, gravityScale: 1e12 }],
  ])('through the greatest %s leaves all values finite, and a distant stack as it would be', (_, options) => {
    const [calm, wild] = [makeStack(), makeStack()];
    const { world } = wild;
    world.createBody({
      type: 'static',
      shape: new Rectangle({ width: 9, height: 1 }),
      position: [0, -1000.5],
      mask: 2,
    });
    for (const more of [{ position: [0, -999.5] }, { position: [0.1, -998.5], ...options }]) {
      world.createBody({ shape: box, category: 2, mask: 3, ...more });
    }
    for (const { colliders } of world.bodies.slice(0, 4)) colliders[0].mask = 1;
    for (const { colliders } of calm.world.bodies) colliders[0].mask = 1;
    for (const each of [calm, wild]) stepTimes(each.world, 20);
    expect(motionOf(world).every(Number.isFinite)).toBe(true);
    expect(wild.stack.map((body) => body.position)).toEqual(calm.stack.map((body) => body.position));
    expect(World.fromSnapshot(world.snapshot()).hash()).toBe(world.hash());
  });
});

describe('thousands of bodies on one spot', () => {
  test.each([
    ['balls', { shape: ball }],
    ['boxes', { shape: box }],
    ['bullets', { shape: ball, bullet: true }],
    ['sensors', { shape: ball, sensor: true }],
    ['static sensors', { shape: ball, sensor: true, type: 'static' }],
    ['kinematic sensors', { shape: ball, sensor: true, type: 'kinematic' }],
  ])('make a bounded number of pairs, as %s', (_, options) => {
    const world = new World({ gravity: [0, 0] });
    for (let i = 0; i < 1500; i++) world.createBody(options);
    stepTimes(world, 1);
    // Every pair would be over a million.
    expect(world.stats.pairs).toBeLessThan(1500 * 130);
    expect(motionOf(world).every(Number.isFinite)).toBe(true);
  });

  test('spread out, and do so alike after a restore', () => {
    const world = new World({ gravity: [0, 0] });
    for (let i = 0; i < 200; i++)
      world.createBody({ shape: ball, position: [Math.sin(i) / 99, Math.cos(i * i) / 99] });
    stepTimes(world, 3);
    const copy = World.fromSnapshot(world.snapshot());
    for (const each of [world, copy]) stepTimes(each, 60);
    expect(copy.hash()).toBe(world.hash());
    expect(Math.max(...world.bodies.map(({ x, y }) => Math.hypot(x, y)))).toBeGreaterThan(3);
  });
});
