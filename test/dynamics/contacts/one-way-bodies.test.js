// A one-way platform decides for a whole body.
import { Circle, createChain, Rectangle } from 'carom';
import { describe, expect, it } from 'vitest';
import { addFloor, makeWorld, run, seeded } from '../rigs.js';

const TRIALS = Number(process.env.CAROM_TRIALS ?? 1);

const box = (width, height, x, y) => new Rectangle({ width, height, position: [x, y] });

/** Each stands on y = 0, and is 1.6 high. */
const FIGURES = {
  'a trunk and a head': [box(0.6, 1.2, 0, 0.6), new Circle({ radius: 0.2, position: [0, 1.4] })],
  'a thin trunk, and a wide head that floats': [box(0.1, 1, 0.2, 0.5), box(0.9, 0.3, 0, 1.45)],
  'a trunk, and a shield that it holds out': [box(0.4, 1.6, 0, 0.8), box(0.2, 0.4, 1, 1.3)],
  'legs, a trunk and arms': [
    box(0.2, 0.3, -0.2, 0.15),
    box(0.2, 0.3, 0.2, 0.15),
    box(0.6, 1.3, 0, 0.95),
    box(0.5, 0.1, 0.55, 1.2),
    box(0.2, 0.2, 0.9, 1.2),
  ],
};

/** Each has its top at y = 0. */
const PLANKS = {
  plank: [box(6, 0.2, 0, -0.1)],
  tiles: [-2.5, -1.5, -0.5, 0.5, 1.5].map((x) => box(1, 0.2, x, -0.1)),
  chain: createChain([-3, -1, 0, 1, 3].map((x) => [x, 0])),
};

describe.each(Object.keys(PLANKS))('under a one-way %s,', (plank) => {
  function jump(shape, height) {
    const world = makeWorld(10);
    addFloor(world);
    world.createBody({ type: 'static', shape: PLANKS[plank], position: [0, 2], oneWay: [0, 1] });
    const body = world.createBody({ shape, fixedRotation: true, velocity: [0, Math.sqrt(20 * height)] });
    run(world, 2);
    return body.y;
  }

  it.each(Object.keys(FIGURES))('%s falls back from partway, and lands once it is through', (figure) => {
    for (let height = 0.5; height < 1.95; height += 0.1)
      expect(jump(FIGURES[figure], height)).toBeCloseTo(0, 2);
    for (const height of [2.05, 3]) expect(jump(FIGURES[figure], height)).toBeCloseTo(2, 2);
  });

  it('a sensor below its feet does not keep a body from landing', () => {
    const world = makeWorld(10);
    world.createBody({ type: 'static', shape: PLANKS[plank], oneWay: [0, 1] });
    const body = world.createBody({ shape: box(1, 1, 0, 0.5), position: [0, 2] });
    body.addCollider(box(0.5, 0.5, 0, 0), { sensor: true });
    run(world, 2);
    expect(body.y).toBeCloseTo(0, 2);
  });
});

const wheel = (x) => new Circle({ radius: 0.3, position: [x, 0.3] });

const LOADS = {
  car: [box(3, 0.4, 0, 0.6), wheel(-1), wheel(1)],
  table: [box(2, 0.2, 0, 1), box(0.2, 1, -0.9, 0.5), box(0.2, 1, 0.9, 0.5)],
  bracket: [box(2, 0.3, 0, 0.15), box(0.3, 1, -0.85, 0.8)],
};

const STATIONS = Array.from({ length: 61 }, (_, i) => i - 30);

/** Each is the height of the ground, and its shapes. */
const GROUNDS = {
  plank: [() => 0, box(60, 0.2, 0, -0.1)],
  tiles: [() => 0, STATIONS.map((x) => box(1, 0.2, x, -0.1))],
  hills: [(x) => 0.4 * Math.cos(x), createChain(STATIONS.map((x) => [x, 0.4 * Math.cos(x)]))],
};

describe.each(Object.keys(LOADS))('a %s that is dropped at any angle', (load) => {
  it.each(Object.keys(GROUNDS))('ends with every part on top of one-way %s', (ground) => {
    const [heightAt, shape] = GROUNDS[ground];
    const random = seeded(5);
    for (let trial = 0; trial < 8 * TRIALS; trial++) {
      const world = makeWorld(10);
      world.createBody({ type: 'static', shape, oneWay: [0, 1] });
      const position = [random(-3, 3), random(2.5, 5)];
      const body = world.createBody({ shape: LOADS[load], position, rotation: random(-3.2, 3.2) });
      run(world, 3);
      expect(body.y).toBeGreaterThan(-1);
      for (let x = body.x - 2; x < body.x + 2; x += 0.05)
        expect(world.queryPoint([x, heightAt(x) - 0.08], { test: (each) => each.body === body })).toEqual([]);
    }
  });
});

it('a table rests astride a narrow one-way plank', () => {
  const world = makeWorld(10);
  world.createBody({ type: 'static', shape: box(1, 0.2, 0, -0.1), oneWay: [0, 1] });
  const table = world.createBody({ shape: LOADS.table, position: [0, 1] });
  run(world, 2);
  expect(table.y).toBeCloseTo(-0.9, 2);
});
