import { describe, expect, it } from 'vitest';
import { ball, between, box, gapOf, peakOf, periodOf, rig, run } from './rigs.js';

const near = (actual, expected, share = 0.01) =>
  expect(Math.abs(actual / expected - 1), `${actual} against ${expected}`).toBeLessThan(share);

/** One body of 2 kg, joined to the ground. */
function single(g, body, joint, worldOptions) {
  const { world, ground } = rig(g, worldOptions);
  const bodyB = world.createBody({ shape: box(), mass: 2, ...body });
  return { world, body: bodyB, joint: world.createJoint({ bodyA: ground, bodyB, ...joint }) };
}

describe('a pendulum', () => {
  const hangers = {
    hinge: { type: 'revolute', anchor: [0, 0] },
    'limited hinge': { type: 'revolute', anchor: [0, 0], limit: [-9, 9] },
    rod: { type: 'distance' },
    rope: { type: 'distance', limit: [0, 2] },
  };
  const release = (angle, radius, joint) =>
    single(10, { shape: ball(radius), position: [2 * Math.sin(angle), -2 * Math.cos(angle)] }, joint);

  it.each(Object.keys(hangers))('on a %s keeps its period and its swing', (name) => {
    for (const radius of [0.05, 0.001]) {
      const { world, body } = release(Math.PI / 36, radius, hangers[name]);
      const start = body.x;
      const xs = run(world, 8, () => body.x);
      near(periodOf(xs), 2.811, 0.002);
      near(peakOf(xs.slice(300)), start);
    }
  });

  it.each(Object.keys(hangers))('on a %s comes back level when released level', (name) => {
    const { world, body } = release(Math.PI / 2, 0.05, hangers[name]);
    expect(Math.abs(Math.max(...run(world, 10, () => body.y).slice(400)))).toBeLessThan(0.05);
  });
});

describe('a spring', () => {
  const springs = {
    distance: [{ position: [3, 0], velocity: [1, 0] }, {}, (body) => body.x - 3],
    prismatic: [{ velocity: [1, 0] }, { axis: [1, 0] }, (body) => body.x],
    wheel: [{ velocity: [0, 1] }, {}, (body) => body.y],
    mouse: [{ velocity: [0, 1] }, { target: [0, 0] }, (body) => body.y],
    revolute: [
      { position: [1, 0], velocity: [0, 1], angularVelocity: 1 },
      { anchor: [0, 0] },
      (body) => body.rotation,
    ],
    weld: [
      { position: [1, 0], velocity: [0, 1], angularVelocity: 1 },
      { anchor: [0, 0] },
      (body) => body.rotation,
    ],
  };

  it.each(Object.keys(springs))('of a %s joint swings at its frequency, and keeps swinging', (type) => {
    const [bodyOptions, options, read] = springs[type];
    for (const frequency of [2, 4.7]) {
      const { world, body } = single(0, bodyOptions, { type, ...options, spring: { frequency } });
      const samples = run(world, 6, () => read(body));
      near(periodOf(samples), 1 / frequency, 0.003);
      near(peakOf(samples.slice(300)), 1 / (2 * Math.PI * frequency), 0.02);
    }
  });

  it('decays as its damping ratio says', () => {
    const spring = { frequency: 1, dampingRatio: 0.1 };
    const { world, body } = single(0, { position: [3.5, 0] }, { type: 'distance', length: 3, spring });
    const samples = run(world, 2, () => body.x - 3);
    near(Math.max(...samples.slice(30)), 0.5 * Math.exp((-2 * Math.PI * 0.1) / Math.sqrt(0.99)));
  });

  it.each([1, 10, 50])('of %d Hz sags by g over omega squared', (frequency) => {
    const { world, joint } = single(
      10,
      {},
      { type: 'prismatic', axis: [0, -1], spring: { frequency, dampingRatio: 1 } },
    );
    run(world, 3);
    near(joint.translation, 10 / (2 * Math.PI * frequency) ** 2);
  });

  it.each([3, 10, 20, 30, 45, 60, 120, 1e3, 1e9])(
    'of %d Hz adds no energy to a braced lattice',
    (frequency) => {
      const { world } = rig();
      const nodes = Array.from({ length: 36 }, (_, i) =>
        world.createBody({
          shape: ball(0.1),
          position: [i % 6, Math.floor(i / 6)],
          velocity: [Math.sin(i * i), Math.cos(7 * i)],
          mass: i % 5 ? 1 : 10,
        }),
      );
      for (const bodyA of nodes) {
        for (const bodyB of nodes) {
          if (bodyA.id >= bodyB.id || between(bodyA.position, bodyB.position) > 1.5) continue;
          world.createJoint({ type: 'distance', bodyA, bodyB, spring: { frequency } });
        }
      }
      const energy = () => nodes.reduce((sum, { mass, velocity: [x, y] }) => sum + mass * (x * x + y * y), 0);
      const start = energy();
      expect(peakOf(run(world, 5, energy))).toBeLessThan(1.05 * start);
    },
  );
});

