import { Circle, Rectangle, World } from 'carom';
import { Terrain } from 'carom/terrain';
import { describe, expect, test } from 'vitest';
import { closeTo } from '../close-to.js';
import { add, box, demand, dot, seeded, subtract, TRIALS } from '../reference-geometry.js';
import { block } from './ground.js';

const run = (world, steps) => {
  for (let i = 0; i < steps; i++) world.step();
};

/** A slab, 60 m long, whose top passes through the origin at `angle`. Caves under it break that top into many pieces. */
function riddledSlab({ meter, up, angle }, seed) {
  const random = seeded(seed);
  const tangent = [Math.cos(angle), Math.sin(angle)];
  const normal = [-up * tangent[1], up * tangent[0]];
  const at = (along, height) => add(add([0, 0], tangent, along * meter), normal, height * meter);
  // Gravity is square to the slab, so that what slides on it keeps its speed.
  const world = new World({ unitsPerMeter: meter, gravity: at(0, -9.81) });
  const terrain = new Terrain(world, [
    { outline: block(-30, -4, 30, 0).outline.map((point) => at(...point)) },
  ]);
  for (let i = 0; i < 120; i++) {
    const radius = random.between(0.1, 0.4);
    const position = at(random.between(-25, 25), -radius - random.between(0.03, 0.5));
    terrain.carve(new Circle({ radius: radius * meter, position }));
  }
  return { world, terrain, at, tangent, normal };
}

describe.each([
  { meter: 1, up: 1, angle: 0.37 },
  { meter: 32, up: -1, angle: 0 },
])('joins, at $meter units a metre and $angle radians', (frame) => {
  const { meter, angle } = frame;
  const seeds = Array.from({ length: TRIALS }, (_, i) => i + 1);

  test.each(
    seeds.flatMap((seed) => ['box', 'ball'].flatMap((kind) => [6, 20].map((speed) => [kind, speed, seed]))),
  )('do not bump a %s at %i m/s, seed %i', (kind, speed, seed) => {
    const { world, at, tangent, normal } = riddledSlab(frame, seed);
    const size = { width: meter, height: meter };
    const body = world.createBody({
      ...(kind === 'box'
        ? { shape: new Rectangle(size), friction: 0 }
        : { shape: new Circle({ radius: meter / 2 }) }),
      position: at(-22, 0.5),
      rotation: angle,
    });
    run(world, 20);
    body.velocity = at(speed, 0);
    if (kind === 'ball') body.angularVelocity = -frame.up * 2 * speed;
    const touched = new Set();
    for (let step = 0; step < (44 / speed) * 60; step++) {
      world.step();
      for (const { colliderB } of body.getContacts()) touched.add(colliderB);
      demand(Math.abs(dot(body.position, normal) / meter - 0.5) < 0.001, 'the height', body.position);
      // A fast ball strays by up to 0.4% of its speed over a floor of plain tiles too.
      demand(Math.abs(dot(body.velocity, normal) / meter) < 0.005 * speed, 'a bump', body.velocity);
    }
    expect(touched.size).toBeGreaterThan(20);
    expect(dot(body.velocity, tangent) / meter / speed).toBeCloseTo(1, 2);
  });

  test('let no ray through, and bend none that passes beside them', () => {
    const { world, terrain, at, normal } = riddledSlab(frame, 1);
    const joins = terrain.body.colliders
      .flatMap((collider) => collider.getShape().getVertices())
      .filter(
        (vertex) => Math.abs(dot(vertex, normal)) < 0.001 * meter && Math.hypot(...vertex) < 29 * meter,
      );
    expect(joins.length).toBeGreaterThan(40);
    for (const join of joins) {
      for (const away of [at(0, 2), at(3, 1), at(-3, 1)]) {
        const hit = world.castRay(add(join, away), subtract([0, 0], away), Infinity);
        expect(hit.distance / meter).toBeCloseTo(Math.hypot(...away) / meter, 3);
        const beside = world.castRay(add(add(join, away), at(0.001, 0)), subtract([0, 0], away), Infinity);
        expect(beside.normal).toEqual(closeTo(normal, 2));
      }
      expect(world.queryPoint(add(join, at(0, -0.01)))).not.toEqual([]);
      expect(world.queryPoint(add(join, at(0, 0.01)))).toEqual([]);
    }
  });
});

