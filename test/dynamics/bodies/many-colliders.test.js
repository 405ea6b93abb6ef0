import { Circle, Rectangle, World } from 'carom';
import { describe, expect, it } from 'vitest';
import { addBall, addBox, addFloor, makeWorld, randomShape, run, seeded } from '../rigs.js';

/** Mass, centroid and inertia about it, from the moments about the origin of the colliders' own shapes. */
function weigh(body) {
  let [mass, x, y, inertia] = [0, 0, 0, 0];
  for (const collider of body.colliders.filter(({ sensor }) => !sensor)) {
    const part = collider.getLocalShape().computeMass(collider.density);
    const [partX, partY] = part.centroid;
    mass += part.mass;
    x += part.mass * partX;
    y += part.mass * partY;
    inertia += part.inertia + part.mass * (partX ** 2 + partY ** 2);
  }
  return { mass, centroid: [x / mass, y / mass], inertia: inertia - (x * x + y * y) / mass };
}

/** Adds, removes or changes one collider. */
function edit(body, random) {
  const shape = randomShape(random, random(0.2, 0.6)).setTransform({
    position: [random(-5, 5), random(0, 1)],
  });
  const collider = body.colliders[Math.floor(random(0, body.colliders.length))];
  [
    () => body.addCollider(shape, { density: 10 ** random(-2, 4) }),
    () => collider.remove(),
    () => collider.setShape(shape),
    () => (collider.density = 10 ** random(-2, 4)),
    () => (collider.sensor = random() < 0.3),
    () => (collider.friction = random()),
  ][Math.floor(random(0, 6))]();
}

const row = (count) =>
  Array.from({ length: count }, (_, i) => new Rectangle({ width: 0.2, height: 1, position: [i / 5 - 5, 0] }));

describe('a body with many colliders', () => {
  it.each([undefined, 7])('has the mass data of its parts after every change, with a mass of %s', (mass) => {
    const random = seeded(3);
    const body = makeWorld().createBody({ shape: row(50), position: [3, 4], rotation: 1, mass });
    for (let i = 0; i < 300; i++) {
      edit(body, random);
      const parts = weigh(body);
      expect(body.mass / (mass ?? parts.mass)).toBeCloseTo(1, 10);
      expect(body.inertia / body.mass / (parts.inertia / parts.mass)).toBeCloseTo(1, 9);
      expect(body.toLocal(body.centerOfMass)).toEqual(parts.centroid.map((each) => expect.closeTo(each, 9)));
    }
    expect(body.position).toEqual([expect.closeTo(3, 9), expect.closeTo(4, 9)]);
  });

  it('weighs exactly what is left when a part that dwarfs the others goes', () => {
    const body = makeWorld().createBody({ shape: row(50) });
    body.addCollider(new Circle({ radius: 1, position: [1000, 0] }), { density: 1e11 }).remove();
    expect([body.mass, body.inertia]).toEqual([expect.closeTo(10, 12), expect.closeTo((10 * 101) / 12, 10)]);
  });

  it.each(['dynamic', 'kinematic', 'static'])(
    'goes on like a snapshot taken between two changes (%s)',
    (type) => {
      const world = makeWorld(10);
      addFloor(world);
      const { id } = world.createBody({ type, shape: row(50), position: [0, 0.5] });
      for (let x = -4; x < 5; x++) addBall(world, 0.3, [x, 1.3]);
      for (let round = 0; round < 15; round++) {
        edit(world.getBody(id), seeded(round));
        const copy = World.fromSnapshot(world.snapshot());
        for (const each of [world, copy]) {
          const random = seeded(100 + round);
          for (let i = 0; i < 4; i++) edit(each.getBody(id), random);
          run(each, 0.05);
        }
        expect(copy.hash()).toBe(world.hash());
      }
    },
  );

  it.each(['dynamic', 'static'])(
    'repeats its future from any checkpoint taken between two changes (%s)',
    (type) => {
      const world = makeWorld(10);
      addFloor(world);
      const body = world.createBody({ type, shape: row(80), position: [0, 0.5] });
      for (let x = -4; x < 5; x++) addBall(world, 0.3, [x, 1.3]);
      const play = (round) => {
        run(world, 0.05);
        body.colliders.at(round % 2 ? 0 : -1).remove();
        edit(body, seeded(round));
        return world.hash();
      };
      const past = Array.from({ length: 20 }, (_, round) => [world.checkpoint(), play(round)]);
      for (const round of [12, 3, 19, 0, 7]) {
        world.restore(past[round][0]);
        expect(play(round)).toBe(past[round][1]);
      }
    },
  );

  it('ends the touch of each of many colliders as it goes, on either body and after a restore', () => {
    const world = makeWorld(10);
    const row = (y) =>
      Array.from({ length: 120 }, (_, x) => new Rectangle({ width: 0.5, height: 1, position: [x, y] }));
    const ground = world.createBody({ type: 'static', shape: row(-0.5) });
    const comb = world.createBody({ shape: row(0.5) });
    const [tiles, teeth] = [ground.colliders, comb.colliders];
    run(world, 0.2);
    const checkpoint = world.checkpoint();
    const ends = [];
    world.on('contactEnd', ({ colliderB }) => ends.push(teeth.indexOf(colliderB)));
    for (const start of [0, 1]) {
      const gone = Array.from({ length: 60 }, (_, i) => 2 * i + start);
      for (const i of gone) for (const list of i % 3 ? [tiles, teeth] : [teeth, tiles]) list[i].remove();
      world.step();
      expect(ends.splice(0).sort((a, b) => a - b)).toEqual(gone);
      expect(comb.getContacts().length).toBe(60);
      world.restore(checkpoint);
    }
  });

  it('stands on a leg that it has just gained, and lists its colliders in order', () => {
    const world = makeWorld(10);
    addFloor(world);
    const body = world.createBody({ shape: row(51), position: [0, 3], fixedRotation: true });
    const before = body.colliders;
    const leg = body.addCollider(new Rectangle({ width: 1, height: 2, position: [0, -1] }));
    for (const index of [0, 20, 50]) before[index].remove();
    run(world, 2);
    expect(body.y).toBeCloseTo(2, 2);
    expect(body.colliders.map(({ id }) => id)).toEqual(
      [...before, leg].filter((each) => !each.removed).map(({ id }) => id),
    );
    expect(before).toHaveLength(51);
  });
});

describe('a wide sensor', () => {
  it.each([
    ['ball', new Circle({ radius: 40 })],
    ['ball', new Rectangle({ width: 300, height: 10, position: [100, 0] })],
    ['box', new Circle({ radius: 400 })],
  ])('lets a resting %s sleep as soon as it would without', (kind, shape) => {
    const [bare, sensing] = [false, true].map((hasSensor) => {
      const world = makeWorld(10);
      addFloor(world);
      const options = { friction: 0.6, velocity: [0.01, 0], angularVelocity: -0.02 };
      const body =
        kind === 'ball' ? addBall(world, 0.5, [0, 0.5], options) : addBox(world, 1, 1, [0, 0.5], options);
      if (hasSensor) body.addCollider(shape, { sensor: true });
      while (body.awake && world.time < 5) world.step();
      return world.time;
    });
    expect(bare).toBeLessThan(1);
    expect(sensing).toBe(bare);
  });

  it('keeps turning on a body that has nothing else', () => {
    const world = makeWorld();
    const radar = addBox(world, 80, 1, [0, 0], { sensor: true, angularVelocity: 0.01 });
    run(world, 2);
    expect(radar.rotation).toBeCloseTo(0.02, 9);
  });
});
