import { checkChoice, checkObject, checkOptions, refuse } from '../../../math/checks.js';
import { addJoint, attachJoints } from '../../joints/lifecycle.js';
import { blankJoint, JOINT_OPTIONS } from '../../state/joint-options.js';
import {
  JOINT_TYPE_NAMES,
  JointField,
  type JointType,
  type JointTypeName,
} from '../../state/joint-record.js';
import type { State } from '../../state/state.js';
import { withAccessors } from '../accessors.js';
import { Body } from '../body.js';
import { coreOf, type World } from '../world.js';
import type { WorldCore } from '../world-core.js';
import { DistanceJoint, type DistanceJointOptions } from './distance.js';
import { gearedBody, GearJoint, type GearJointOptions } from './gear.js';
import { checkMember, type Joint } from './joint.js';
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

type JointClass = { new (id: number, core: WorldCore, bodyA: Body, bodyB: Body): Joint; prototype: Joint };

/** For each type: its class, with the accessors of its options, and the further options that its `define` reads. */
const JOINT_CLASSES = /* @__PURE__ */ (() => {
  const classes: Record<JointTypeName, [JointClass, fixed: string[]]> = {
    revolute: [RevoluteJoint, ['anchor']],
    prismatic: [PrismaticJoint, ['anchor', 'axis']],
    distance: [DistanceJoint, ['anchorA', 'anchorB']],
    weld: [WeldJoint, ['anchor']],
    wheel: [WheelJoint, ['anchor', 'axis']],
    motor: [MotorJoint, []],
    mouse: [MouseJoint, ['body', 'anchor']],
    pulley: [PulleyJoint, ['anchorA', 'anchorB', 'groundAnchorA', 'groundAnchorB', 'ratio']],
    gear: [GearJoint, ['jointA', 'jointB', 'ratio']],
  };
  for (const name of JOINT_TYPE_NAMES) withAccessors(classes[name][0], Object.entries(JOINT_OPTIONS[name]));
  return classes;
})();

/** A handle with a blank record of its own, as yet in no world. The world is made ready for it. */
export function newJoint(core: WorldCore, id: number, type: JointType, bodyA: Body, bodyB: Body): Joint {
  attachJoints(core.state);
  const joint = new JOINT_CLASSES[JOINT_TYPE_NAMES[type]][0](id, core, bodyA, bodyB);
  joint.ownRecord = blankJoint(id, type);
  return joint;
}

/** All the joints of a world, in id order. Safe to loop over while removing. */
export function listJoints(world: World): readonly AnyJoint[] {
  return coreOf(world).joints.all() as readonly AnyJoint[];
}

/** Joins two bodies. Anchors and axes are given in the world, and the present pose is the rest pose. */
export function createJoint<Type extends JointOptions['type']>(
  world: World,
  options: JointOptions & { type: Type },
): JointOf<Type>;
export function createJoint(world: World, options: JointOptions): Joint {
  const core = coreOf(world);
  const { state } = core;
  const type = checkChoice(checkObject(options, 'options').type, 'type', JOINT_TYPE_NAMES);
  const table = JOINT_OPTIONS[type];
  const names = Object.keys(table);
  checkOptions(options, 'options', [
    'type',
    'bodyA',
    'bodyB',
    ...JOINT_CLASSES[type][1],
    ...names,
    'userData',
  ]);

  // The handle checks the options as it takes them, and the state knows nothing of it until it has.
  const [bodyA, bodyB] = findBodies(state, options);
  const joint = newJoint(core, core.edit().joints.nextId, JOINT_TYPE_NAMES.indexOf(type), bodyA, bodyB);
  joint.define(options);
  for (const name of names) {
    const { [name]: value = table[name].default } = options as unknown as Record<string, unknown>;
    if (value !== undefined) joint.writeOption(table[name], value, name);
  }
  joint.userData = options.userData;
  const at = addJoint(state, joint.ownRecord as number[], bodyA.slot, bodyB.slot);
  state.joints.nextId++;
  return core.joints.add(joint, at / JointField.Size);
}

function findBodies(state: State, options: JointOptions): [Body, Body] {
  let { bodyA, bodyB } = options;
  if (options.type === 'mouse') {
    if (options.body && bodyB) throw new TypeError('body is another name for bodyB. Give only one of them');
    bodyB =
      options.body === undefined ? checkBody(state, bodyB, 'bodyB') : checkBody(state, options.body, 'body');
    if (bodyA === undefined) return [bodyB, bodyB];
  } else if (options.type === 'gear') {
    bodyA = gearedBody(state, options.jointA, bodyA, 'A');
    bodyB = gearedBody(state, options.jointB, bodyB, 'B');
  }
  const pair: [Body, Body] = [checkBody(state, bodyA, 'bodyA'), checkBody(state, bodyB, 'bodyB')];
  if (bodyA === bodyB)
    throw new RangeError(`bodyA and bodyB are the same body, ${pair[0].id}. Give two bodies`);
  return pair;
}

function checkBody(state: State, body: unknown, name: string): Body {
  if (!(body instanceof Body)) refuse(body, name, 'a Body');
  checkMember(state, body, name);
  return body;
}
