// The rows of each type of joint. A joint has up to three coordinates: how far B's anchor is from A's along the
// joint's axis and across it, and how far B has turned against A. A type says where the axis points, and what acts
// on each coordinate. The lanes and the groups both read that from here.
import { Frame, JointField, JointType, Part, RowCode } from '../state/joint-record.js';
import type { JointStore } from '../state/joint-store.js';

/** Leaves a joint's {@link RowCode} in its record for the kernel, and in those of the joints that it gears. Returns it. */
export function writeRows(joints: JointStore, at: number): number {
  for (let side = 0; side < 2 && joints.type(at) === JointType.Gear; side++)
    writeRows(joints, joints.geared(at, side));
  return (joints.edit(at)[at + JointField.Rows] = rowsOfJoint(joints, at));
}

function rowsOfJoint(joints: JointStore, at: number): number {
  const parts = joints.data[at + JointField.Parts] | 0;
  switch (joints.type(at)) {
    case JointType.Revolute:
      return encode(Frame.World, Part.Lock, Part.Lock, parts);
    case JointType.Weld:
      return encode(Frame.World, Part.Lock, Part.Lock, parts & Part.Spring || Part.Lock);
    case JointType.Motor:
      return encode(Frame.World, Part.Pull, Part.Pull, Part.Motor);
    case JointType.Mouse:
      return encode(Frame.Target, Part.Pull, Part.Pull, Part.None);
    case JointType.Prismatic:
      return encode(Frame.Axis, parts, Part.Lock, Part.Lock);
    case JointType.Wheel:
      return encode(Frame.Axis, parts & ~Part.Motor, Part.Lock, parts & Part.Motor);
    case JointType.Distance:
      return encode(Frame.Span, parts || Part.Lock, Part.None, Part.None);
    case JointType.Pulley:
      return encode(Frame.Pulley, Part.Limit, Part.None, Part.None);
    case JointType.Gear:
      return encode(Frame.Gear, Part.Lock, Part.None, Part.None);
  }
}

function encode(frame: Frame, along: number, across: number, angle: number): number {
  return frame | (along << RowCode.Along) | (across << RowCode.Across) | (angle << RowCode.Angle);
}
