import { Capsule, createChain } from 'carom';
import { describe, expect, it } from 'vitest';
import { ball, between, box, chain, gapOf, peakOf, rig, run } from './rigs.js';

const worstGap = (world) => peakOf(world.joints.map(gapOf));
const energyOf = (bodies) =>
  bodies.reduce(
    (sum, { mass, inertia, y, velocity: [vx, vy], angularVelocity }) =>
      sum + mass * (10 * y + (vx * vx + vy * vy) / 2) + (inertia * angularVelocity ** 2) / 2,
    0,
  );

function ragdoll(world, x, y) {
  const limb = (dx, dy, length, radius) =>
    world.createBody({ shape: new Capsule({ length, radius }), position: [x + dx, y + dy], group: -1 });
  const hinge = (bodyA, bodyB, dy, limit) =>
    world.createJoint({
      type: 'revolute',
      bodyA,
      bodyB,
      anchor: [bodyB.x, y + dy],
      limit,
      motor: { speed: 0, maxTorque: 0.005 },
    });
  const torso = limb(0, 1.2, 0.4, 0.13);
  hinge(torso, limb(0, 1.65, 0.05, 0.11), 1.5, [-0.5, 0.5]);
  for (const dx of [-0.05, 0.05]) {
    const [thigh, arm] = [limb(dx, 0.72, 0.32, 0.07), limb(dx, 1.25, 0.22, 0.05)];
    hinge(torso, thigh, 0.95, [-0.4, 1.6]);
    hinge(thigh, limb(dx, 0.27, 0.32, 0.06), 0.5, [-2, 0]);
    hinge(torso, arm, 1.4, [-1, 2.5]);
    hinge(arm, limb(dx, 0.95, 0.22, 0.04), 1.1, [0, 2.2]);
  }
  return torso;
}

function bridge({ world, ground }, count) {
  const planks = chain({ world, ground }, count);
  world.createJoint({ type: 'revolute', bodyA: planks.at(-1), bodyB: ground, anchor: [count, 0] });
  return planks;
}

describe('a chain', () => {
  it.each([
    [100, {}],
    [1000, {}],
    [100, { limit: [-9, 9] }],
  ])('released level with a load of %d links (%o) keeps its length and its energy', (weight, options) => {
    const scene = rig(10);
    const links = chain(scene, 30, { weight, ...options });
    expect(peakOf(run(scene.world, 10, () => worstGap(scene.world)))).toBeLessThan(0.005);
    expect(Math.abs(energyOf(links))).toBeLessThan(0.02 * weight * 10 * 30);
  });

  it('of equal links stays joined as it whips', () => {
    const scene = rig(10);
    chain(scene, 30);
    expect(peakOf(run(scene.world, 10, () => worstGap(scene.world)))).toBeLessThan(0.07);
  });

  it('of motor joints comes to rest', () => {
    const scene = rig(10);
    const links = chain(scene, 8, { rotation: -Math.PI / 2 });
    for (const joint of scene.world.joints) {
      joint.remove();
      scene.world.createJoint({ type: 'motor', bodyA: joint.bodyA, bodyB: joint.bodyB });
    }
    links[7].applyImpulse([0.1, 0]);
    run(scene.world, 5);
    expect(between(links[7].position, [0, -7.5])).toBeLessThan(0.05);
    expect(peakOf(links[7].velocity)).toBeLessThan(0.05);
  });

  it('of welds holds a heavy load out level', () => {
    const scene = rig(10);
    const links = chain(scene, 8, { type: 'weld', weight: 20 });
    run(scene.world, 3);
    expect(Math.abs(links[7].y)).toBeLessThan(0.05);
    expect(scene.world.joints[0].reactionTorque / (10 * (24.5 + 20 * 7.5))).toBeCloseTo(1, 2);
  });

  it.each([1, 100])('with a load of %d holds together when a bullet hits it', (weight) => {
    const scene = rig(10);
    const { world } = scene;
    const links = chain(scene, 10, { weight, rotation: -Math.PI / 2 });
    const bullet = world.createBody({
      shape: ball(0.05),
      position: [-7, -4.3],
      velocity: [300, 0],
      mass: 0.1,
      bullet: true,
    });
    const samples = run(world, 3, () => [worstGap(world), links.at(-1).x]);
    expect(peakOf(samples.map(([gap]) => gap))).toBeLessThan(0.1);
    expect(bullet.velocity[0]).toBeLessThan(100);
    expect(peakOf(samples.map(([, x]) => x))).toBeGreaterThan(0.05);
  });

  it.each([8, 10, 12, 15])('of %d links with a heavy load calms down after it is torn wide open', (count) => {
    const scene = rig(10);
    const links = chain(scene, count, { weight: 100 });
    links.at(-1).position = [count + 5, 5];
    const speeds = run(scene.world, 6, () => peakOf(links.flatMap((link) => link.velocity)));
    expect(peakOf(speeds.slice(120))).toBeLessThan(100);
    expect(worstGap(scene.world)).toBeLessThan(0.05);
  });

  it.each([1, 100])('with a load of %d recovers when its end is teleported', (weight) => {
    const scene = rig(10);
    const links = chain(scene, 10, { weight, rotation: -Math.PI / 2 });
    links[9].position = [15, 5];
    const speeds = run(scene.world, 3, () => peakOf(links.flatMap((link) => link.velocity)));
    expect(peakOf(speeds.slice(120))).toBeLessThan(100);
    expect(worstGap(scene.world)).toBeLessThan(0.05);
  });

  it.each([1, 100])('with a load of %d recovers from being pulled past its length', (weight) => {
    const scene = rig(10);
    const { world } = scene;
    const links = chain(scene, 10, { weight });
    const hand = world.createBody({ type: 'kinematic', position: [10, 0], velocity: [1, 0] });
    const grip = world.createJoint({ type: 'revolute', bodyA: links[9], bodyB: hand });
    expect(peakOf(run(world, 2, () => peakOf(links.map((link) => link.y))))).toBeLessThan(1);
    grip.remove();
    run(world, 2);
    expect(worstGap(world)).toBeLessThan(0.05);
  });
});

