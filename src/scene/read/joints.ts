import { JOINT_TYPE_NAMES, JointField } from '../../dynamics/state/joint-record.js';
import type { Body, Joint, JointOptions, World } from '../../index.js';
import { checkChoice, checkNumber, checkVector, refuse } from '../../math/checks.js';
import { type Fields, HAS_ANGLE, ONE_ANCHOR } from '../format.js';
import { readFields } from './fields.js';
import type { Ids } from './ids.js';

/** Makes the joint of an entry. `createJoint` takes the pose as the rest pose, and the entry may then say otherwise. */
export function readJoint(entry: unknown, world: World, bodies: Ids<Body>, joints: Ids<Joint>): void {
  const { id, ...options } = readFields(entry);
  const type = checkChoice(options.type, 'type', JOINT_TYPE_NAMES);
  findHandles(options, ['body', 'bodyA', 'bodyB'], bodies);
  findHandles(options, ['jointA', 'jointB'], joints);
  const [anchorA, anchorB] = ONE_ANCHOR.includes(type) ? take(options, 'anchorA', 'anchorB') : [];
  const [angle] = HAS_ANGLE.includes(type) ? take(options, 'angle') : [];
  const [offset] = type === 'gear' ? take(options, 'offset') : [];

  const joint: Joint = world.createJoint(options as unknown as JointOptions);
  if (anchorA !== undefined || anchorB !== undefined) {
    if (options.anchor !== undefined) refuse(options.anchor, 'anchor', 'left out beside anchorA and anchorB');
    joint.setAnchors(checkVector(anchorA, 'anchorA'), checkVector(anchorB, 'anchorB'));
  }
  if (angle !== undefined)
    joint.write(JointField.RestAngle, joint.read(JointField.RestAngle) - checkNumber(angle, 'angle'));
  if (offset !== undefined) joint.write(JointField.Rest, checkNumber(offset, 'offset'));
  joints.add(id, joint);
}

function findHandles(options: Fields, keys: readonly string[], ids: Ids<unknown>): void {
  for (const key of keys) if (options[key] !== undefined) options[key] = ids.find(options[key], key);
}

/** Takes out the keys that `createJoint` does not know, and returns their values. */
function take(options: Fields, ...keys: string[]): unknown[] {
  const values = keys.map((key) => options[key]);
  for (const key of keys) delete options[key];
  return values;
}
