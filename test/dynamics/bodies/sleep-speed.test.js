import { readFileSync } from 'node:fs';
import { Circle, World } from 'carom';
import { describe, expect, it } from 'vitest';
import { run } from '../rigs.js';

/** A body that drifts at `speed` with nothing to slow it. */
function drift(world, speed, options) {
  const position = [0, 5 * world.bodies.length];
  return world.createBody({ shape: new Circle({ radius: 0.5 }), position, velocity: [speed, 0], ...options });
}

const space = (options) => new World({ gravity: [0, 0], ...options });

describe.each(['simd', 'js'])("a body's sleepSpeed (%s)", (backend) => {
  it("decides in place of the world's, in both directions", () => {
    const world = space({ backend, sleepSpeed: 0.2 });
    drift(world, 0.19);
    drift(world, 0.21);
    drift(world, 0.99, { sleepSpeed: 1 });
    drift(world, 1.01, { sleepSpeed: 1 });
    drift(world, 0.001, { sleepSpeed: 0 });
    drift(world, 0, { sleepSpeed: 0 });
    run(world, 1);
    expect(world.bodies.map(({ awake }) => awake)).toEqual([false, true, false, true, true, false]);
  });

  it('does not override the rest of its island, or a world that forbids sleep', () => {
    const world = space({ backend });
    const lax = drift(world, 0.5, { sleepSpeed: 1 });
    world.createJoint({ type: 'distance', bodyA: lax, bodyB: drift(world, 0.5) });
    const sleepless = space({ backend, allowSleep: false });
    const other = drift(sleepless, 0.5, { sleepSpeed: 1 });
    run(world, 1);
    run(sleepless, 1);
    expect([lax.awake, other.awake]).toEqual([true, true]);
  });
});

describe('the property sleepSpeed', () => {
  it("reads the world's until it is assigned, and again after undefined", () => {
    const world = space({ unitsPerMeter: 100 });
    const body = drift(world, 30);
    expect(body.sleepSpeed).toBe(5);
    body.sleepSpeed = 40;
    run(world, 1);
    expect(body).toMatchObject({ sleepSpeed: 40, awake: false });
    body.sleepSpeed = undefined;
    expect(body).toMatchObject({ sleepSpeed: 5, awake: true });
  });

  it.each([-1, NaN, Infinity, '1', null])('refuses %s, and nothing changes', (sleepSpeed) => {
    const world = space();
    const body = drift(world, 0, { sleepSpeed: 2 });
    expect(() => drift(world, 0, { sleepSpeed })).toThrow(/sleepSpeed must be/);
    expect(() => (body.sleepSpeed = sleepSpeed)).toThrow(/sleepSpeed must be/);
    expect([world.bodies.length, body.sleepSpeed]).toEqual([1, 2]);
  });

  it('is in snapshots, and outlives its body', () => {
    const world = space({ sleepSpeed: 0.2 });
    const body = drift(world, 0.5, { sleepSpeed: 1 });
    drift(world, 0.5);
    const copy = World.fromSnapshot(world.snapshot());
    run(copy, 1);
    expect(copy.bodies).toMatchObject([
      { sleepSpeed: 1, awake: false },
      { sleepSpeed: 0.2, awake: true },
    ]);
    body.remove();
    expect(body.sleepSpeed).toBe(1);
  });

  it("is the world's in a snapshot that lacks it", () => {
    const world = World.fromSnapshot(readFileSync(new URL('../snapshots/format-1.bin', import.meta.url)));
    expect(new Set(world.bodies.map(({ sleepSpeed }) => sleepSpeed))).toEqual(new Set([0.05]));
  });
});
