import { Capsule, Circle, Polygon, Rectangle, regularPolygonVertices, World } from 'carom';
import { describe, expect, it } from 'vitest';
import { closeTo } from '../../close-to.js';
import { addBall, addBody, addBox, addFloor, addWall, makeWorld, run, seeded, speedOf } from '../rigs.js';

const DT = 1 / 60;

/** A pool whose surface is at y = 0. */
const addPool = (world, fluid, options) =>
  addWall(world, 100, 20, [0, -10], { sensor: true, fluid, ...options });

function randomShape(random, size) {
  const radius = random(0.1, 0.5) * size;
  const vertices = regularPolygonVertices(Math.floor(random(3, 8)), size);
  return [
    () => new Circle({ radius: size }),
    () => new Capsule({ length: 1.5 * size, radius }),
    () => new Rectangle({ width: 2 * size, height: size }),
    () => new Rectangle({ width: 2 * size, height: size, radius }),
    () => new Polygon({ vertices }),
    () => new Polygon({ vertices, radius }),
  ][Math.floor(random(0, 6))]();
}

/** The area and centroid of what two colliders share, from rays down and up through thin columns. */
function scan(world, a, b, columns = 1500) {
  const spanOf = (collider, x) => {
    const test = (other) => other === collider;
    const hits = [-1, 1].map((way) => world.castRay([x, -10 * way], [0, way], 20, { sensors: true, test }));
    return hits[0] && hits[1] ? hits.map(({ point }) => point[1]) : [-Infinity, Infinity];
  };
  const width = 4 / columns;
  const sums = [0, 0, 0];
  for (let x = -2 + width / 2; x < 2; x += width) {
    const [[topA, bottomA], [topB, bottomB]] = [spanOf(a, x), spanOf(b, x)];
    const [top, bottom] = [Math.min(topA, topB), Math.max(bottomA, bottomB)];
    if (top > bottom)
      [1, x, (top + bottom) / 2].forEach((arm, i) => (sums[i] += arm * (top - bottom) * width));
  }
  return sums;
}

