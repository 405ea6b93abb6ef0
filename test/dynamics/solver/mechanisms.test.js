import { describe, expect, it } from 'vitest';
import { ball, box, rig, run } from '../joints/rigs.js';
import { energyOf } from '../rigs.js';
import { randomMechanism } from './mechanisms.js';

const COUNT = 30 * Number(process.env.CAROM_TRIALS ?? 1);

describe('a mechanism', () => {
  it.each(Array.from({ length: COUNT }, (_, seed) => seed + 1))('gains no energy (seed %i)', (seed) => {
    const { world, bodies, g } = randomMechanism(seed);
    const start = energyOf(bodies, g);
    let kinetic = energyOf(bodies, 0);
    run(world, 3, () => {
      const gain = energyOf(bodies, g) - start;
      kinetic = Math.max(kinetic, energyOf(bodies, 0) - Math.max(gain, 0));
      expect(gain).toBeLessThan(0.02 * kinetic);
    });
    expect(bodies.every((body) => body.enabled)).toBe(true);
  });

  it('stays at rest on a slider whose anchor is far from a small, dense body', () => {
    const { world } = rig();
    const bodyA = world.createBody({ shape: ball(0.02), density: 1e4 });
    const bodyB = world.createBody({ shape: box(2, 2), position: [8, 6], rotation: 0.7 });
    world.createJoint({ type: 'prismatic', bodyA, bodyB, axis: [1, -2], limit: [0.01, 1] });
    expect(Math.max(...run(world, 2, () => energyOf([bodyA, bodyB], 0)))).toBeLessThan(1e-3);
  });
});

describe('a spring with a target', () => {
  const spring = { frequency: 3, dampingRatio: 1, target: 0.7 };
  const joints = {
    revolute: [{}, 'angle'],
    prismatic: [{ axis: [1, 1] }, 'translation'],
    wheel: [{}, 'translation'],
  };

  it.each(Object.keys(joints))('pulls a %s joint there, and back when the target is dropped', (type) => {
    const { world, ground } = rig();
    const [options, coordinate] = joints[type];
    const bodyB = world.createBody({ shape: box() });
    const joint = world.createJoint({ type, bodyA: ground, bodyB, spring, ...options });
    world.restore(world.snapshot().slice());
    expect(joint.spring).toEqual(spring);
    run(world, 2);
    expect(joint[coordinate]).toBeCloseTo(0.7, 4);
    joint.spring = { frequency: 3, dampingRatio: 1 };
    run(world, 2);
    expect(joint[coordinate]).toBeCloseTo(0, 4);
  });

  it('is refused by other joints, and must be a number', () => {
    const { world, ground } = rig();
    const ends = { bodyA: ground, bodyB: world.createBody({ shape: box() }) };
    expect(() => world.createJoint({ type: 'weld', ...ends, spring })).toThrow(/target/);
    const hinge = world.createJoint({ type: 'revolute', ...ends, spring });
    expect(() => (hinge.spring = { frequency: 1, target: NaN })).toThrow(/spring.target/);
    expect(hinge.spring).toEqual(spring);
  });
});