describe('a revolute joint', () => {
  const arm = { shape: ball(0.1), position: [2, 0] };
  const hinge = { type: 'revolute', anchor: [0, 0] };

  it('speeds up at the torque over the inertia about the hinge, and then holds its speed', () => {
    const { world, body, joint } = single(0, arm, { ...hinge, motor: { speed: 3, maxTorque: 8 } });
    run(world, 1);
    near(body.angularVelocity, 8 / (body.inertia + 2 * 4));
    near(joint.motorLoad, 8);
    near(joint.reactionTorque, 8);
    run(world, 3);
    near(body.angularVelocity, 3);
    near(Math.hypot(...joint.reactionForce), 2 * 9 * 2);
  });

  it.each([1, -1])('stops at its limit, and bears the weight there (%d)', (side) => {
    const { world, joint } = single(10 * side, arm, { ...hinge, limit: [-0.5, 0.5] });
    expect(peakOf(run(world, 2, () => joint.angle))).toBeLessThan(0.502);
    near(joint.angle, -0.5 * side, 0.002);
    near(joint.reactionTorque, side * 20 * 2 * Math.cos(0.5));
    near(joint.reactionForce[1], side * 20);
  });

  it('keeps the momentum and angular momentum of two free bodies', () => {
    const { world } = rig();
    const bodyA = world.createBody({
      shape: box(2, 0.2),
      position: [-1, 0],
      velocity: [1, 2],
      angularVelocity: 4,
    });
    const bodyB = world.createBody({ shape: box(2, 0.5), position: [1, 0], velocity: [0, -1] });
    world.createJoint({ ...hinge, bodyA, bodyB });
    const sum = (of) => of(bodyA) + of(bodyB);
    const momenta = () => [
      sum((b) => b.mass * b.velocity[0]),
      sum((b) => b.inertia * b.angularVelocity + b.mass * (b.x * b.velocity[1] - b.y * b.velocity[0])),
    ];
    const before = momenta();
    run(world, 3);
    momenta().forEach((value, i) => near(value, before[i]));
  });
});

describe('a prismatic joint', () => {
  it('slides down its axis at g sin θ without turning, and stops at its limit', () => {
    const { world, body, joint } = single(
      10,
      {},
      { type: 'prismatic', anchor: [2, 1], axis: [4, -3], limit: [0, 5] },
    );
    run(world, 1);
    near(Math.hypot(...body.velocity), 6);
    near(Math.hypot(...joint.reactionForce), 2 * 8);
    run(world, 1);
    near(joint.translation, 5, 0.001);
    expect(between(body.position, [4, -3]) + Math.abs(body.rotation)).toBeLessThan(0.002);
  });

  it('lifts at the motor speed if the motor is strong enough, and else falls more slowly', () => {
    const { world, body, joint } = single(
      10,
      {},
      { type: 'prismatic', axis: [0, 1], motor: { speed: 1, maxForce: 30 } },
    );
    run(world, 1);
    near(body.velocity[1], 1);
    near(joint.motorLoad, 20);
    joint.motor = { speed: 1, maxForce: 10 };
    run(world, 1);
    near(body.velocity[1], -4);
  });

  it('throws a bead outward along a turning rail as cosh', () => {
    const { world } = rig();
    const bodyA = world.createBody({ type: 'kinematic', angularVelocity: 2 });
    const bodyB = world.createBody({ shape: box(), position: [1, 0], velocity: [0, 2], angularVelocity: 2 });
    const joint = world.createJoint({ type: 'prismatic', bodyA, bodyB, axis: [1, 0] });
    run(world, 1);
    near(1 + joint.translation, Math.cosh(2));
  });
});

