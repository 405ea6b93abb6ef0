import { Circle, Rectangle } from 'carom';
import { describe, expect, it } from 'vitest';
import { namesOf, record } from './event-log.js';
import { addBall, addBox, addFloor, addWall, makeWorld, run } from './rigs.js';

const rough = { friction: 0.6 };

/** A sleeping stack of three on a support of its own, and a sleeping bystander. */
function settle(type = 'static') {
  const world = makeWorld(10);
  const support = addWall(world, 4, 1, [0, -0.5], { type, ...rough });
  const stack = [0.5, 1.5, 2.5].map((y) => addBox(world, 1, 1, [0, y], rough));
  addWall(world, 4, 1, [20, -0.5]);
  const bystander = addBox(world, 1, 1, [20, 0.5]);
  run(world, 2);
  expect(world.stats.awakeBodies).toBe(0);
  return { world, support, stack, bystander, top: stack[2] };
}

describe('a sleeping stack', () => {
  it.each([
    ['a slow ball hits it', ({ world }) => addBall(world, 0.2, [-0.75, 2.5], { velocity: [2, 0] })],
    [
      'a bullet hits it',
      ({ world }) => addBall(world, 0.05, [-9, 2.5], { velocity: [400, 0], bullet: true }),
    ],
    [
      'a kinematic body creeps into it',
      ({ world }) => addBox(world, 1, 1, [-1.001, 2.5], { type: 'kinematic', velocity: [0.02, 0] }),
    ],
    ['a static body appears inside it', ({ world }) => addWall(world, 1, 1, [0.8, 2.5])],
    ['it is given an impulse', ({ top }) => top.applyImpulse([0.1, 0])],
    ['it is given a force', ({ top }) => top.applyForce([1, 0])],
    ['it is given a torque', ({ top }) => top.applyTorque(1)],
    ['it is given a velocity', ({ top }) => (top.velocity = [1, 0])],
    ['it is told to', ({ top }) => (top.awake = true)],
    ['its top may not sleep', ({ top }) => (top.allowSleep = false)],
    ['its top changes weight', ({ top }) => (top.gravityScale = -1)],
    ['there is an explosion', ({ world }) => world.explode({ position: [-1, 2.5], radius: 0.6, impulse: 1 })],
    ['its support loses its grip', ({ support }) => (support.colliders[0].friction = 0)],
  ])('wakes as one when %s', (_, disturb) => {
    const scene = settle();
    const log = record(scene.world, ['wake']);
    disturb(scene);
    run(scene.world, 0.1);
    expect(scene.stack.map(({ awake }) => awake)).toEqual([true, true, true]);
    expect(log.map(({ body }) => body.id)).toEqual(scene.stack.map(({ id }) => id));
    expect(scene.bystander.awake).toBe(false);
  });

  describe.each(['static', 'kinematic'])('on a %s support', (type) => {
    it.each([
      ['is teleported', (support) => (support.position = [0, -9])],
      ['is removed', (support) => support.remove()],
      ['is disabled', (support) => (support.enabled = false)],
      ['is filtered away', (support) => (support.colliders[0].mask = 0)],
      ['loses its collider', (support) => support.colliders[0].remove()],
      ['turns into a sensor', (support) => (support.colliders[0].sensor = true)],
      ['turns one-way, facing down', (support) => (support.colliders[0].oneWay = [0, -1])],
      ['shrinks', (support) => support.colliders[0].setShape(new Circle({ radius: 0.1, position: [5, 0] }))],
      ['turns dynamic', (support) => (support.type = 'dynamic')],
      ['moves off', (support) => Object.assign(support, { type: 'kinematic', velocity: [0, -20] })],
      ['is sent off', (support) => Object.assign(support, { type: 'kinematic' }).moveTo([0, -9])],
    ])('falls when that %s', (_, change) => {
      const { world, support, top } = settle(type);
      change(support);
      run(world, 0.5);
      expect(top.y).toBeCloseTo(2.5 - 1.25, 1);
    });
  });

  it('closes up when its middle is removed', () => {
    const { world, stack, top } = settle();
    stack[1].remove();
    run(world, 2);
    expect(top.y).toBeCloseTo(1.5, 2);
  });

  it('wakes when gravity changes', () => {
    const { world, top } = settle();
    world.gravity = [0, -10];
    expect(top.awake).toBe(false);
    world.gravity = [0, 10];
    run(world, 0.5);
    expect(top.y).toBeCloseTo(2.5 + 1.25, 1);
  });

  it('sleeps on, to the bit, through a near miss and a change to another tile of its floor', () => {
    const { world, support, top } = settle();
    const { position } = top;
    addBall(world, 0.05, [-9, 3.1], { velocity: [400, 0], bullet: true, gravityScale: 0 });
    support.addCollider(new Rectangle({ width: 1, height: 1, position: [9, 0] }));
    run(world, 0.2, () => expect(top.awake).toBe(false));
    expect(top.position).toEqual(position);
  });
});

describe('sleep', () => {
  it('comes to a whole island in one step, with one event for each body', () => {
    const { world, stack, top } = settle();
    const log = record(top, ['sleep', 'wake']);
    top.applyImpulse([0.5, 0]);
    run(world, 3, () => expect(new Set(stack.map(({ awake }) => awake)).size).toBe(1));
    expect(namesOf(log)).toEqual(['wake', 'sleep']);
    expect(top.velocity).toEqual([0, 0]);
  });

  it('does not come to a slow pendulum at the end of its swing', () => {
    const world = makeWorld(0.98);
    const bodyA = world.createBody({ type: 'static' });
    const bodyB = addBall(world, 0.1, [2 * Math.sin(0.15), -2 * Math.cos(0.15)]);
    world.createJoint({ type: 'revolute', bodyA, bodyB, anchor: [0, 0] });
    run(world, 20, () => expect(bodyB.awake).toBe(true));
  });

  it('does not come to a disc that rolls up a gentle slope and back', () => {
    const world = makeWorld(10);
    addWall(world, 200, 1, [0, -0.5], { rotation: 0.01, friction: 1 });
    const disc = addBall(world, 0.5, [0, 0.5], { velocity: [0.5, 0.005], angularVelocity: -1, friction: 1 });
    run(world, 15);
    expect(disc.velocity[0]).toBeCloseTo(0.5 - (2 / 3) * 0.1 * 15, 1);
  });

  it('does not come to a body at the top of its flight, or in faint gravity', () => {
    const world = makeWorld(0.01);
    const ball = addBall(world, 0.5, [0, 0], { velocity: [0, 0.02] });
    run(world, 10);
    expect(ball.y).toBeCloseTo(0.2 - 0.5, 6);
  });

  it('does not come where the world or one body of the island forbids it', () => {
    for (const [ofWorld, ofBody] of [
      [false, true],
      [true, false],
    ]) {
      const world = makeWorld(10, { allowSleep: ofWorld });
      addFloor(world);
      const lower = addBox(world, 1, 1, [0, 0.5]);
      addBox(world, 1, 1, [0, 1.5], { allowSleep: ofBody });
      run(world, 3);
      expect(lower.awake).toBe(true);
    }
  });

  it('can be ordered, even in mid-air, and a stack built that way still wakes as one', () => {
    const world = makeWorld(10);
    const support = addWall(world, 4, 1, [0, -0.5]);
    const boxes = [0.5, 1.5, 9].map((y) => Object.assign(addBox(world, 1, 1, [0, y]), { awake: false }));
    run(world, 1);
    support.remove();
    run(world, 0.5);
    expect(boxes.map(({ y }) => Math.round(y * 4) / 4)).toEqual([-0.75, 0.25, 9]);
  });
});