describe('joined bodies', () => {
  /** Returns the height at which the torso comes to rest. */
  function throwDownStairs(speed) {
    const { world } = rig(10, { allowSleep: true });
    for (let i = 0; i < 8; i++)
      world.createBody({ type: 'static', shape: box(0.4, 6), position: [0.4 * i, -3 - 0.4 * i] });
    world.createBody({ type: 'static', shape: box(40, 1), position: [0, -3.7] });
    const torso = ragdoll(world, 0, 0.1);
    torso.velocity = [speed, 0];
    const excess = ({ angle, limit }) => Math.max(0, limit[0] - angle, angle - limit[1]);
    const worst = run(world, 12, () => [worstGap(world), peakOf(world.joints.map(excess))]);
    expect(peakOf(worst.map(([gap]) => gap))).toBeLessThan(0.03);
    expect(peakOf(worst.map(([, angle]) => angle))).toBeLessThan(0.2);
    expect(world.stats.awakeBodies).toBe(0);
    return torso.y;
  }

  it('as a ragdoll fall down stairs, keep their limits, and sleep', () => {
    // The step on which one throw ends is a matter of chance.
    const heights = [5, 5.01, 5.02, 5.03, 5.04].map(throwDownStairs);
    expect(heights.reduce((sum, y) => sum + y) / heights.length).toBeLessThan(-2);
  });

  it('as a car drive over hills', () => {
    const { world } = rig(10, { allowSleep: true });
    const height = (x) => 1 - Math.cos(x / 3);
    world.createBody({
      type: 'static',
      shape: createChain(Array.from({ length: 200 }, (_, i) => [i / 2 - 5, height(i / 2 - 5)])),
    });
    const bodyA = world.createBody({ shape: box(2.6, 0.4), position: [0, 1] });
    const axles = [-1, 1].map((x) => {
      const bodyB = world.createBody({ shape: ball(0.4), position: [x, 0.5], friction: 1 });
      return world.createJoint({ type: 'wheel', bodyA, bodyB, limit: [-0.25, 0.25] });
    });
    run(world, 4);
    expect(bodyA.awake).toBe(false);
    for (const axle of axles) axle.motor = { speed: -12, maxTorque: 3 };
    expect(peakOf(run(world, 14, () => bodyA.rotation))).toBeLessThan(0.6);
    expect(bodyA.x).toBeGreaterThan(55);
    expect(bodyA.y - height(bodyA.x)).toBeCloseTo(0.9, 0);
  });

  it('as a plank bridge carry a crate, and pass its weight to the banks', () => {
    const scene = rig(10);
    const { world } = scene;
    for (const plank of bridge(scene, 12)) plank.linearDamping = 2;
    const crate = world.createBody({ shape: box(), position: [5.5, 1], mass: 10 });
    run(world, 10);
    expect(between(crate.position, [5.5, 0.3])).toBeLessThan(0.5);
    expect(worstGap(world)).toBeLessThan(0.02);
    expect((world.joints[0].reactionForce[1] - world.joints[12].reactionForce[1]) / 220).toBeCloseTo(1, 1);
  });

  function playground(options, meter = 1, x = 0) {
    const { world, ground } = rig(10 * meter, { unitsPerMeter: meter, ...options });
    const at = (dx, y) => [x + dx * meter, y * meter];
    const bodies = [0, 1, 2, 3, 4, 5].map((i) =>
      world.createBody({ shape: box(meter, meter / 4), position: at(2 * i, 0) }),
    );
    const join = (type, a, b, rest) =>
      world.createJoint({ type, bodyA: bodies[a] ?? ground, bodyB: bodies[b], ...rest });
    join('revolute', -1, 0, { anchor: at(-1, 0) });
    join('revolute', 0, 1, { anchor: at(1, 0), limit: [-0.3, 0.3] });
    join('distance', 1, 2, { spring: { frequency: 3 } });
    join('wheel', 2, 3);
    join('motor', 3, 4);
    join('mouse', -1, 5, { target: at(10.3, 0) });
    run(world, 1);
    return bodies.map((body) => [(body.x - x) / meter, body.y / meter]);
  }

  it('move with the same bits on both back ends', () => {
    expect(playground({ backend: 'js' })).toEqual(playground({ backend: 'simd' }));
  });

  it('move alike in pixels, and far from the origin', () => {
    const expected = playground({});
    for (const actual of [playground({}, 32), playground({}, 1, 1e8)]) {
      expect(peakOf(actual.map((position, i) => between(position, expected[i])))).toBeLessThan(1e-3);
    }
  });
});