describe('a rope', () => {
  it('lets a body fall freely until it is taut, and then holds it', () => {
    const { world, body, joint } = single(10, { position: [0, -1] }, { type: 'distance', limit: [0, 3] });
    run(world, 0.5);
    near(body.velocity[1], -5, 1e-4);
    expect(peakOf(run(world, 1, () => joint.currentLength))).toBeLessThan(3.002);
    near(joint.reactionForce[1], 20);
  });
});

describe('a weld', () => {
  it('holds a beam level against its moment', () => {
    const { world, body, joint } = single(
      10,
      { shape: box(4, 0.1), position: [2, 0] },
      { type: 'weld', anchor: [0, 0] },
    );
    run(world, 1);
    expect(Math.abs(body.rotation) + gapOf(joint)).toBeLessThan(0.001);
    near(joint.reactionTorque, 40);
    near(joint.reactionForce[1], 20);
  });

  it('makes two bodies take a blow as one would', () => {
    const { world } = rig();
    const [bodyA, bodyB] = [-1, 1].map((x) => world.createBody({ shape: box(), position: [x, 0] }));
    world.createJoint({ type: 'weld', bodyA, bodyB });
    bodyB.applyImpulse([0, 3]);
    run(world, 2);
    near(bodyA.angularVelocity, 3 / (2 * (1 + 1 / 6)));
    near(bodyB.rotation, bodyA.rotation, 1e-3);
  });
});

describe('a wheel joint', () => {
  it('spins up under its motor while it rests on its limit', () => {
    const options = { type: 'wheel', spring: null, limit: [-0.25, 0], motor: { speed: 50, maxTorque: 1 } };
    const { world, body, joint } = single(10, { shape: ball(), velocity: [3, 0] }, options);
    run(world, 1);
    near(body.angularVelocity, 1 / body.inertia);
    near(joint.translation, -0.25);
    expect(Math.abs(body.x)).toBeLessThan(1e-4);
  });
});

describe('a motor joint', () => {
  it('takes a body to its offsets against gravity', () => {
    const { world, body, joint } = single(10, {}, { type: 'motor' });
    Object.assign(joint, { linearOffset: [2, 1], angularOffset: 1 });
    run(world, 2);
    expect(between(body.position, [2, 1]) + Math.abs(body.rotation - 1)).toBeLessThan(1e-3);
  });

  it('brakes like dry friction, alike in every direction', () => {
    const options = { type: 'motor', maxForce: 4, maxTorque: 1, correctionFactor: 0 };
    const { world, body } = single(0, { velocity: [3, 4], angularVelocity: 6 }, options);
    run(world, 4);
    near(body.x, (0.6 * 25) / 4);
    near(body.y, (0.8 * 25) / 4);
    near(body.rotation, (36 * body.inertia) / 2);
  });
});

describe('a mouse joint', () => {
  it('pulls no harder than its greatest force, and brings the anchor to the target', () => {
    const { world } = rig();
    const body = world.createBody({ shape: box(), mass: 2, angularDamping: 2 });
    const joint = world.createJoint({ type: 'mouse', body, target: [0.4, 0.3], maxForce: 10 });
    joint.target = [40, 30];
    run(world, 1);
    near(Math.hypot(...body.velocity), 5);
    joint.maxForce = Infinity;
    run(world, 3);
    expect(between(body.toWorld([0.4, 0.3]), [40, 30])).toBeLessThan(0.01);
  });
});

