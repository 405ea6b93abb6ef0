import { World } from 'carom';
import { describe, expect, it } from 'vitest';
import { closeTo } from '../../close-to.js';
import { ball, box, gapOf, rig, run } from './rigs.js';

/** A weight of 10 kg, hung from the ground. */
function hang(options = {}, type = 'revolute') {
  const { world, ground } = rig(10, { allowSleep: true });
  const weight = world.createBody({ shape: box(), position: [0, -1], mass: 10 });
  const anchor = type === 'distance' ? {} : { anchor: [0, 0] };
  const joint = world.createJoint({ type, bodyA: ground, bodyB: weight, ...anchor, ...options });
  const breaks = [];
  world.on('jointBreak', (event) => breaks.push(event));
  return { world, ground, weight, joint, breaks };
}

describe('breaking', () => {
  it.each(['revolute', 'distance', 'weld'])(
    'a %s joint takes more than the weight that it reports',
    (type) => {
      const strong = hang({ breakForce: 110 }, type);
      run(strong.world, 2);
      expect(strong.joint.reactionForce).toEqual(closeTo([0, 100], 1));
      expect(strong.breaks).toEqual([]);

      const { world, ground, weight, joint, breaks } = hang({ breakForce: 90 }, type);
      run(world, 2);
      expect(breaks).toHaveLength(1);
      expect([breaks[0].joint.id, breaks[0].bodyA.id, breaks[0].bodyB.id]).toEqual([
        joint.id,
        ground.id,
        weight.id,
      ]);
      expect([joint.removed, world.joints.length]).toEqual([true, 0]);
      expect(joint.reactionForce[1]).toBeGreaterThan(90);
      expect(weight.y).toBeLessThan(-20);
    },
  );

  it('follows a torque, and a single blow', () => {
    const bent = hang({ anchor: [1, -1], breakTorque: 90 }, 'weld');
    const struck = hang({ breakForce: 500 });
    struck.weight.applyImpulse([0, -10]);
    for (const { world, breaks } of [bent, struck]) {
      world.step();
      expect(breaks).toHaveLength(1);
    }
  });

  it('tells the body of a mouse joint once', () => {
    const { world, weight } = hang();
    const heard = [];
    weight.on('jointBreak', ({ joint }) => heard.push(joint.type));
    world.createJoint({ type: 'mouse', body: weight, target: weight.position, breakForce: 1 }).target = [
      5, 0,
    ];
    run(world, 1);
    expect(heard).toEqual(['mouse']);
  });
});

describe('a sleeping joint', () => {
  const changes = {
    'a new motor': ({ joint }) => (joint.motor = { speed: 1, maxTorque: 500 }),
    'a new limit': ({ joint }) => (joint.limit = [0.5, 1]),
    'its removal': ({ joint }) => joint.remove(),
    'the removal of its support': ({ ground }) => ground.remove(),
    'a teleported support': ({ ground }) => (ground.position = [1, 0]),
    'a disabled support': ({ ground }) => (ground.enabled = false),
    'a support that becomes dynamic': ({ ground }) => (ground.type = 'dynamic'),
    'a moving support': ({ ground, world }) => {
      ground.type = 'kinematic';
      run(world, 1);
      ground.velocity = [1, 0];
    },
  };

  it.each(Object.keys(changes))('wakes on %s', (name) => {
    const scene = hang();
    run(scene.world, 1);
    expect(scene.weight.awake).toBe(false);
    changes[name](scene);
    run(scene.world, 0.5);
    expect(Math.hypot(scene.weight.x, scene.weight.y + 1)).toBeGreaterThan(0.1);
    expect(scene.world.stats.awakeBodies).toBe(scene.world.bodies.filter((body) => body.awake).length);
  });

  it('sleeps on when it is given what it has', () => {
    const { world, weight, joint } = hang({ limit: [-1, 1] });
    run(world, 1);
    Object.assign(joint, { limit: [-1, 1], motor: null });
    expect(weight.awake).toBe(false);
  });

  it('wakes with its island', () => {
    const { world, weight } = hang();
    const below = world.createBody({ shape: ball(), position: [0, -3] });
    world.createJoint({ type: 'distance', bodyA: weight, bodyB: below });
    run(world, 1);
    expect(weight.awake).toBe(false);
    below.applyImpulse([1, 0]);
    expect(weight.awake).toBe(true);
  });

  it('is not one whose motor creeps, until that stalls', () => {
    const { world, weight, joint } = hang({ motor: { speed: 0.01, maxTorque: 100 }, limit: [0, 0.03] });
    run(world, 2);
    expect(joint.angle).toBeCloseTo(0.02, 3);
    run(world, 3);
    expect(weight.awake).toBe(false);
  });
});

