import { readFileSync } from 'node:fs';
import * as carom from 'carom';
import { describe, expect, test } from 'vitest';
import { run, speedOf } from '../rigs.js';
import { buildLoadedWorld } from './loaded-world.js';

const open = (format) =>
  carom.World.fromSnapshot(readFileSync(new URL(`loaded-format-${format}.bin`, import.meta.url)));

const outline = ({ bodies, joints }) => [
  bodies.map(({ id, type, mass }) => [id, type, mass]),
  joints.map(({ type, bodyA, bodyB }) => [type, bodyA?.id, bodyB.id]),
];

/** Steps for three seconds. Returns the greatest speed of the bodies that stand near these x, and the most that one moves. */
function watch(world, places) {
  const bodies = world.bodies.filter((body) => places.some((x) => Math.abs(body.x - x) < 4));
  const starts = bodies.map(({ position }) => position);
  let [speed, shift] = [0, 0];
  run(world, 3, () => {
    speed = Math.max(speed, ...bodies.map(speedOf));
    shift = Math.max(shift, ...bodies.map(({ x, y }, i) => Math.hypot(x - starts[i][0], y - starts[i][1])));
  });
  return { speed, shift };
}

describe.each([1, 2])('loaded structures in a snapshot of format %i', (format) => {
  test('open whole, with their loads', () => {
    const world = open(format);
    expect(outline(world)).toEqual(outline(buildLoadedWorld(carom)));
    expect(new Set(world.joints.map(({ type }) => type)).size).toBe(9);
    expect(world.joints[0].reactionForce[1]).toBeCloseTo(5050, 1);
    expect(world.joints[7].tension).toBeCloseTo(1000, 0);
  });

  test('stay calm if they hang from hinges, rods or springs', () => {
    const { speed, shift } = watch(open(format), [10, 15, 30, 60]);
    expect(speed).toBeLessThan(0.005);
    expect(shift).toBeLessThan(0.002);
  });

  test('keep the force in a chain from the first step', () => {
    const world = open(format);
    run(world, 1, () => expect(world.joints[0].reactionForce[1] / 5050).toBeCloseTo(1, 1.5));
  });
});

describe('loads that rest on contacts', () => {
  test('stay calm from a snapshot of format 2', () => {
    const { speed, shift } = watch(open(2), [0, 20, 25, 41, 52]);
    expect(speed).toBeLessThan(0.005);
    expect(shift).toBeLessThan(0.001);
  });

  test('rise to their true height from a snapshot of format 1, whose solver had let them sink', () => {
    const world = open(1);
    const top = world.bodies[15];
    expect(top.y).toBeLessThan(4.3);
    // Overlap is undone at no more than 3 m/s.
    expect(watch(world, [0]).speed).toBeLessThan(3);
    expect([top.y, speedOf(top)]).toEqual([expect.closeTo(4.5, 2), expect.closeTo(0, 2)]);
  });
});
