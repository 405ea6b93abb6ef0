import { CharacterController, Circle, Rectangle, World } from 'carom';
import { describe, expect, test } from 'vitest';
import { handlesOf, recordEvents } from './observe.js';
import { buildSmallWorld } from './small-world.js';

const ball = new Circle({ radius: 0.5 });

function expectSame(actual, expected) {
  expect(actual.map((handle, i) => handle === expected[i] && !handle.removed)).toEqual(
    expected.map(() => true),
  );
}

describe('restore', () => {
  test('reads an array that has been changed', () => {
    const world = buildSmallWorld();
    const other = World.fromSnapshot(world.snapshot());
    other.getBody(3).velocity = [2, 0];
    const bytes = world.snapshot();
    bytes[100] ^= 1;
    expect(() => world.restore(bytes)).toThrow(/checksum/);
    bytes.set(other.snapshot());
    world.restore(bytes);
    expect(world.getBody(3).velocity).toEqual([2, 0]);
    expect(world.hash()).toBe(other.hash());
  });

  test.each([
    ['the very array', (bytes) => bytes],
    ['a copy', (bytes) => bytes.slice()],
  ])('of %s keeps live handles, their userData and their handlers, and fires nothing', (_, pass) => {
    const world = buildSmallWorld();
    const handles = handlesOf(world);
    const bytes = world.snapshot();
    const heard = [];
    world.getBody(2).on('wake', () => heard.push('wake'));
    world.getBody(2).userData = world.joints[0].userData = world.getBody(2).colliders[0].userData = 'mine';
    for (let i = 0; i < 20; i++) world.step();
    const log = recordEvents(world);
    world.restore(pass(bytes));
    expectSame(handlesOf(world), handles);
    expect(handles.filter(({ userData }) => userData === 'mine')).toHaveLength(3);
    expect(log).toEqual([]);
    world.getBody(2).awake = true;
    world.step();
    expect(heard).toEqual(['wake']);
  });

  test('of the very array revives what was removed, and of a copy makes it anew', () => {
    const world = buildSmallWorld();
    const handles = handlesOf(world);
    const bytes = world.snapshot();
    const hash = world.hash();
    world.getBody(5).userData = 'bob';
    for (const body of world.bodies) body.remove();
    world.step();
    world.restore(bytes.slice());
    const anew = handlesOf(world);
    expect(handles.every(({ removed }) => removed)).toBe(true);
    expect([world.hash(), world.getBody(5).userData]).toEqual([hash, undefined]);
    world.restore(bytes);
    expectSame(handlesOf(world), handles);
    expect(anew.every(({ removed }) => removed)).toBe(true);
    expect([world.hash(), world.getBody(5).userData]).toEqual([hash, 'bob']);
  });

  test('removes what was made later, and hands out its ids again', () => {
    const world = buildSmallWorld();
    const floor = world.getBody(1);
    const bytes = world.snapshot();
    const make = () => {
      const body = world.createBody({ shape: ball, position: [3, 9] });
      const joint = world.createJoint({ type: 'weld', bodyA: floor, bodyB: body });
      const raycaster = world.createRaycaster(floor, { maxDistance: 1 });
      return [
        body,
        floor.addCollider(ball),
        joint,
        raycaster,
        new CharacterController(world, { shape: ball }),
      ];
    };
    const later = make();
    world.restore(bytes);
    expect(later.every(({ removed }) => removed)).toBe(true);
    expect([later[0].position, later[1].friction, floor.colliders.length]).toEqual([[3, 9], 0.6, 3]);
    expect(() => later[0].applyForce([1, 0])).toThrow(/removed/);
    expect(make().map(({ id }) => id)).toEqual(later.map(({ id }) => id));
  });

  test('tells apart two bodies that had one id in different pasts', () => {
    const world = new World();
    const empty = world.snapshot();
    const first = world.createBody({ shape: ball });
    const withFirst = world.snapshot();
    world.restore(empty);
    const second = world.createBody();
    world.restore(withFirst);
    expect([first.id === second.id, first.removed, second.removed]).toEqual([true, false, true]);
  });

  test('goes by the bytes when the very array has been overwritten', () => {
    const [world, other] = [1, 2].map((radius) => {
      const world = new World();
      world.createBody({ shape: new Circle({ radius }) });
      return world;
    });
    const bytes = world.snapshot();
    bytes.set(other.snapshot());
    world.restore(bytes);
    expect(world.bodies[0].colliders[0].getShape().radius).toBe(2);
  });

  test('brings back pending forces, pending ends and the time left over', () => {
    const world = buildSmallWorld();
    world.advance(0.005);
    const copy = World.fromSnapshot(world.snapshot());
    const ends = [];
    copy.on('contactEnd', ({ bodyA, bodyB, colliderB }) =>
      ends.push([bodyA === copy.getBody(1), bodyB.id, bodyB.removed, colliderB.body === bodyB]),
    );
    expect(copy.alpha).toBe(0.25);
    expect([world.advance(0.015), copy.advance(0.015)]).toEqual([1, 1]);
    expect(ends).toEqual([[true, 4, true, true]]);
    expect(copy.hash()).toBe(world.hash());
  });

  test('takes the options of the snapshot, and keeps the back end', () => {
    const source = buildSmallWorld();
    const world = new World({ unitsPerMeter: 32, subSteps: 1, allowSleep: false, backend: 'js' });
    world.createBody({ shape: new Rectangle({ width: 3, height: 1 }) });
    world.restore(source.snapshot());
    expect(world).toMatchObject({ unitsPerMeter: 1, timeStep: 0.02, backend: 'js' });
    for (let i = 0; i < 30; i++) for (const each of [source, world]) each.step();
    expect(world.hash()).toBe(source.hash());
  });

  test('keeps the callbacks of live filters', () => {
    const world = buildSmallWorld();
    const blind = world.createRaycaster(world.getBody(2), { maxDistance: 9, filter: { test: () => false } });
    world.restore(world.snapshot().slice());
    expect([blind.removed, blind.hit]).toEqual([false, null]);
    expect(World.fromSnapshot(world.snapshot()).raycasters[1].hit.body.id).toBe(3);
  });
});

describe('inside a step', () => {
  test('a snapshot in afterStep is the one that follows the step', () => {
    const world = buildSmallWorld();
    let inside;
    world.on('afterStep', () => (inside = world.snapshot()));
    world.step();
    expect(Buffer.compare(inside, world.snapshot())).toBe(0);
  });

  test('a snapshot in beforeStep leads to the same step', () => {
    const world = buildSmallWorld();
    let copy;
    world.on('beforeStep', () => (copy = World.fromSnapshot(world.snapshot())));
    world.step();
    copy.step();
    expect(copy.hash()).toBe(world.hash());
  });

  test.each(['beforeStep', 'contactEnd', 'afterStep'])('restore throws in %s', (name) => {
    const world = buildSmallWorld();
    const bytes = world.snapshot();
    world.on(name, () => world.restore(bytes));
    expect(() => world.step()).toThrow(/restore cannot be called from inside a step/);
    expect(world.stepCount).toBe(51);
  });

  test.each(['snapshot', 'hash', 'restore'])('%s throws in shouldCollide', (method) => {
    const world = buildSmallWorld();
    const bytes = world.snapshot();
    world.shouldCollide = () => world[method](bytes);
    expect(() => world.step()).toThrow(/inside preSolve, shouldCollide/);
  });
});