describe('a joint', () => {
  it('keeps its bodies from colliding, unless it is told not to or removed', () => {
    for (const allow of [(joint) => (joint.collideConnected = true), (joint) => joint.remove()]) {
      const { world } = rig();
      const [bodyA, bodyB] = [0, 0.5].map((x) => world.createBody({ shape: ball(), position: [x, 0] }));
      const joint = world.createJoint({ type: 'distance', bodyA, bodyB, limit: [0, 5] });
      run(world, 1);
      expect(bodyB.x - bodyA.x).toBe(0.5);
      allow(joint);
      run(world, 1);
      expect(bodyB.x - bodyA.x).toBeGreaterThan(0.99);
    }
  });

  it('holds again when its body is enabled', () => {
    const { world, ground, weight, joint } = hang();
    ground.enabled = false;
    run(world, 0.5);
    expect(weight.y).toBeCloseTo(-2.25, 9);
    ground.enabled = true;
    run(world, 1);
    expect(gapOf(joint)).toBeLessThan(0.005);
  });

  it('keeps its anchor when the centre of mass moves', () => {
    const { world, weight, joint } = hang();
    weight.addCollider(box().setTransform({ position: [2, 0] }));
    run(world, 1);
    expect(weight.toLocal(joint.anchorA)).toEqual(closeTo([0, 1], 2));
  });

  it('goes with its body, takes its gear along, and can still be read', () => {
    const { world, ground, weight, joint } = hang({ limit: [-1, 2], userData: 'door' });
    const jointB = world.createJoint({ type: 'revolute', bodyA: ground, bodyB: world.createBody() });
    const gears = [joint, jointB].map((jointA, i) =>
      world.createJoint({ type: 'gear', jointA, jointB: i ? joint : jointB }),
    );
    expect(world.joints.map(({ id }) => id)).toEqual([1, 2, 3, 4]);
    weight.remove();
    joint.remove();
    world.step();
    expect(world.joints.map(({ id }) => id)).toEqual([jointB.id]);
    expect(gears.map((gear) => gear.removed)).toEqual([true, true]);
    expect([joint.limit, joint.userData, joint.anchorB]).toEqual([[-1, 2], 'door', [0, 0]]);
    expect(() => (joint.limit = null)).toThrow(/Joint 1 has been removed/);
  });

  it('refuses bad options by name, and changes nothing', () => {
    const { world, ground, weight, joint } = hang();
    const gone = world.createBody();
    gone.remove();
    run(world, 1);
    const hash = world.hash();
    const faults = [
      [{ type: 'hinge' }, /type must be one of 'revolute'/],
      [{ bodyA: weight }, /same body/],
      [{ bodyA: undefined }, /bodyA must be a Body/],
      [{ bodyB: gone }, /bodyB .* has been removed/],
      [{ bodyB: new World().createBody() }, /bodyB .* another world/],
      [{ anchr: [0, 0] }, /Did you mean 'anchor'/],
      [{ anchor: [0, NaN] }, /anchor must be finite/],
      [{ limit: [1, -1] }, /limit must be in the order/],
      [{ limit: [NaN, 1] }, /limit\[0\]/],
      [{ limit: 1 }, /limit must be/],
      [{ motor: { speed: 1 } }, /motor.maxTorque/],
      [{ motor: { speed: 1, maxForce: 1 } }, /unknown key 'maxForce'/],
      [{ spring: { frequency: -1 } }, /spring.frequency/],
      [{ breakForce: -1 }, /breakForce/],
      [{ collideConnected: 1 }, /collideConnected/],
      [{ type: 'prismatic', axis: [0, 0] }, /axis must be a non-zero vector/],
      [{ type: 'distance', length: -1 }, /length/],
      [{ type: 'weld', limit: [0, 1] }, /unknown key 'limit'/],
      [{ type: 'motor', correctionFactor: 2 }, /correctionFactor/],
      [{ type: 'mouse', target: [0] }, /target/],
      [{ type: 'mouse', target: [0, 0], body: ground }, /body .* bodyB/],
      [{ type: 'pulley', groundAnchorA: [0, 1], groundAnchorB: [1, 1], ratio: 0 }, /ratio/],
      [{ type: 'gear', jointA: joint, jointB: weight }, /jointB must be a revolute or prismatic joint/],
      [{ type: 'gear', jointA: joint, jointB: joint }, /jointB must be another joint/],
    ];
    for (const [fault, message] of faults) {
      expect(() => world.createJoint({ type: 'revolute', bodyA: ground, bodyB: weight, ...fault })).toThrow(
        message,
      );
    }
    expect(() => (joint.motor = { speed: NaN, maxTorque: 1 })).toThrow(RangeError);
    expect(() => (joint.spring = undefined)).toThrow(TypeError);
    expect(world.hash()).toBe(hash);
  });
});

describe('options that are left out', () => {
  it('let a mouse joint start from its anchor', () => {
    const { world, ground } = rig();
    const body = world.createBody({ shape: box(), position: [3, 0] });
    const mouse = world.createJoint({ type: 'mouse', bodyA: ground, bodyB: body, anchor: [3.5, 0] });
    expect(mouse.target).toEqual([3.5, 0]);
    mouse.target = [5.5, 0];
    run(world, 1);
    expect(body.x).toBeCloseTo(5, 3);
  });

  it('let a gear find the joints of its bodies, where there is no doubt', () => {
    const { world, ground } = rig();
    const [bodyA, bodyB] = [0, 3].map((x) => world.createBody({ shape: box(), position: [x, 0] }));
    const gear = { type: 'gear', bodyA, bodyB, ratio: 2 };
    expect(() => world.createJoint(gear)).toThrow(/jointA.*bodyA has 0/);
    world.createJoint({ type: 'revolute', bodyA: ground, bodyB: bodyA, motor: { speed: 4, maxTorque: 100 } });
    world.createJoint({ type: 'revolute', bodyA: ground, bodyB });
    expect(() => world.createJoint({ ...gear, bodyB: ground })).toThrow(/jointB.*bodyB has 2/);
    world.createJoint(gear);
    run(world, 1);
    expect(bodyB.angularVelocity).toBeCloseTo(-2, 3);
  });
});