describe('buoyancy', () => {
  it('is the weight of the displaced fluid, at its centroid, for any two shapes', () => {
    const random = seeded(3);
    for (let trial = 0; trial < 72; trial++) {
      const gravity = [6, -8];
      const world = new World({ gravity });
      const rotation = () => (trial % 3 ? random(-4, 4) : (Math.floor(random(0, 4)) * Math.PI) / 2);
      const zone = addBody(world, randomShape(random, 1.3), [random(-1, 1), random(-1, 1)], {
        type: 'static',
        rotation: rotation(),
        sensor: true,
        fluid: { density: 1, drag: 0 },
      });
      const body = addBody(world, randomShape(random, 1), [0, 0], { rotation: rotation() });
      const [area, x, y] = scan(world, zone.colliders[0], body.colliders[0]);
      world.step();
      const lift = gravity.map((g, axis) => (body.mass * (g - body.velocity[axis] / DT)) / g);
      const turn = (body.inertia * body.angularVelocity) / DT / 10;
      // The scan misses by up to half a column at each upright edge.
      expect([...lift, turn]).toEqual(closeTo([area, area, 0.8 * x + 0.6 * y], 1.7));
    }
  });

  it('is exact for a circle at any depth, and for a box that fits its lock', () => {
    for (const depth of [0.01, 0.5, 1, 1.7, 2, 3]) {
      const world = makeWorld(10);
      addWall(world, 2, 10, [0, -5], { sensor: true, fluid: { density: 1, drag: 0 } });
      const bodies = [
        addBall(world, 1, [0, 1 - depth], { group: -1 }),
        addBox(world, 2, 2, [0, 1 - depth], { group: -1 }),
      ];
      world.step();
      const wet = Math.min(depth, 2);
      const areas = [Math.acos(1 - wet) - (1 - wet) * Math.sqrt(wet * (2 - wet)), 2 * wet];
      expect(bodies.map(({ mass, velocity }) => mass * (velocity[1] / DT / 10 + 1))).toEqual(closeTo(areas));
    }
  });

  it.each([
    [1, 1],
    [32, -1],
  ])('floats a raft half under, rights a plank, and lets both sleep, at %d units a metre', (unit, flip) => {
    const world = new World({ unitsPerMeter: unit, gravity: [0, -10 * unit * flip] });
    const add = (width, height, [x, y], options) =>
      addBox(world, width * unit, height * unit, [x * unit, y * unit * flip], options);
    add(100, 20, [0, -10], { type: 'static', sensor: true, fluid: { density: 2 } });
    const bodies = [add(4, 1, [-5, 2]), add(3, 0.2, [5, 0], { rotation: 1.2 })];
    run(world, 25);
    for (const { y, rotation, awake } of bodies)
      expect([y / unit, Math.sin(rotation), awake]).toEqual([
        expect.closeTo(0, 2),
        expect.closeTo(0, 2),
        false,
      ]);
  });

  it('keeps the period and the energy of a bob with no drag', () => {
    const world = makeWorld(10);
    addPool(world, { density: 2, drag: 0 });
    const raft = addBox(world, 4, 1, [0, 0.2]);
    run(world, 20, () => expect(Math.hypot(raft.y, raft.velocity[1] / Math.sqrt(20))).toBeCloseTo(0.2, 3));
    expect(raft.y).toBeCloseTo(0.2 * Math.cos(Math.sqrt(20) * 20), 1);
  });

  it.each([0.1, 1e-2, 1e-3, 1e-7])(
    'brings bodies of %d of its density to rest at their draught',
    (density) => {
      const world = makeWorld(10);
      addPool(world, { density: 1, drag: 2 });
      const bodies = [3, -3].map((y) => addBox(world, 2, 0.5, [3 * y, y], { density, rotation: 0.3 }));
      run(world, 20, () => expect(Math.max(...bodies.map(speedOf))).toBeLessThan(25));
      for (const { y, awake } of bodies)
        expect([y, awake]).toEqual([expect.closeTo(0.25 - 0.5 * density, 2), false]);
    },
  );

  it('bears a heavy load on a light raft at the right draught', () => {
    const world = makeWorld(10);
    addPool(world, { density: 100, drag: 5 });
    const raft = addBox(world, 6, 1, [0, 0.3], { mass: 10, friction: 0.6 });
    addBox(world, 2, 0.4, [0, 1], { mass: 290, friction: 0.6 });
    run(world, 20);
    expect([raft.y, raft.awake]).toEqual([expect.closeTo(0, 2), false]);
  });

  it('is the same for tiled water and a body of several colliders', () => {
    const paths = [1, 4].map((parts) => {
      const world = makeWorld(10);
      const strips = (width, height) =>
        Array.from({ length: parts }, (_, i) => {
          return new Rectangle({
            width: width / parts,
            height,
            position: [((i + 0.5) / parts - 0.5) * width, 0],
          });
        });
      addBody(world, strips(8, 6), [0, -3], { type: 'static', sensor: true, fluid: { density: 2 } });
      const plank = addBody(world, strips(3, 0.4), [0.3, 1], { rotation: 0.5 });
      run(world, 2);
      return [...plank.position, plank.rotation];
    });
    expect(paths[1]).toEqual(closeTo(paths[0], 7));
  });
});

