import type { WorldCore } from '../../dynamics/api/world-core.js';
import { blankJoint, JOINT_OPTIONS } from '../../dynamics/state/joint-options.js';
import { JointField } from '../../dynamics/state/joint-record.js';
import type { AnyJoint, Body, Joint } from '../../index.js';
import { type Fields, isPlain, mapFields } from '../format.js';
import { readAngle, readEnds, readPose } from './joint-poses.js';
import { isSame, writeFields } from './values.js';
import type { Writer } from './writer.js';

type JointClass = new (id: number, core: WorldCore, bodyA: Body, bodyB: Body) => Joint;

/** The entry of a joint. Many defaults depend on the bodies, so a draft that is in no world works them out. */
export function writeJoint(joint: AnyJoint, writer: Writer): Fields {
  const { id, type, worldCore, bodyA, bodyB } = joint;
  const draft = new (joint.constructor as JointClass)(id, worldCore, bodyA, bodyB);
  draft.ownRecord = blankJoint(id, joint.read(JointField.Type));
  const ends = readEnds(joint);
  const pose = readPose(joint, draft);
  draft.define({ ...ends, ...pose });

  const options: Fields = {};
  for (const [name, option] of Object.entries(JOINT_OPTIONS[type])) {
    const value = joint.readOption(option);
    if (isSame(value, option.default ?? draft.readOption(option))) continue;
    options[name] = name === 'spring' && isPlain(value) ? writeFields(value, { dampingRatio: 0 }) : value;
  }
  const rest = joint.read(JointField.Rest);
  if (type === 'gear' && rest !== draft.read(JointField.Rest)) options.offset = rest;
  return {
    type,
    ...mapFields(ends, (handle) => writer.refer(handle as Body | Joint)),
    ...writeFields({ ...pose, angle: readAngle(joint), ...options }),
    ...writer.writeUserData(joint),
  };
}
