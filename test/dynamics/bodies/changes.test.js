import { Circle, Rectangle } from 'carom';
import { describe, expect, it } from 'vitest';
import { closeTo } from '../../close-to.js';
import { namesOf, recordContacts } from '../event-log.js';
import { addBall, addBox, addFloor, makeWorld, run } from '../rigs.js';

describe('a live body', () => {
  it('stops when it turns static, coasts when kinematic, and falls again when dynamic', () => {
    const world = makeWorld(10);
    const box = addBox(world, 2, 1, [0, 0], { velocity: [1, 0] });
    box.type = 'kinematic';
    run(world, 1);
    expect([box.position, box.mass]).toEqual(closeTo([[1, 0], 0]));
    box.type = 'static';
    run(world, 1);
    expect([box.position, box.velocity]).toEqual(
      closeTo([
        [1, 0],
        [0, 0],
      ]),
    );
    box.type = 'dynamic';
    run(world, 1);
    expect([box.position, box.mass]).toEqual(closeTo([[1, -5], 2]));
  });

  it('keeps its origin when a change of type moves its centre of mass', () => {
    const world = makeWorld();
    const body = world.createBody({
      shape: new Circle({ radius: 1, position: [2, 0] }),
      position: [5, 5],
      rotation: 1,
    });
    for (const type of ['static', 'dynamic', 'kinematic', 'dynamic']) {
      body.type = type;
      world.step();
      expect([body.position, body.getInterpolatedTransform().position]).toEqual(
        closeTo([
          [5, 5],
          [5, 5],
        ]),
      );
    }
  });

  it('is out of the world while it is disabled, and goes on as it was', () => {
    const world = makeWorld();
    const ball = addBall(world, 0.5, [0, 0], { velocity: [0, 2] });
    const shot = addBall(world, 0.5, [-2, 0], { velocity: [4, 0] });
    ball.enabled = false;
    run(world, 1);
    expect([ball.position, shot.position, world.queryPoint([0, 0])]).toEqual(closeTo([[0, 0], [2, 0], []]));
    ball.enabled = true;
    run(world, 1);
    expect(ball.y).toBeCloseTo(2);
  });

  it('takes the mass and the size of a new shape, and keeps its contact', () => {
    const world = makeWorld(10);
    addFloor(world);
    const box = addBox(world, 1, 1, [0, 0.5]);
    const log = recordContacts(world);
    run(world, 1);
    box.colliders[0].setShape(new Rectangle({ width: 3, height: 1.2 }));
    run(world, 2);
    expect([box.mass, box.y]).toEqual(closeTo([3.6, 0.6], 2));
    expect(namesOf(log)).toEqual(['contactBegin']);
  });

  it('answers an impulse by the mass that it now has', () => {
    const world = makeWorld();
    const box = addBox(world, 1, 1, [0, 0]);
    const kick = () => {
      Object.assign(box, { velocity: [0, 0], angularVelocity: 0 }).applyImpulse([0, 12], [1, 0]);
      return [box.velocity[1], box.angularVelocity];
    };
    box.colliders[0].density = 2;
    expect(kick()).toEqual(closeTo([6, 36]));
    box.mass = 4;
    expect(kick()).toEqual(closeTo([3, 18]));
    box.setMassData({ mass: 6, inertia: 3, centroid: [0.5, 0] });
    expect(kick()).toEqual(closeTo([2, 2]));
    box.fixedRotation = true;
    expect(kick()).toEqual(closeTo([2, 0]));
  });

  it('gains and loses mass with its colliders', () => {
    const body = addBox(makeWorld(), 1, 1, [0, 0]);
    const added = body.addCollider(new Rectangle({ width: 1, height: 1, position: [2, 0] }), { density: 3 });
    expect([body.mass, body.centerOfMass, body.inertia]).toEqual(closeTo([4, [1.5, 0], 4 / 6 + 3]));
    added.remove();
    expect([body.mass, body.centerOfMass, body.position]).toEqual(closeTo([1, [0, 0], [0, 0]]));
  });

  it('feels a force for one step only', () => {
    const world = makeWorld();
    const box = addBox(world, 1, 1, [0, 0]);
    box.applyForce([60, 0]);
    box.applyTorque(10);
    run(world, 0.2);
    expect([box.velocity, box.angularVelocity]).toEqual(closeTo([[1, 0], 1]));
  });
});

describe('a removed body', () => {
  it('keeps its last values after another has taken its place, and refuses every change', () => {
    const world = makeWorld();
    const box = addBox(world, 1, 2, [3, 4], { velocity: [5, 6], friction: 0.3, userData: 'crate' });
    const [collider] = box.colliders;
    box.remove();
    box.remove();
    const next = addBall(world, 1, [0, 0]);
    expect(box).toMatchObject({
      removed: true,
      position: [3, 4],
      velocity: [5, 6],
      mass: 2,
      userData: 'crate',
    });
    expect([collider.friction, box.getContacts(), world.getBody(box.id)]).toEqual([0.3, [], undefined]);
    expect(next.id).not.toBe(box.id);
    for (const change of [
      () => (box.position = [0, 0]),
      () => (box.velocity = [0, 0]),
      () => (box.type = 'static'),
      () => (box.enabled = false),
      () => (box.bullet = true),
      () => box.applyImpulse([1, 0]),
      () => box.addCollider(new Circle({ radius: 1 })),
      () => (collider.mask = 0),
    ]) {
      expect(change).toThrow(/has been removed/);
    }
    world.step();
    expect([next.position, next.type]).toEqual([[0, 0], 'dynamic']);
  });
});

describe('readTransforms', () => {
  const read = (world, bodies, options) => {
    const out = new Float64Array(3 * bodies.length);
    world.readTransforms(bodies, out, options);
    return [...out];
  };

  it('writes the present pose, or the one between the last two steps', () => {
    const world = makeWorld();
    const bodies = [addBall(world, 1, [0, 9], { velocity: [60, 0], angularVelocity: 6 }), addFloor(world)];
    world.advance(2.25 / 60);
    expect(read(world, bodies)).toEqual(closeTo([2, 9, 0.2, 0, -0.5, 0]));
    expect(read(world, bodies, { interpolate: true })).toEqual(closeTo([1.25, 9, 0.125, 0, -0.5, 0]));
    expect(bodies[0].getInterpolatedTransform()).toEqual(closeTo({ position: [1.25, 9], rotation: 0.125 }));
    bodies[0].position = [50, 50];
    expect(read(world, bodies, { interpolate: true }).slice(0, 3)).toEqual(closeTo([50, 50, 0.2]));
  });

  it('swings the origin of a body around its centre of mass', () => {
    const world = makeWorld();
    const body = world.createBody({
      shape: new Circle({ radius: 1, position: [2, 0] }),
      angularVelocity: 60,
    });
    world.advance(1.5 / 60);
    expect(read(world, [body], { interpolate: true })).toEqual(
      closeTo([2 - 2 * Math.cos(0.5), -2 * Math.sin(0.5), 0.5]),
    );
  });

  it('refuses a body of another world, and an array that is too short', () => {
    const [world, other] = [makeWorld(), makeWorld()];
    expect(() => read(world, [world.createBody(), other.createBody()])).toThrow(/bodies\[1\].*another/);
    expect(() => world.readTransforms(world.bodies, new Float32Array(2))).toThrow(/out.length/);
  });
});
