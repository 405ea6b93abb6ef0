import { CharacterController, Circle, World } from 'carom';
import { describe, expect, test } from 'vitest';
import { addBalls, buildLevel, TILE } from './level.js';
import { handlesOf } from './observe.js';
import { buildSmallWorld } from './small-world.js';

const ball = new Circle({ radius: 0.5 });

const run = (world, steps) => Array.from({ length: steps }, () => (world.step(), world.hash()));

describe('a checkpoint', () => {
  test('brings back the state, byte for byte, any number of times', () => {
    const world = buildSmallWorld();
    const bytes = world.snapshot();
    const checkpoint = world.checkpoint();
    const future = run(world, 20);
    for (let i = 0; i < 3; i++) {
      world.gravity = [3, 3];
      world.restore(checkpoint);
      expect(Buffer.compare(world.snapshot(), bytes)).toBe(0);
      expect(run(world, 20)).toEqual(future);
    }
    expect(checkpoint.stepCount).toBe(50);
  });

  test('brings back handles with their userData and handlers, and removes later ones', () => {
    const world = buildSmallWorld();
    const handles = handlesOf(world);
    const sleeper = world.getBody(2);
    const heard = [];
    sleeper.userData = 'mine';
    sleeper.on('wake', ({ body }) => heard.push(body.userData));
    const checkpoint = world.checkpoint();
    for (const body of world.bodies) body.remove();
    const later = [world.createBody({ shape: ball }), new CharacterController(world, { shape: ball })];
    world.step();

    world.restore(checkpoint);
    expect(handlesOf(world).map((handle, i) => handle === handles[i] && !handle.removed)).toEqual(
      handles.map(() => true),
    );
    expect(later.map(({ removed }) => removed)).toEqual([true, true]);
    heard.length = 0;
    sleeper.awake = true;
    world.step();
    expect(heard).toEqual(['mine']);
  });

  test('undoes the making, moving and removing of static bodies, for queries too', () => {
    const world = buildLevel(500);
    addBalls(world, 5);
    run(world, 30);
    const checkpoint = world.checkpoint();
    const future = run(world, 30);
    const depths = () => [-20, -17, 10].map((x) => world.castRay([x, 5], [0, -1], 50).distance);
    world.getBody(6).remove();
    world.getBody(9).position = [-17, 2];
    world.createBody({ type: 'static', shape: TILE, position: [10, 3] });
    run(world, 5);
    const changed = world.checkpoint();

    world.restore(checkpoint);
    expect(depths()).toEqual([5, 5, 5]);
    expect(run(world, 30)).toEqual(future);
    world.restore(changed);
    expect(depths()).toEqual([6, 2.5, 1.5]);
  });

  test('holds what moves, and shares the level with the others', () => {
    const world = buildLevel(5000);
    addBalls(world, 20);
    run(world, 1);
    const kept = [world.checkpoint()];
    const before = process.memoryUsage().arrayBuffers;
    for (let i = 0; i < 50; i++) {
      world.step();
      kept.push(world.checkpoint());
    }
    expect((process.memoryUsage().arrayBuffers - before) / kept.length).toBeLessThan(100_000);
  });

  test('can be taken in a handler', () => {
    const world = buildSmallWorld();
    let checkpoint;
    world.on('afterStep', () => (checkpoint ??= world.checkpoint()));
    const hashes = run(world, 10);
    world.restore(checkpoint);
    expect([world.hash(), ...run(world, 9)]).toEqual(hashes);
  });

  test('is refused by another world, with a base, and inside shouldCollide', () => {
    const world = buildSmallWorld();
    const checkpoint = world.checkpoint();
    expect(() => new World().restore(checkpoint)).toThrow(/another world/);
    expect(() => World.fromSnapshot(checkpoint)).toThrow(/another world/);
    expect(() => world.restore(checkpoint, { base: world.snapshot() })).toThrow(/base/);
    expect(() => world.restore(structuredClone(checkpoint))).toThrow(TypeError);
    world.shouldCollide = () => world.checkpoint();
    expect(() => world.step()).toThrow(/inside preSolve, shouldCollide/);
  });
});

describe('the clock of advance', () => {
  test.each([
    ['a checkpoint', (world) => world.checkpoint(), undefined],
    ['bytes with keepClock', (world) => world.snapshot(), { keepClock: true }],
  ])('runs on through restores of %s in every frame', (_, save, options) => {
    const world = new World();
    world.createBody({ shape: ball });
    const saved = save(world);
    let steps = 0;
    for (let frame = 0; frame < 1440; frame++) {
      world.restore(saved, options);
      steps += world.advance(1 / 144);
    }
    expect(steps).toBe(600);
  });

  test('goes back with a checkpoint if keepClock is false', () => {
    const world = new World({ timeStep: 1 });
    world.advance(0.25);
    const checkpoint = world.checkpoint();
    world.advance(0.5);
    world.restore(checkpoint, { keepClock: false });
    expect(world.alpha).toBe(0.25);
    expect(() => world.restore(checkpoint, { keepClock: 1 })).toThrow(/keepClock/);
  });
});

test.each([
  ['a checkpoint', (world) => world.checkpoint()],
  ['the very array', (world) => world.snapshot()],
  ['an ArrayBuffer', (world) => world.snapshot().buffer],
])("stats are that moment's after restoring %s", (_, save) => {
  const world = buildSmallWorld();
  const { stats } = world;
  const saved = save(world);
  for (const body of world.bodies) body.remove();
  world.step();
  world.restore(saved);
  expect(stats.contacts).toBeGreaterThan(0);
  expect(world.stats).toEqual(stats);
});
