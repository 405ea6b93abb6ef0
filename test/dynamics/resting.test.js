import { describe, expect, it } from 'vitest';
import { addBall, addBox, addFloor, addWall, makeWorld, run, seeded, speedOf } from './rigs.js';

const awake = { allowSleep: false };

function boxOnSlope(degrees, friction) {
  const world = makeWorld(10, awake);
  const rotation = (degrees * Math.PI) / 180;
  addWall(world, 100, 1, [0, 0], { rotation, friction });
  const box = addBox(world, 1, 1, [-Math.sin(rotation), Math.cos(rotation)], { rotation, friction });
  return { world, box };
}

describe('friction', () => {
  it('holds a box on a gentle slope for a minute', () => {
    const { world, box } = boxOnSlope(20, 0.5);
    const [x, y] = box.position;
    run(world, 60);
    expect(Math.hypot(box.x - x, box.y - y)).toBeLessThan(0.01);
  });

  it('lets a box slide down a steep slope at the rate of Coulomb’s law', () => {
    const { world, box } = boxOnSlope(30, 0.2);
    run(world, 2);
    expect(Math.abs(speedOf(box) / 6.536 - 1)).toBeLessThan(0.01);
  });

  it('brings a sliding disc to roll at two thirds of its speed', () => {
    const world = makeWorld(10);
    addFloor(world, { friction: 0.5 });
    const disc = addBall(world, 0.5, [0, 0.5], { friction: 0.5, velocity: [6, 0] });
    run(world, 2);
    expect(disc.velocity[0]).toBeCloseTo(4, 2);
    expect(disc.angularVelocity).toBeCloseTo(-8, 1);
  });

  it('slows a rolling disc by its rolling resistance', () => {
    const world = makeWorld(10);
    addFloor(world, { friction: 1 });
    const disc = addBall(world, 0.5, [0, 0.5], {
      friction: 1,
      rollingResistance: 0.1,
      velocity: [3, 0],
      angularVelocity: -6,
    });
    run(world, 1.5);
    // The torque is c r m g, and a rolling disc has one and a half times its mass.
    expect(disc.velocity[0]).toBeCloseTo(3 - (0.1 * 10 * 1.5) / 1.5, 1);
    run(world, 5);
    expect(disc.awake).toBe(false);
  });

  it.each([
    [undefined, undefined, 0.4],
    ['average', undefined, 0.5],
    [undefined, 'min', 0.2],
    ['multiply', 'average', 0.16],
    ['min', 'max', 0.8],
  ])('mixes 0.2 and 0.8 under the rules %s and %s to %f', (floorRule, boxRule, mixed) => {
    const world = makeWorld(10);
    addFloor(world, { friction: 0.2, frictionRule: floorRule });
    const box = addBox(world, 2, 0.5, [0, 0.25], { friction: 0.8, frictionRule: boxRule, velocity: [10, 0] });
    run(world, 1);
    expect(box.velocity[0]).toBeCloseTo(10 - 10 * mixed, 1);
  });
});

