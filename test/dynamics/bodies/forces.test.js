import { Circle, Rectangle } from 'carom';
import { describe, expect, it } from 'vitest';
import { addBall, addBody, addBox, makeWorld, run, speedOf } from '../rigs.js';

describe.each([1 / 30, 1 / 240])('at a time step of %f', (timeStep) => {
  /** 6 kg, with an inertia of 6.5. */
  function makeBox(options) {
    const world = makeWorld(0, { timeStep });
    return { world, body: addBox(world, 3, 2, [0, 0], options) };
  }

  it('a steady force and torque give half the acceleration times the time squared', () => {
    const { world, body } = makeBox();
    world.on('beforeStep', () => {
      body.applyForce([12, -6]);
      body.applyTorque(13);
    });
    run(world, 3);
    expect(body.x).toBeCloseTo(9, 9);
    expect(body.y).toBeCloseTo(-4.5, 9);
    expect(body.velocity[0]).toBeCloseTo(6, 9);
    expect(body.rotation).toBeCloseTo(9, 9);
    expect(body.angularVelocity).toBeCloseTo(6, 9);
  });

  it('a force or an impulse off the centre turns a body by its moment', () => {
    const { world, body } = makeBox();
    body.applyImpulse([0, 13], [1, 5]);
    expect(body.velocity[1]).toBeCloseTo(13 / 6, 12);
    expect(body.angularVelocity).toBeCloseTo(2, 12);
    body.applyAngularImpulse(-13);
    body.applyForce([13, 0], [4, 1]);
    world.step();
    expect(body.angularVelocity).toBeCloseTo(-2 * timeStep, 12);
  });

  it('damping decays exponentially', () => {
    const { world, body } = makeBox({
      velocity: [10, 0],
      angularVelocity: 4,
      linearDamping: 0.5,
      angularDamping: 1,
    });
    run(world, 2);
    expect(body.velocity[0]).toBeCloseTo(10 * Math.exp(-1), 5);
    expect(body.x).toBeCloseTo(20 * (1 - Math.exp(-1)), 3);
    expect(body.angularVelocity).toBeCloseTo(4 * Math.exp(-2), 5);
    expect(body.rotation).toBeCloseTo(4 * (1 - Math.exp(-2)), 3);
  });

  it('a damped fall reaches its terminal speed', () => {
    const world = makeWorld(10, { timeStep });
    const body = addBall(world, 0.5, [0, 0], { linearDamping: 2 });
    run(world, 8);
    expect(body.velocity[1]).toBeCloseTo(-5, 2);
  });

  it('ground friction stops a body in a straight line, after its braking distance', () => {
    const { world, body } = makeBox({ velocity: [3, 4], groundFriction: 2 });
    run(world, 1);
    expect(speedOf(body)).toBeCloseTo(3, 9);
    run(world, 2);
    expect(speedOf(body)).toBe(0);
    expect(body.x).toBeCloseTo(0.6 * 6.25, 2);
    expect(body.y).toBeCloseTo(0.8 * 6.25, 2);
  });

  it('ground friction holds a body against a weaker force', () => {
    const { world, body } = makeBox({ groundFriction: 2 });
    world.on('beforeStep', () => body.applyForce([11, 0]));
    run(world, 1);
    expect(body.x).toBe(0);
  });
});

describe('the mass of several colliders', () => {
  it('is that of the shape that they make up, however far from the origin', () => {
    const halves = [-1, 1].map((side) => new Rectangle({ width: 2, height: 6, position: [1e6 + side, 3] }));
    const body = addBody(makeWorld(), halves, [0, 0], { density: 2 });
    expect(body.mass).toBeCloseTo(48, 9);
    expect(body.inertia).toBeCloseTo(208, 9);
    expect(body.centerOfMass).toEqual([1e6, 3]);
  });

  it('weighs each by its density, and leaves out sensors', () => {
    const body = addBox(makeWorld(), 1, 1, [10, 0], { rotation: Math.PI / 2 });
    body.addCollider(new Circle({ radius: 1, position: [4, 0] }), { density: 3 / Math.PI });
    body.addCollider(new Circle({ radius: 9 }), { sensor: true });
    expect(body.mass).toBeCloseTo(4, 12);
    expect(body.centerOfMass[0]).toBeCloseTo(10, 12);
    expect(body.centerOfMass[1]).toBeCloseTo(3, 12);
    expect(body.inertia).toBeCloseTo(1 / 6 + 1 * 3 ** 2 + 3 / 2 + 3 * 1 ** 2, 12);
  });

  it('is the same in pixels as in metres', () => {
    const squares = [-16, 16].map((x) => new Rectangle({ width: 32, height: 32, position: [x, 0] }));
    const body = addBody(makeWorld(0, { unitsPerMeter: 32 }), squares, [0, 0]);
    expect(body.mass).toBeCloseTo(2, 12);
    expect(body.inertia).toBeCloseTo((2 * (64 ** 2 + 32 ** 2)) / 12, 9);
  });
});
