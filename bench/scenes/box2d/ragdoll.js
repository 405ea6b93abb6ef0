/** The proportions of the human in Box2D's samples, by Erin Catto. Heights are from the ground. */
import { capsule, hull, polar } from '../parts.js';

const BONE_CATEGORY = 2;
const GROUND_CATEGORY = 1;
const JOINT_FRICTION = 0.05;

/** Box2D's feet are rounded and its elbows have a reference angle. Here feet are sharp and elbows built bent. */
const FOOT = hull([
  [-0.045, -0.2],
  [0.125, -0.2],
  [0.125, -0.147],
  [-0.045, -0.123],
]);

/** An upright capsule whose caps are centred at these heights on its bone. */
const limb = (low, high, radius) => capsule(high - low, radius, { y: (low + high) / 2 });

/**
 * A bone's `hinge` joins it to its parent: its height, its limit in half turns, and its share of the joint
 * friction.
 */
const SHIN = {
  y: 0.475,
  shape: limb(-0.155, 0.125, 0.045),
  hasFoot: true,
  hinge: { y: 0.625, limit: [-0.5, -0.02], friction: 0.5 },
};
const THIGH = {
  y: 0.775,
  shape: limb(-0.125, 0.125, 0.06),
  hinge: { y: 0.9, limit: [-0.05, 0.4], friction: 1 },
};
const FOREARM = {
  y: 0.975,
  shape: limb(-0.125, 0.125, 0.03),
  bend: Math.PI / 4,
  damping: 0.1,
  hinge: { y: 1.1, limit: [-0.2, 0.3], friction: 0.1 },
};
const UPPER_ARM = {
  y: 1.225,
  shape: limb(-0.125, 0.125, 0.035),
  hinge: { y: 1.35, limit: [-0.1, 0.8], friction: 0.5 },
};
const HEAD = {
  y: 1.475,
  shape: limb(-0.038, 0.039, 0.075),
  damping: 0.1,
  hinge: { y: 1.4, limit: [-0.3, 0.1], friction: 0.25 },
};
const TORSO = {
  y: 1.2,
  shape: limb(-0.135, 0.135, 0.09),
  hinge: { y: 1, limit: [-0.25, 0], friction: 0.5 },
};
const HIP = { y: 0.95, shape: limb(-0.02, 0.02, 0.095) };

/** Eleven bones, the hip first, on ten sprung hinges. Bones of one negative `group` pass through each other. */
export function ragdoll(x, y, group) {
  const filter = { category: BONE_CATEGORY, mask: GROUND_CATEGORY | BONE_CATEGORY, group };
  const foot = { ...FOOT, own: { friction: 0.05, filter: { ...filter, mask: GROUND_CATEGORY } } };
  const bodies = [];
  const joints = [];

  function addBone({ y: height, shape, hinge, hasFoot, bend = 0, damping }, parent) {
    const reach = bend === 0 ? 0 : hinge.y - height;
    const [cos, sin] = polar(1, bend);
    const bone = {
      shape: hasFoot ? [shape, foot] : shape,
      x: x + reach * sin,
      y: y + height + reach * (1 - cos),
      rotation: bend,
      friction: 0.2,
      damping,
      filter,
    };
    bodies.push(bone);
    if (parent) {
      joints.push({
        type: 'revolute',
        a: parent,
        b: bone,
        at: [x, y + hinge.y],
        limit: hinge.limit.map((halfTurns) => halfTurns * Math.PI),
        motor: { speed: 0, maxTorque: JOINT_FRICTION * hinge.friction },
        spring: { frequency: 5, dampingRatio: 0.5 },
      });
    }
    return bone;
  }

  const hip = addBone(HIP);
  const torso = addBone(TORSO, hip);
  addBone(HEAD, torso);
  for (let leg = 0; leg < 2; leg++) addBone(SHIN, addBone(THIGH, hip));
  for (let arm = 0; arm < 2; arm++) addBone(FOREARM, addBone(UPPER_ARM, torso));
  return { bodies, joints };
}