describe('stacks', () => {
  it.each([1, 2, 3, 4, 5])('keeps an uneven column of 30 boxes standing (seed %i)', (seed) => {
    const world = makeWorld(10, awake);
    const random = seeded(seed);
    addFloor(world, { friction: 0.6 });
    const boxes = Array.from({ length: 30 }, (_, i) =>
      addBox(world, 1, 1, [random(-0.01, 0.01), i + 0.5], { friction: 0.6 }),
    );
    const top = boxes[29];
    const { x } = top;
    run(world, 30);
    expect(Math.abs(top.x - x)).toBeLessThan(0.07);
    expect(29.5 - top.y).toBeLessThan(0.31);
  });

  it('holds a box that is a hundred times as heavy as the one beneath', () => {
    const world = makeWorld(10, awake);
    addFloor(world);
    addBox(world, 1, 1, [0, 0.5]);
    const heavy = addBox(world, 1, 1, [0, 1.5], { density: 100 });
    run(world, 10);
    expect(Math.abs(1.5 - heavy.y)).toBeLessThan(0.045);
  });

  function stackAndThrow(originX, unitsPerMeter) {
    const m = unitsPerMeter;
    const world = makeWorld(10 * m, { unitsPerMeter });
    addWall(world, 200 * m, m, [originX, -0.5 * m], { friction: 0.6 });
    const bodies = Array.from({ length: 10 }, (_, i) =>
      addBox(world, m, m, [originX, (i + 0.5) * m], { friction: 0.6 }),
    );
    bodies.push(addBall(world, 0.5 * m, [originX, 50 * m], { velocity: [m, 0], gravityScale: 0 }));
    bodies.push(
      addBall(world, 0.5 * m, [originX + 5 * m, m], {
        velocity: [3 * m, 8 * m],
        restitution: 0.5,
        friction: 0.6,
      }),
    );
    run(world, 5);
    return bodies.map((body) => [(body.x - originX) / m, body.y / m, body.mass]);
  }

  it('behaves at x = 1e8 as at the origin', () => {
    const near = stackAndThrow(0, 1).flat();
    stackAndThrow(1e8, 1)
      .flat()
      .forEach((value, i) => expect(Math.abs(value - near[i])).toBeLessThan(1e-4));
    expect(near[30]).toBeCloseTo(5, 9);
  });

  it.each([32, 100])('behaves at %i pixels a metre as in metres', (unitsPerMeter) => {
    const metres = stackAndThrow(0, 1).flat();
    stackAndThrow(0, unitsPerMeter)
      .flat()
      .forEach((value, i) =>
        expect(Math.abs(value - metres[i])).toBeLessThan(0.01 * Math.max(Math.abs(metres[i]), 0.5)),
      );
  });

  it.each([0.02, 0.2, 5, 50])('stacks boxes of side %f', (side) => {
    const world = makeWorld(10);
    addFloor(world, { friction: 0.6 });
    const boxes = [0, 1, 2, 3].map((i) =>
      addBox(world, side, side, [0, (i * 1.1 + 0.6) * side], { friction: 0.6 }),
    );
    run(world, 10);
    expect(Math.abs(boxes[3].y - 3.5 * side)).toBeLessThan(0.006);
    expect(boxes[3].awake).toBe(false);
  });

  it('topples a box that hangs more than half over an edge', () => {
    const world = makeWorld(10);
    addWall(world, 2, 2, [-1, -1], { friction: 0.6 });
    addWall(world, 2, 2, [9, -1], { friction: 0.6 });
    const falls = addBox(world, 1, 1, [0.03, 0.5], { friction: 0.6 });
    const stays = addBox(world, 1, 1, [9.97, 0.5], { friction: 0.6 });
    run(world, 4);
    expect(falls.y).toBeLessThan(-5);
    expect(stays.y).toBeCloseTo(0.5, 2);
  });

  it('parts bodies that are made overlapping, gently', () => {
    const world = makeWorld();
    const [a, b] = [addBox(world, 1, 1, [0, 0]), addBox(world, 1, 1, [0.3, 0])];
    run(world, 1);
    expect(b.x - a.x).toBeGreaterThan(0.99);
    expect(speedOf(a)).toBeLessThan(0.2);
  });

  it('lifts a body out of the floor that it was made in', () => {
    const world = makeWorld(10);
    addFloor(world);
    const box = addBox(world, 1, 1, [0, -0.2], { rotation: 0.2 });
    run(world, 3);
    expect(box.y).toBeCloseTo(0.5, 2);
  });
});

describe('a soft landing', () => {
  it('does not make a sliding box hop or vault', () => {
    const world = makeWorld(10);
    addFloor(world, { friction: 0.5 });
    const box = addBox(world, 1, 1, [0, 0.6], { friction: 0.5, velocity: [4, 0] });
    run(world, 0.5, () => expect(box.velocity[1]).toBeLessThan(0.1));
    // Friction takes μ times all the impulse that has held the box up.
    expect(box.velocity[0]).toBeCloseTo(4 - 0.5 * 10 * 0.5, 1);
  });

  it('of a heavy box squarely on a light one tips neither', () => {
    const world = makeWorld(10);
    addFloor(world);
    const light = addBox(world, 1, 1, [0, 0.5]);
    const heavy = addBox(world, 1, 1, [0, 8], { mass: 30 });
    run(world, 3);
    expect(Math.abs(light.x) + Math.abs(heavy.x) + Math.abs(light.rotation)).toBeLessThan(1e-3);
    expect(heavy.y).toBeCloseTo(1.5, 1);
  });
});
