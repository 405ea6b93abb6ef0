import { Circle, Rectangle, World } from 'carom';
import { describe, expect, test } from 'vitest';

const ball = new Circle({ radius: 0.4 });
const range = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const box = (width, height) => new Rectangle({ width, height });

function run(world, steps, before) {
  let dropped = 0;
  for (let i = 0; i < steps; i++) {
    before?.();
    world.step();
    dropped += world.stats.droppedPairs;
  }
  return dropped;
}

describe('sensors and refused pairs never cost a contact', () => {
  test('among balls that are drawn to one point, each with a wide sensor', () => {
    const [plain, sensing] = [false, true].map((hasSensors) => {
      const world = new World({ gravity: [0, 0], allowSleep: false });
      const balls = range(200, (i) =>
        world.createBody({
          shape: ball,
          position: [(i % 20) - 9.5, Math.floor(i / 20) - 4.4],
          linearDamping: 2,
        }),
      );
      if (hasSensors) for (const body of balls) body.addCollider(new Circle({ radius: 5 }), { sensor: true });
      let inside = 0;
      world.on('sensorBegin', ({ collider }) => (inside += +!collider.sensor));
      world.on('sensorEnd', ({ collider }) => (inside -= +!collider.sensor));
      const dropped = run(world, 60, () => balls.forEach((body) => body.applyForce([-body.x, -body.y])));
      const distances = balls.flatMap((a) =>
        balls.filter((b) => b !== a).map((b) => Math.hypot(a.x - b.x, a.y - b.y)),
      );
      return { dropped, inside, distances };
    });
    const nearest = ({ distances }) => distances.reduce((a, b) => Math.min(a, b));
    expect(sensing.dropped).toBe(0);
    expect(nearest(sensing)).toBeGreaterThan(0.75);
    expect(nearest(sensing)).toBeCloseTo(nearest(plain), 1);
    expect(sensing.inside).toBe(sensing.distances.filter((distance) => distance < 5.4).length);
  });

  const crowds = [
    ['static sensors', { type: 'static', sensor: true }],
    ['dynamic sensors', { sensor: true }],
    ['bodies that shouldCollide refuses', { userData: 'ghost' }],
    ['bodies that the masks refuse', { mask: 0 }],
  ];

  function insideCrowd(options, count) {
    const world = new World({ gravity: [0, 0] });
    world.shouldCollide = (a, b) => a.body.userData !== 'ghost' && b.body.userData !== 'ghost';
    range(count, () => world.createBody({ shape: new Circle({ radius: 6 }), ...options }));
    return world;
  }

  test.each(crowds)('of two balls that meet inside %s', (_, options) => {
    for (const count of [70, 200]) {
      const world = insideCrowd(options, count);
      const balls = [-1, 1].map((side) =>
        world.createBody({ shape: ball, position: [side, 0], velocity: [-4 * side, 0], restitution: 1 }),
      );
      let entries = 0;
      world.on('sensorBegin', ({ body }) => (entries += +balls.includes(body)));
      run(world, 15);
      expect(balls.map(({ velocity }) => velocity[0])).toEqual([expect.closeTo(-4, 6), expect.closeTo(4, 6)]);
      expect(entries).toBe(options.sensor ? 2 * count : 0);
    }
  });

  test.each(crowds)('of two balls that are made overlapping inside %s', (_, options) => {
    const world = insideCrowd(options, 140);
    const [a, b] = [0, 0.1].map((x) => world.createBody({ shape: ball, position: [x, 0] }));
    run(world, 30);
    expect(b.x - a.x).toBeGreaterThan(0.79);
  });
});

describe('a body with many pairs', () => {
  test('collides with another such', () => {
    const world = new World();
    world.createBody({ type: 'static', shape: box(200, 1), position: [0, -0.5], friction: 0 });
    const barges = [-1, 1].map((side) => {
      const velocity = [-2 * side, 0];
      range(70, (i) =>
        world.createBody({ shape: box(0.2, 0.2), position: [side * (2 + i / 4), 1.1], velocity }),
      );
      return world.createBody({ shape: box(20, 1), position: [side * 10.5, 0.5], velocity, friction: 0.5 });
    });
    expect(run(world, 60)).toBe(0);
    expect(barges[1].x - barges[0].x).toBeGreaterThan(19.98);
  });

  test('lands on ground that has as many', () => {
    const world = new World();
    world.createBody({ type: 'static', shape: box(600, 1), position: [0, -0.5] });
    const barge = world.createBody({ shape: box(225, 1), position: [-120, 1.5] });
    const grain = new Circle({ radius: 0.08 });
    range(1100, (i) => {
      world.createBody({ shape: grain, position: [-230 + i / 5, 2.08] });
      world.createBody({ shape: grain, position: [10 + i / 5, 0.08] });
    });
    expect(run(world, 45)).toBe(0);
    expect(barge.y).toBeCloseTo(0.5, 1);
  });

  test('has one contact for each pair of its colliders and those of another on the same spot', () => {
    const world = new World({ gravity: [0, 0] });
    const shape = range(400, (i) => new Circle({ radius: 0.5, position: [i % 20, Math.floor(i / 20)] }));
    const [first] = range(2, () => world.createBody({ shape }));
    world.step();
    // Each circle is near its twin and the twin's eight neighbours.
    expect(world.stats.pairs).toBe(58 * 58);
    first.position = [0, 0];
    world.step();
    expect(world.stats).toMatchObject({ pairs: 58 * 58, droppedPairs: 0 });
  });
});

