import { checkChoice, checkObject, checkOptions, refuse } from '../../../math/checks.js';
import { Body } from '../body.js';
import type { Simulation } from '../../simulation.js';
import { checkMember, type Joint } from './joint.js';
import { DistanceJoint, type DistanceJointOptions } from './distance.js';
import { GearJoint, type GearJointOptions, gearedBody } from './gear.js';
import { MotorJoint, type MotorJointOptions } from './motor.js';
import { MouseJoint, type MouseJointOptions } from './mouse.js';
import { PrismaticJoint, type PrismaticJointOptions } from './prismatic.js';
import { PulleyJoint, type PulleyJointOptions } from './pulley.js';
import { RevoluteJoint, type RevoluteJointOptions } from './revolute.js';
import { WeldJoint, type WeldJointOptions } from './weld.js';
import { WheelJoint, type WheelJointOptions } from './wheel.js';

/** What `world.createJoint` takes. `type` tells them apart. */
export type JointOptions =
  | RevoluteJointOptions
  | PrismaticJointOptions
  | DistanceJointOptions
  | WeldJointOptions
  | WheelJointOptions
  | MotorJointOptions
  | MouseJointOptions
  | PulleyJointOptions
  | GearJointOptions;

/** A joint of any type. `type` tells them apart. */
export type AnyJoint =
  | RevoluteJoint
  | PrismaticJoint
  | DistanceJoint
  | WeldJoint
  | WheelJoint
  | MotorJoint
  | MouseJoint
  | PulleyJoint
  | GearJoint;

/** The class of joint that goes with a `type`. */
export type JointOf<Type> = Extract<AnyJoint, { type: Type }>;

type JointClass = new (id: number, sim: Simulation, bodyA: Body, bodyB: Body) => Joint;

const DRIVE_KEYS = ['limit', 'motor', 'spring'];
const COMMON_KEYS = ['collideConnected', 'breakForce', 'breakTorque', 'userData'];

/** For each type: its class, the options that its `define` reads, and those that go to its setters. */
export const JOINT_TYPES: Record<JointOptions['type'], [JointClass, fixed: string[], live: string[]]> = {
  revolute: [RevoluteJoint, ['anchor'], DRIVE_KEYS],
  prismatic: [PrismaticJoint, ['anchor', 'axis'], DRIVE_KEYS],
  distance: [DistanceJoint, ['anchorA', 'anchorB', 'length'], DRIVE_KEYS],
  weld: [WeldJoint, ['anchor'], ['spring']],
  wheel: [WheelJoint, ['anchor', 'axis'], DRIVE_KEYS],
  motor: [MotorJoint, [], ['linearOffset', 'angularOffset', 'maxForce', 'maxTorque', 'correctionFactor']],
  mouse: [MouseJoint, ['body', 'anchor', 'target'], ['maxForce', 'spring']],
  pulley: [PulleyJoint, ['anchorA', 'anchorB', 'groundAnchorA', 'groundAnchorB', 'ratio'], ['length']],
  gear: [GearJoint, ['jointA', 'jointB', 'ratio'], []],
};

export function checkJointType(type: unknown): JointOptions['type'] {
  return checkChoice(type, 'type', Object.keys(JOINT_TYPES) as JointOptions['type'][]);
}

export function createJoint(sim: Simulation, options: JointOptions): Joint {
  const { joints } = sim;
  const [Type, fixed, live] = JOINT_TYPES[checkJointType(checkObject(options, 'options').type)];
  const settable = [...live, ...COMMON_KEYS];
  checkOptions(options, 'options', ['type', 'bodyA', 'bodyB', ...fixed, ...settable]);

  // The joint checks its options as it takes them, and the world knows nothing of it until it has.
  const joint = new Type(joints.nextId, sim, ...findBodies(sim, options));
  joint.define(options);
  for (const key of settable) {
    const value: unknown = Reflect.get(options, key);
    if (value !== undefined) Reflect.set(joint, key, value);
  }
  joints.nextId++;
  // Each island wakes by itself, before the joint links them.
  joints.wakeBodies(joint);
  joints.add(joint);
  if (!joint.collideConnected) joints.refreshPair(joint);
  return joint;
}

function findBodies(sim: Simulation, options: JointOptions): [Body, Body] {
  let { bodyA, bodyB } = options;
  if (options.type === 'mouse') {
    if (options.body && bodyB) throw new TypeError('body is another name for bodyB. Give only one of them');
    bodyB =
      options.body === undefined ? checkBody(sim, bodyB, 'bodyB') : checkBody(sim, options.body, 'body');
    if (bodyA === undefined) return [bodyB, bodyB];
  } else if (options.type === 'gear') {
    bodyA = gearedBody(sim, options.jointA, bodyA, 'A');
    bodyB = gearedBody(sim, options.jointB, bodyB, 'B');
  }
  const pair: [Body, Body] = [checkBody(sim, bodyA, 'bodyA'), checkBody(sim, bodyB, 'bodyB')];
  if (bodyA === bodyB)
    throw new RangeError(`bodyA and bodyB are the same body, ${pair[0].id}. Give two bodies`);
  return pair;
}

function checkBody(sim: Simulation, body: unknown, name: string): Body {
  if (!(body instanceof Body)) refuse(body, name, 'a Body');
  checkMember(sim, body, name);
  return body;
}
