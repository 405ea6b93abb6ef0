import { Circle, Polygon, Rectangle, World } from 'carom';
import { expect, test } from 'vitest';
import { record } from './recorder.js';

const NAMES = 'awake asleep bullet kinematic static sensor disabled bounds contact joint ray hit'.split(' ');
const colors = Object.fromEntries(NAMES.map((name) => [name, name]));
const square = new Rectangle({ width: 1, height: 1 });

/** Matches the same nested lists of numbers, to within half a unit of the given decimal place. */
const near = (value, digits = 9) =>
  Array.isArray(value) ? value.map((item) => near(item, digits)) : expect.closeTo(value, digits);

test('colours each collider by its state, and leaves sensors empty', () => {
  const world = new World();
  const add = (options) =>
    world.createBody({ shape: square, position: [2 * world.bodies.length, 0], ...options });
  add();
  add().awake = false;
  add({ bullet: true });
  add({ type: 'kinematic' });
  add({ type: 'static' });
  add({ sensor: true });
  add().enabled = false;
  add().remove();
  const { polygons } = record(world, { colors });
  expect(polygons.map(({ color }) => color)).toEqual(NAMES.slice(0, 7));
  expect(polygons.filter(({ filled }) => !filled)).toEqual([polygons[5]]);
});

test('draws the colliders of a moving body where getShape puts them, and their bounds', () => {
  const world = new World();
  const wedge = new Polygon({
    vertices: [
      [0, 0],
      [2, 0],
      [0, 1],
    ],
    position: [1, 1],
    rotation: 0.4,
    scale: [-1, 2],
  });
  const body = world.createBody({
    shape: [wedge, new Circle({ radius: 0.5, position: [3, 0] })],
    angularVelocity: 2,
  });
  for (let i = 0; i < 20; i++) world.step();
  const [polygon, circle] = body.colliders.map((collider) => collider.getShape());

  const marks = record(world, { bounds: true });
  expect(marks.polygons[0].vertices).toEqual(near(polygon.getVertices()));
  expect(marks.circles).toMatchObject([{ center: near(circle.position), radius: 0.5 }]);
  expect(marks.lines).toMatchObject([{ from: near(circle.position), to: near(body.toWorld([3.5, 0])) }]);
  const { min, max } = polygon.getAABB();
  expect(marks.polygons[1].vertices).toEqual(near([min, [max[0], min[1]], max, [min[0], max[1]]]));
});

test('draws between two steps when asked to interpolate', () => {
  const world = new World({ gravity: [0, 0] });
  world.createBody({ shape: new Circle({ radius: 1 }), velocity: [60, 0] });
  world.advance(1.25 / 60);
  expect(record(world).circles[0].center).toEqual(near([1, 0]));
  expect(record(world, { interpolate: true }).circles[0].center).toEqual(near([0.25, 0]));
});

test.each([1, 32])('draws each contact once, with a normal of 0.3 m, at %d units a metre', (unit) => {
  const world = new World({ unitsPerMeter: unit });
  world.createBody({
    type: 'static',
    shape: new Rectangle({ width: 9, height: 2, position: [0, -unit], scale: unit }),
  });
  const ball = world.createBody({ shape: new Circle({ radius: unit }), position: [0, unit] });
  for (let i = 0; i < 10; i++) world.step();
  const draw = (options) => record(world, { shapes: false, contacts: true, ...options });

  expect(draw().points).toMatchObject([{ position: near([0, 0], 1) }]);
  expect(draw().lines).toMatchObject([{ to: near([0, 0.3 * unit], 1) }]);
  const ofBall = draw({ filter: ({ body }) => body === ball, normalLength: 2 });
  expect(ofBall.lines).toMatchObject([{ to: near([0, -2], 1) }]);
  expect(draw({ filter: () => false }).points).toEqual([]);
  expect(draw({ contacts: false }).points).toEqual([]);
});

test('draws a bounce that was over within the last step', () => {
  const world = new World({ gravity: [0, 0] });
  world.createBody({ type: 'static', shape: square, position: [2, 0] });
  world.createBody({ shape: new Circle({ radius: 0.5 }), velocity: [90, 0], restitution: 1 });
  const draw = () => record(world, { shapes: false, contacts: true });
  world.step();
  expect(draw().points).toMatchObject([{ position: near([1.5, 0], 2) }]);
  expect(draw().lines).toMatchObject([{ to: near([1.2, 0], 2) }]);
  world.step();
  expect(draw().points).toEqual([]);
});

test('draws a ray up to its hit, with the normal there, and otherwise for its range or a kilometre', () => {
  const world = new World({ gravity: [0, 0] });
  world.createBody({ type: 'static', shape: square, position: [5.5, 1] });
  const guard = world.createBody({ position: [0, 1] });
  const ahead = world.createRaycaster(guard, { maxDistance: 9, offset: [1, 0] });
  world.createRaycaster(guard, { maxDistance: 3, rotation: Math.PI / 2 });
  world.createRaycaster(guard, { maxDistance: Infinity, rotation: Math.PI });

  const { lines, points } = record(world, { colors, normalLength: 0.5 });
  expect(lines).toEqual([
    { from: [1, 1], to: [5, 1], color: 'hit' },
    { from: [5, 1], to: [4.5, 1], color: 'hit' },
    { from: [0, 1], to: [0, 4], color: 'ray' },
    { from: [0, 1], to: [-1000, 1], color: 'ray' },
  ]);
  expect(points).toEqual([{ position: [5, 1], color: 'hit' }]);
  expect(record(world, { colors, filter: (item) => item !== ahead }).lines).toEqual(lines.slice(2));
  expect(record(world, { raycasters: false }).lines).toEqual([]);

  guard.velocity = [0, 60];
  world.advance(1.5 / 60);
  expect(record(world, { interpolate: true }).lines[0].from).toEqual(near([1, 1.5]));
});

test('draws a joint as a path through its anchors, to the origins of the bodies that move', () => {
  const world = new World();
  const ground = world.createBody({ type: 'static', position: [-9, -9] });
  const [a, b] = [0, 4].map((x) => world.createBody({ shape: square, position: [x, 0] }));
  const trace = (options, filter) => {
    const joint = world.createJoint(options);
    expect(record(world, { joints: false }).points).toEqual([]);
    const { lines, points } = record(world, { filter });
    joint.remove();
    return [lines.map(({ from, to }) => `${from}>${to}`).join(' '), points.length];
  };

  const rod = { type: 'distance', bodyA: a, bodyB: b, anchorA: [1, 1], anchorB: [3, 1] };
  expect(trace(rod)).toEqual(['0,0>1,1 1,1>3,1 3,1>4,0', 2]);
  expect(trace({ ...rod, bodyA: ground })).toEqual(['1,1>3,1 3,1>4,0', 2]);
  expect(trace({ ...rod, type: 'pulley', groundAnchorA: [1, 5], groundAnchorB: [3, 5] })).toEqual([
    '0,0>1,1 1,1>1,5 1,5>3,5 3,5>3,1 3,1>4,0',
    4,
  ]);
  expect(trace({ type: 'mouse', body: b, target: [7, 7], anchor: [4, 1] })).toEqual(['7,7>4,1 4,1>4,0', 2]);
  expect(trace(rod, ({ body }) => body === b)).toEqual(trace(rod));
  expect(trace({ ...rod, bodyA: ground }, ({ body }) => body === a)).toEqual(['', 0]);
});
