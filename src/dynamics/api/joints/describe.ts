// Joints as plain data, for snapshots.
import { checkChoice, checkInteger, checkRange, refuse } from '../../../math/checks.js';
import type { Body } from '../body.js';
import type { Simulation } from '../../simulation.js';
import { checkJointType, JOINT_TYPES } from './create-joint.js';
import type { Joint } from './joint.js';
import { JointField, Part } from '../../state/joint-record.js';

/** The names of a record's fields, from `JointField.Parts` on. Snapshots hold them, so they never change. */
const JOINT_FIELDS = /* @__PURE__ */ (
  'parts localAX localAY localBX localBY firstImpulse secondImpulse thirdImpulse reactionX reactionY ' +
  'reactionTurn breakForce breakTorque collideConnected restAngle axisX axisY rest lower upper limitImpulse ' +
  'motorSpeed motorStrength motorImpulse frequency dampingRatio springImpulse maxForce correction ratio ' +
  'groundAX groundAY groundBX groundBY jointA jointB'
).split(' ');

/** All that defines a joint, and all its state. A field may be infinite, and a missing one takes its default. */
export interface JointDescription {
  id: number;
  type: string;
  /** The ids of its bodies. */
  bodyA: number;
  bodyB: number;
  fields: Record<string, number>;
}

export function describeJoint(joint: Joint): JointDescription {
  const fields: Record<string, number> = {};
  JOINT_FIELDS.forEach((name, i) => (fields[name] = joint.read(JointField.Parts + i)));
  return { id: joint.id, type: joint.type, bodyA: joint.bodyA.id, bodyB: joint.bodyB.id, fields };
}

/** Throws unless `rebuildJoint` can take these, in this order, in a world with these bodies. */
export function checkJoints(
  descriptions: readonly JointDescription[],
  hasBody: (id: number) => boolean,
): void {
  const types = new Map<number, string>();
  let lastId = 0;
  for (const { id, type, bodyA, bodyB, fields } of descriptions) {
    lastId = checkInteger(id, 'joint id', lastId + 1, Infinity);
    types.set(id, checkJointType(type));
    if (!hasBody(bodyA) || !hasBody(bodyB) || (bodyA === bodyB && type !== 'mouse')) {
      refuse([bodyA, bodyB], `The bodies of joint ${id}`, 'two of the world', RangeError);
    }
    for (const name in fields) checkRange(fields[name], name, -Infinity, Infinity);
    checkInteger(fields.parts ?? 0, 'parts', 0, Part.Limit | Part.Motor | Part.Spring);
    for (const parent of type === 'gear' ? [fields.jointA, fields.jointB] : []) {
      checkChoice(types.get(parent), 'The type of a geared joint', ['revolute', 'prismatic']);
    }
  }
}

/** Puts a joint back, in id order and after its bodies, with no wake or event. Revives `handle` if it fits. */
export function rebuildJoint(
  sim: Simulation,
  { id, type, bodyA, bodyB, fields }: JointDescription,
  handle?: Joint,
): Joint {
  const { byId } = sim.bodies;
  const [Type] = JOINT_TYPES[checkJointType(type)];
  let joint = new Type(id, sim, byId.get(bodyA) as Body, byId.get(bodyB) as Body);
  const own = joint.own as number[];
  JOINT_FIELDS.forEach((name, i) => (own[JointField.Parts + i] = fields[name] ?? own[JointField.Parts + i]));
  if (handle?.id === id && handle.type === type)
    joint = Object.assign(handle, joint, { userData: handle.userData });
  sim.joints.add(joint);
  return joint;
}