describe('a pulley', () => {
  function atwood(ratio) {
    const { world } = rig(10);
    const [bodyA, bodyB] = [3, 1].map((mass, i) =>
      world.createBody({ shape: box(), position: [4 * i, 0], mass }),
    );
    const over = { groundAnchorA: [0, 20], groundAnchorB: [4, 20] };
    return {
      world,
      bodyA,
      bodyB,
      joint: world.createJoint({ type: 'pulley', bodyA, bodyB, ...over, ratio }),
    };
  }

  it.each([1, 2, 0.5])("is Atwood's machine at ratio %d", (ratio) => {
    const { world, bodyA, bodyB, joint } = atwood(ratio);
    run(world, 1);
    const fall = (10 * (3 - 1 / ratio)) / (3 + 1 / ratio ** 2);
    near(bodyA.velocity[1], -fall);
    near(bodyB.velocity[1], fall / ratio);
    near(joint.reactionForce[1], 10 + fall / ratio);
  });

  it('goes slack', () => {
    const { world, bodyA, bodyB } = atwood(1);
    bodyA.velocity = [0, 10];
    run(world, 0.5);
    near(bodyB.velocity[1], -5, 1e-4);
  });
});

describe('a gear', () => {
  it.each(['static', 'dynamic'])('shares a torque between two wheels on a %s frame', (type) => {
    const { world } = rig();
    const frame = world.createBody({ type, shape: box(4, 1) });
    const wheels = [0.5, 1].map((radius) => world.createBody({ shape: ball(radius), group: -1 }));
    const [jointA, jointB] = wheels.map((bodyB) =>
      world.createJoint({ type: 'revolute', bodyA: frame, bodyB }),
    );
    const gear = world.createJoint({ type: 'gear', jointA, jointB, ratio: 2 });
    world.on('beforeStep', () => wheels[0].applyTorque(1));
    run(world, 1);
    near(jointA.angle, -2 * jointB.angle, 0.001);
    near(gear.reactionTorque, wheels[1].inertia * wheels[1].angularVelocity);
    const momentum = [frame, ...wheels].reduce((sum, body) => sum + body.inertia * body.angularVelocity, 0);
    if (type === 'dynamic') near(momentum, 1);
    else near(wheels[0].angularVelocity, 1 / (wheels[0].inertia + wheels[1].inertia / 4));
  });

  it('lets a falling rack spin a pinion', () => {
    const { world, ground } = rig(10);
    const pinion = world.createBody({ shape: ball(0.5), mass: 4 });
    const rack = world.createBody({ shape: box(0.2, 4), position: [0.6, 0], mass: 1 });
    const jointA = world.createJoint({ type: 'prismatic', bodyA: ground, bodyB: rack, axis: [0, 1] });
    const jointB = world.createJoint({ type: 'revolute', bodyA: pinion, bodyB: ground, anchor: [0, 0] });
    const gear = world.createJoint({ type: 'gear', jointA, jointB, ratio: 0.5 });
    run(world, 1);
    near(rack.velocity[1], -10 / 3);
    near(pinion.angularVelocity, -20 / 3);
    near(gear.reactionTorque, (pinion.inertia * -20) / 3);
  });
});

describe.each(['simd', 'js'])('hinges side by side, on the %s back end', (backend) => {
  it('each keep to their own limit and motor', () => {
    const { world, ground } = rig(10, { backend });
    // Each arm is 2 long and weighs 10 N, so held at an angle θ it needs 10 cos θ.
    const cases = [
      [{ limit: [-0.5, Infinity] }, -0.5],
      [{ limit: [0.25, 0.25] }, 0.25],
      [{ motor: { speed: 0, maxTorque: 11 } }, 0],
      [{ motor: { speed: 0.2, maxTorque: Infinity } }, 0.6],
      [{ motor: { speed: 0, maxTorque: 4 }, limit: [-1, 1] }, -1],
    ];
    const hinges = cases.map(([options], i) => {
      const arm = world.createBody({ shape: box(2, 0.1), position: [5 * i + 1, 0], mass: 1 });
      return world.createJoint({
        type: 'revolute',
        bodyA: ground,
        bodyB: arm,
        anchor: [5 * i, 0],
        ...options,
      });
    });
    run(world, 3);
    hinges.forEach((hinge, i) => {
      expect(hinge.angle).toBeCloseTo(cases[i][1], 2);
      expect(hinge.reactionTorque).toBeCloseTo(10 * Math.cos(hinge.angle), 1);
      expect(hinge.reactionForce[1]).toBeCloseTo(10, 1);
    });
    hinges[2].breakTorque = 9;
    world.step();
    expect(hinges.map((hinge) => hinge.removed)).toEqual([false, false, true, false, false]);
  });
});