describe('drag', () => {
  it.each([0.5, 30, 300, 1e12])('of %d a second decays velocity and spin exponentially', (drag) => {
    const world = makeWorld();
    addPool(world, { drag, velocity: [3, 0] });
    const box = addBox(world, 2, 1, [0, -10], { velocity: [-2, 4], angularVelocity: 6 });
    run(world, 0.2, () => {
      const left = Math.exp(-drag * world.time);
      expect([...box.velocity, box.angularVelocity]).toEqual(closeTo([3 - 5 * left, 4 * left, 6 * left], 6));
    });
  });

  it.each([4, 1000])('of %d gives a sinking body its terminal speed, and it stays awake', (drag) => {
    const world = makeWorld(10);
    addPool(world, { density: 1, drag });
    const stone = addBall(world, 0.3, [0, -1], { density: 2 });
    run(world, 5);
    expect(stone.velocity).toEqual(closeTo([0, -5 / drag], 6));
  });

  it('goes by the share that is inside, and turns a body that is inside at one end', () => {
    const world = makeWorld();
    addPool(world, { drag: 0.06, velocity: [1, 0] });
    const pole = addBox(world, 0.1, 4, [0, 0]);
    world.step();
    expect(pole.velocity[0] / DT).toBeCloseTo(0.03, 4);
    expect((pole.inertia * pole.angularVelocity) / (pole.mass * pole.velocity[0])).toBeCloseTo(1, 2);
  });

  it('never adds energy, however strong and far off centre', () => {
    const world = makeWorld();
    addPool(world, { drag: 1e6 });
    const pole = addBox(world, 0.1, 4, [0, 1.8], { velocity: [3, 0], angularVelocity: 2 });
    const energy = () => pole.mass * speedOf(pole) ** 2 + pole.inertia * pole.angularVelocity ** 2;
    const first = energy();
    run(world, 2, () => expect(energy()).toBeLessThan(first));
  });

  it('blows a crate along only if it overcomes friction', () => {
    const speeds = [2, 8].map((wind) => {
      const world = makeWorld(10);
      addFloor(world, { friction: 0.5 });
      addWall(world, 200, 10, [0, 4], { sensor: true, fluid: { drag: 2, velocity: [wind, 0] } });
      const crate = addBox(world, 2, 0.5, [0, 0.25], { friction: 0.5 });
      run(world, 6);
      return crate.awake ? crate.velocity[0] : 0;
    });
    expect(speeds).toEqual(closeTo([0, 8 - 5 / 2], 2));
  });
});

describe('a fluid', () => {
  function makeHarbor() {
    const world = makeWorld(10);
    const pool = addPool(world, { density: 2, drag: 6 }, { type: 'kinematic' });
    const raft = addBox(world, 4, 1, [0, 0]);
    run(world, 1);
    expect(raft.awake).toBe(false);
    return { world, pool, water: pool.colliders[0], raft };
  }

  it.each(
    Object.entries({
      'is made denser': ({ water }) => (water.fluid = { density: 4 }),
      'starts to flow': ({ water }) => (water.fluid = { ...water.fluid, velocity: [1, 0] }),
      'is emptied': ({ water }) => (water.fluid = null),
      'is filtered away': ({ water }) => (water.mask = 0),
      'is refused by shouldCollide': ({ world }) => (world.shouldCollide = () => false),
      'shrinks away': ({ water }) => water.setShape(new Circle({ radius: 1 })),
      'loses its collider': ({ water }) => water.remove(),
      'is removed': ({ pool }) => pool.remove(),
      'is disabled': ({ pool }) => (pool.enabled = false),
      'is teleported': ({ pool }) => (pool.position = [500, 0]),
      rises: ({ pool }) => (pool.velocity = [0, 1]),
      'is joined by another': ({ world }) => addPool(world, { density: 2 }),
    }),
  )('wakes what floats in it when it %s, also in a copy', (_, change) => {
    const harbor = makeHarbor();
    const { world, raft } = harbor;
    change(harbor);
    const copy = World.fromSnapshot(world.snapshot());
    if (world.shouldCollide) copy.shouldCollide = world.shouldCollide;
    for (const each of [world, copy]) run(each, 0.5);
    expect(Math.hypot(...raft.position)).toBeGreaterThan(0.1);
    expect(copy.hash()).toBe(world.hash());
  });

  it('reads back, and wakes nothing if it is assigned as it is or wrongly', () => {
    const { world, water, raft } = makeHarbor();
    const hash = world.hash();
    expect(water.fluid).toEqual({ density: 2, drag: 6, velocity: [0, 0] });
    expect(raft.colliders[0].fluid).toBeUndefined();
    water.fluid = { ...water.fluid };
    expect(() => (water.fluid = { density: -1 })).toThrow(/fluid.density/);
    expect(() => (water.fluid = { drag: NaN })).toThrow(/fluid.drag/);
    expect(() => (water.fluid = { velocity: 3 })).toThrow(/fluid.velocity/);
    expect(() => (water.fluid = { viscosity: 3 })).toThrow(/unknown key/);
    expect(() => (water.fluid = true)).toThrow(/fluid must be an object/);
    expect(() => (raft.colliders[0].fluid = {})).toThrow(/sensor must be true/);
    expect(() => raft.addCollider(new Circle({ radius: 1 }), { fluid: {} })).toThrow(/sensor must be true/);
    expect(() => addPool(world, {}, { sensor: false })).toThrow(/sensor must be true/);
    expect(world.hash()).toBe(hash);
  });

  it('has the same future after a restore, in which it comes back', () => {
    const { world, pool } = makeHarbor();
    const random = seeded(8);
    for (let i = 0; i < 20; i++) addBody(world, randomShape(random, 0.4), [random(-4, 4), random(1, 9)]);
    run(world, 1);
    const bytes = world.snapshot();
    run(world, 1);
    const hash = world.hash();
    pool.remove();
    run(world, 0.2);
    world.restore(bytes);
    for (const each of [world, World.fromSnapshot(bytes, { backend: 'js' })]) {
      run(each, 1);
      expect(each.hash()).toBe(hash);
    }
  });
});