describe('hundreds of bodies on one spot', () => {
  function heap(count, options) {
    const world = new World({ gravity: [0, 0], ...options });
    const bodies = range(count, (i) =>
      world.createBody({ shape: ball, position: [Math.sin(i) / 99, 0.45 + Math.cos(i * i) / 99] }),
    );
    return { world, bodies };
  }

  test('have every pair either kept or counted as dropped', () => {
    const { world } = heap(300);
    world.step();
    expect(world.stats.droppedPairs).toBeGreaterThan(0);
    expect(world.stats.pairs + world.stats.droppedPairs).toBe((300 * 299) / 2);
  });

  test('never pass a static floor', () => {
    const { world, bodies } = heap(300, { gravity: [0, -10] });
    world.createBody({ type: 'static', shape: box(100, 0.1), position: [0, -0.05] });
    run(world, 20);
    expect(Math.min(...bodies.map(({ y }) => y))).toBeGreaterThan(0);
  });

  test('all meet a body that comes from outside', () => {
    const { world } = heap(300);
    const visitor = world.createBody({ shape: ball, position: [0.7, 0.45] });
    const met = new Set();
    visitor.on('contactBegin', ({ bodyB }) => met.add(bodyB));
    world.step();
    expect(met.size).toBe(300);
  });
});

describe('a fast sensor that crosses a field of tiles', () => {
  const SIDE = 70;

  function cross(angle, length, backend) {
    const world = new World({ gravity: [0, 0], backend });
    const tile = box(1, 1);
    const tiles = range(SIDE * SIDE, (i) =>
      world.createBody({ type: 'static', shape: tile, position: [i % SIDE, Math.floor(i / SIDE)] }),
    );
    const [dx, dy] = [Math.cos(angle), Math.sin(angle)];
    const [x, y] = [34.3 - (dx * length) / 2, 34.6 - (dy * length) / 2];
    const shape = new Circle({ radius: 0.1 });
    world.createBody({
      shape,
      sensor: true,
      position: [x, y],
      velocity: [60 * length * dx, 60 * length * dy],
    });
    const entered = [];
    world.on('sensorBegin', ({ body }) => entered.push(body.id));
    world.step();
    const isCrossed = (body) =>
      range(50 * length + 1, (i) => i / 50).some(
        (t) =>
          Math.hypot(
            Math.max(Math.abs(x + dx * t - body.x) - 0.5, 0),
            Math.max(Math.abs(y + dy * t - body.y) - 0.5, 0),
          ) < 0.099,
      );
    const near = tiles.filter((body) => Math.abs((body.x - x) * dy - (body.y - y) * dx) < 1);
    return { entered, crossed: near.filter(isCrossed).map(({ id }) => id), pairs: world.stats.pairs };
  }

  test.each([
    [0.785, 'simd'],
    [0.4, 'js'],
    [2, 'simd'],
    [-0.9, 'js'],
    [3.8, 'simd'],
  ])('at %d rad has pairs by the length of its path, and reports each tile (%s)', (angle, backend) => {
    const { entered, crossed, pairs } = cross(angle, 60, backend);
    expect(entered).toEqual(expect.arrayContaining(crossed));
    expect(entered.length).toBeLessThan(crossed.length + 3);
    expect(pairs).toBeLessThan(2.5 * 60);
  });
});

test.each([
  ['one body', (shapes) => [shapes]],
  ['a body each', (shapes) => shapes],
])('a plank that lies on 150 tiles of %s slides over their seams', (_, group) => {
  const world = new World();
  const tiles = range(
    240,
    (i) => new Rectangle({ width: 0.2, height: 0.2, position: [((i * 7) % 240) / 5, -0.1] }),
  );
  for (const shape of group(tiles)) world.createBody({ type: 'static', shape, friction: 0 });
  const plank = world.createBody({
    shape: box(30, 0.5),
    position: [16, 0.249],
    velocity: [5, 0],
    friction: 0,
  });
  run(world, 60);
  expect(plank.velocity[0]).toBeCloseTo(5, 4);
});
