import { Capsule, Circle, Rectangle } from 'carom';
import { bright } from './support/palette.js';

const MOST_DOLLS = 12;
const STEPS = 10;

const upright = (length, radius) => new Capsule({ length, radius });
const level = (length, radius) => new Capsule({ length, radius, rotation: Math.PI / 2 });

/** Seen from the front with its arms out: each part's name, shape and centre, and its hinge and parent. */
// prettier-ignore
const PARTS = [
  ['hips', level(0.12, 0.11), [0, 0.98]],
  ['chest', upright(0.16, 0.16), [0, 1.28], [0, 1.08], 'hips', [-0.6, 0.6]],
  ['head', new Circle({ radius: 0.14 }), [0, 1.67], [0, 1.53], 'chest', [-0.6, 0.6]],
  ...[-1, 1].flatMap((side) => [
    ['arm', level(0.22, 0.06), [0.3 * side, 1.4], [0.17 * side, 1.4], 'chest', [-1.3, 1.3]],
    ['forearm', level(0.24, 0.05), [0.6 * side, 1.4], [0.45 * side, 1.4], 'arm', [-1.6, 1.6]],
    ['thigh', upright(0.3, 0.08), [0.1 * side, 0.7], [0.1 * side, 0.9], 'hips', [-1.1, 1.1]],
    ['shin', upright(0.34, 0.06), [0.1 * side, 0.26], [0.1 * side, 0.48], 'thigh', [-1.4, 1.4]],
  ]),
];

/** A motor that wants to stand still is friction in the joint. */
const motor = { speed: 0, maxTorque: 0.01 };

/** Returns the ids of the doll's bodies. They share a negative group, so they never collide with each other. */
function createDoll(world, position, number) {
  const inWorld = ([x, y]) => [position[0] + x, position[1] + y - 1];
  const bodies = {};
  return PARTS.map(([name, shape, center, hinge, parent, limit], i) => {
    const body = world.createBody({
      shape,
      position: inWorld(center),
      velocity: [1 + (number % 3) / 2 + center[1], 0],
      angularVelocity: ((i * 7 + number * 3) % 11) - 5,
      friction: 0.2,
      group: -1 - number,
      userData: { color: bright(number) },
    });
    if (parent) {
      const anchor = inWorld(hinge);
      world.createJoint({ type: 'revolute', bodyA: bodies[parent], bodyB: body, anchor, limit, motor });
    }
    bodies[name] = body;
    return body.id;
  });
}

export default {
  title: 'Ragdolls',
  summary:
    'Eleven bodies each, on hinges with limits. They tumble down the stairs, and sleep where they land.',
  hint: 'Drag a limb, or tap to throw in another.',
  view: { min: [-1.6, -0.5], max: [9.8, 6.8] },

  build(world) {
    const stairs = Array.from({ length: STEPS }, (_, i) => {
      const height = 0.45 * (STEPS - i);
      return new Rectangle({ width: 0.5, height, position: [i * 0.5 - 1.25, height / 2] });
    });
    const floor = new Rectangle({ width: 11.2, height: 0.3, position: [4.1, -0.15] });
    const wall = new Rectangle({ width: 0.3, height: 3, position: [9.55, 1.5] });
    world.createBody({ type: 'static', shape: [...stairs, floor, wall], friction: 0.3 });

    const state = { thrown: 0, dolls: [] };

    function throwDoll(position) {
      state.dolls.push(createDoll(world, position, state.thrown++));
      if (state.dolls.length > MOST_DOLLS) for (const id of state.dolls.shift()) world.getBody(id).remove();
    }

    world.on('beforeStep', () => {
      if (world.stepCount % 40 === 0 && state.thrown < 7) throwDoll([-0.9, 5.7]);
    });

    return {
      state,
      tap: throwDoll,
      readout: () => ({
        Ragdolls: state.dolls.length,
        Joints: world.joints.length,
        Asleep: state.dolls.filter(([hips]) => !world.getBody(hips).awake).length,
      }),
    };
  },
};