it.each([
  [120, 1, 0.05, 0],
  [1000, 1, 0.01, 0],
  [60, 0.1, 0.05, 0],
  [120, 1, 0.005, 10],
])(
  'takes drag times thickness from a bullet at %i that crosses %f m, at any phase',
  (speed, thickness, radius, g) => {
    for (let phase = 0; phase < 20; phase++) {
      const world = new World({ gravity: [0, -g] });
      const pool = new Rectangle({ width: 50, height: thickness });
      world.createBody({ type: 'static', shape: pool, sensor: true, fluid: { drag: 10, density: 1 } });
      const position = [0, 1 + (speed / 60) * (1 + phase / 20)];
      const bullet = world.createBody({
        shape: new Circle({ radius }),
        position,
        velocity: [0, -speed],
        bullet: true,
      });
      while (bullet.y > -3) world.step();
      const loss = bullet.velocity[1] + speed + g * world.time;
      expect(Math.abs(loss / (10 * thickness) - 1)).toBeLessThan(0.1);
    }
  },
);

it('takes nothing from a bullet that bounces off the wall of its tank', () => {
  for (let phase = 0; phase < 20; phase++) {
    const world = makeWorld();
    addWall(world, 1, 10, [10.5, 0], { sensor: true, fluid: { drag: 10 } });
    addWall(world, 0.1, 10, [9.9, 0]);
    const bullet = addBall(world, 0.05, [phase / 10, 0], { velocity: [120, 0], restitution: 1 });
    for (let step = 0; step < 10; step++) world.step();
    expect(bullet.velocity[0]).toBeCloseTo(-120, 6);
  }
});

it('slows a bullet that `shouldCollide` lets through the wall of its tank', () => {
  for (let phase = 0; phase < 20; phase++) {
    const world = makeWorld();
    addWall(world, 1, 10, [10.5, 0], { sensor: true, fluid: { drag: 10 } });
    const wall = addWall(world, 0.1, 10, [9.9, 0]);
    world.shouldCollide = (a, b) => a.body !== wall && b.body !== wall;
    const bullet = addBall(world, 0.05, [phase / 10, 0], { velocity: [120, 0] });
    run(world, 0.2);
    expect(Math.abs(120 - bullet.velocity[0] - 10)).toBeLessThan(1);
  }
});
