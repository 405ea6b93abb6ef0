// The options of a joint that are fixed when it is made: what it joins, and where.
import { JointField } from '../../dynamics/state/joint-record.js';
import type { AnyJoint, GearJoint, Joint, PrismaticJoint, Vec2, WheelJoint } from '../../index.js';
import { type Fields, HAS_ANGLE } from '../format.js';
import { choose, chooseDirection, round, roundPoint } from './rounding.js';
import { isSame } from './values.js';

/** Its bodies, or its joints, as handles. */
export function readEnds(joint: AnyJoint): Fields {
  const { bodyA, bodyB } = joint;
  if (joint.type === 'gear') return readGearEnds(joint);
  return bodyA === bodyB ? { body: bodyB } : { bodyA, bodyB };
}

/** Its anchors, axis and ratio, less the defaults. `draft` is a blank joint of the same type and bodies. */
export function readPose(joint: AnyJoint, draft: Joint): Fields {
  switch (joint.type) {
    case 'revolute':
    case 'weld':
      return readAnchor(joint);
    case 'prismatic':
      return { ...readAnchor(joint), axis: readAxis(joint, draft as PrismaticJoint) };
    case 'wheel':
      return { ...readAnchor(joint), axis: unless(readAxis(joint, draft as WheelJoint), [0, 1]) };
    case 'distance':
      return readAnchors(joint);
    case 'pulley': {
      const { groundAnchorA, groundAnchorB, ratio } = joint;
      return { ...readAnchors(joint), groundAnchorA, groundAnchorB, ratio: unless(ratio, 1) };
    }
    case 'mouse':
      return holdsB(joint, joint.target) ? {} : { anchor: readAnchorB(joint) };
    case 'gear':
      return { ratio: unless(joint.ratio, 1) };
    case 'motor':
      return {};
  }
}

/** How far it has turned from its rest pose, if that counts for its type. */
export function readAngle(joint: AnyJoint): number | undefined {
  if (!HAS_ANGLE.includes(joint.type)) return undefined;
  const turn = joint.bodyB.rotation - joint.bodyA.rotation;
  const rest = joint.read(JointField.RestAngle);
  const candidates = [round(turn - rest, [turn, rest]), turn - rest];
  return choose(candidates, (angle) => turn - angle === rest) || undefined;
}

/** A gear holds the B of each of its joints by default, if that is dynamic. */
function readGearEnds({ jointA, jointB, bodyA, bodyB }: GearJoint): Fields {
  const ends: Fields = { jointA, jointB };
  if (bodyA !== jointA.bodyB || bodyA.type !== 'dynamic') ends.bodyA = bodyA;
  if (bodyB !== jointB.bodyB || bodyB.type !== 'dynamic') ends.bodyB = bodyB;
  return ends;
}

/** One `anchor` while both bodies hold the same point, and otherwise the point of each. */
function readAnchor(joint: Joint): Fields {
  const { position } = joint.bodyB;
  const holdsBoth = (point: Vec2): boolean => holdsA(joint, point) && holdsB(joint, point);
  if (holdsBoth(position)) return {};
  const [pointA, pointB] = [joint.anchorA, joint.anchorB];
  const rounded = roundPoint(pointB, position);
  const anchor = [rounded, pointB, pointA].find(holdsBoth);
  if (anchor) return { anchor };
  if (isSame(roundPoint(pointA, position), rounded)) return { anchor: rounded };
  return { anchorA: readAnchorA(joint), anchorB: readAnchorB(joint) };
}

function readAnchors(joint: Joint): Fields {
  return {
    anchorA: holdsA(joint, joint.bodyA.position) ? undefined : readAnchorA(joint),
    anchorB: holdsB(joint, joint.bodyB.position) ? undefined : readAnchorB(joint),
  };
}

function readAnchorA(joint: Joint): Vec2 {
  const { anchorA, bodyA } = joint;
  return choose([roundPoint(anchorA, bodyA.position), anchorA], (point) => holdsA(joint, point));
}

function readAnchorB(joint: Joint): Vec2 {
  const { anchorB, bodyB } = joint;
  return choose([roundPoint(anchorB, bodyB.position), anchorB], (point) => holdsB(joint, point));
}

/** Whether a point of the world is A's anchor to the last bit. */
function holdsA(joint: Joint, point: Vec2): boolean {
  return isSame(joint.bodyA.unplace(point), joint.readPair(JointField.LocalAX));
}

function holdsB(joint: Joint, point: Vec2): boolean {
  return isSame(joint.bodyB.unplace(point), joint.readPair(JointField.LocalBX));
}

function readAxis<Sliding extends PrismaticJoint | WheelJoint>(joint: Sliding, draft: Sliding): Vec2 {
  return chooseDirection(joint.axis, (axis) => {
    draft.setAxis(axis);
    return isSame(draft.readPair(JointField.AxisX), joint.readPair(JointField.AxisX));
  });
}

function unless<T>(value: T, usual: T): T | undefined {
  return isSame(value, usual) ? undefined : value;
}