describe('an edit', () => {
  function sleepingCrates() {
    const world = new World();
    const terrain = new Terrain(world, [block(-50, -10, 50, 0)]);
    const crates = [-40, 3].map((x) => world.createBody({ shape: box(1, 1), position: [x, 0.5] }));
    run(world, 60);
    expect(crates.map(({ awake }) => awake)).toEqual([false, false]);
    return { world, terrain, crates };
  }

  test('drops what slept on the ground that it takes, and lets what is far away sleep', () => {
    const { world, terrain, crates } = sleepingCrates();
    terrain.carve(box(3, 4, 3, 0));
    world.step();
    expect(crates.map(({ awake }) => awake)).toEqual([false, true]);
    run(world, 120);
    expect(crates[1].position).toEqual(closeTo([3, -1.5], 2));
  });

  test('lifts a sleeper that it fills ground into', () => {
    const { world, terrain, crates } = sleepingCrates();
    terrain.fill(box(3, 0.4, 3, 0));
    run(world, 120);
    expect(crates[1].y).toBeCloseTo(0.7, 2);
  });

  test('lifts a sleeper on other scenery too', () => {
    const world = new World();
    const terrain = new Terrain(world, []);
    world.createBody({ type: 'static', shape: box(9, 1, 0, -0.5) });
    const crate = world.createBody({ shape: box(1, 1), position: [0, 0.5] });
    run(world, 60);
    terrain.fill(box(3, 0.4));
    run(world, 120);
    expect(crate.y).toBeCloseTo(0.7, 2);
  });

  test('does not stir a crate when the ground under it is only laid again', () => {
    const { world, terrain, crates } = sleepingCrates();
    for (let i = 0; i < 20; i++) {
      terrain.carve(new Circle({ radius: 0.3, position: [2 + i / 10, -1 - (i % 3) / 2] }));
      run(world, 3);
      expect(crates[1].position).toEqual(closeTo([3, 0.5], 2.5));
    }
  });

  test('that misses changes nothing', () => {
    const { world, terrain } = sleepingCrates();
    const hash = world.hash();
    expect(terrain.carve(new Circle({ radius: 1, position: [3, 1.5] }))).toBe(0);
    expect(terrain.fill(new Circle({ radius: 1, position: [3, -1.5] }))).toBe(0);
    expect(world.hash()).toBe(hash);
  });

  test('works in the handler of the hit that causes it', () => {
    const { world, terrain } = sleepingCrates();
    const shell = world.createBody({
      shape: new Circle({ radius: 0.1 }),
      position: [20, 5],
      velocity: [0, -90],
    });
    shell.on('contactBegin', () => {
      terrain.carve(new Circle({ radius: 2, position: [shell.x, 0] }));
      shell.remove();
    });
    run(world, 10);
    expect(world.castRay([20, 5], [0, -1], 20).point).toEqual(closeTo([20, -2], 3));
  });

  test('replaces no more pieces in a large map than in a small one', () => {
    const replaced = [20, 200].map((half) => {
      const outline = Array.from({ length: 8 * half + 1 }, (_, i) => [i / 4 - half, Math.sin(i - 4 * half)]);
      const terrain = new Terrain(new World(), [{ outline: [...outline, [half, -9], [-half, -9]] }]);
      const { colliders } = terrain.body;
      terrain.carve(new Circle({ radius: 1, position: [5, 0] }));
      return colliders.filter(({ removed }) => removed).length;
    });
    expect(replaced[0]).toBeGreaterThan(0);
    expect(replaced[1]).toBe(replaced[0]);
  });
});
