// Copies joints into blocks, and their impulses back out.

import {
  append,
  bodyAt,
  get,
  getInt,
  getLane,
  getLaneInt,
  greater,
  header,
  jointAt,
  lesser,
  set,
  setHeader,
  setLane,
  setting,
} from '../../kernel/assembly/memory';
import { Header, Setting } from '../../kernel/header';
import { JointBlock, JointKind } from '../../kernel/joint-layout';
import { Block, BlockHead, SolverBody } from '../../kernel/layout';
import { SolverList } from '../../kernel/subjects/solver';
import { BodyField } from '../../state/body-store';
import { Frame, JointField, Part, RowCode } from '../../state/joint-record';
import { RUNAWAY } from '../../state/limits';
import { TOUCH_DISTANCE } from '../../state/tuning';
import { addParts, blockOf, isEmpty, isLastLane, kindOf } from './blocks';
import { solverBodyFor } from './bodies';
import { addLane, hasRoom } from './coloring';
import { noteJoints, noteStrength } from './note-joints';
import { correctsLoads, freeOf, linkJointed } from './notes';

/** Gives a lane to each joint in the list at address `list`, from the cursor up to `count`. Returns false if it ran out of memory. */
export function packJoints(list: usize, count: i32): bool {
  let i = header(Header.Cursor);
  for (; i < count && hasRoom(JointBlock.Size); i++) packJoint(getInt(list, i));
  setHeader(Header.Cursor, i);
  return i == count;
}

function packJoint(offset: i32): void {
  const joint = jointAt(offset);
  const code = <i32>get(joint, JointField.Rows);
  const frame = code & RowCode.FrameMask;
  const along = (code >> RowCode.Along) & RowCode.PartsMask;
  const angle = (code >> RowCode.Angle) & RowCode.PartsMask;
  let kind: i32 = angle != 0 ? JointKind.DrivenPoint : JointKind.Point;
  if (frame >= Frame.Axis) kind = frame == Frame.Axis ? JointKind.Axis : JointKind.Span;
  const parts = frame >= Frame.Axis ? along : angle;

  const slotA = <i32>get(joint, JointField.SlotA);
  const slotB = <i32>get(joint, JointField.SlotB);
  const memberA = solverBodyFor(slotA);
  const memberB = solverBodyFor(slotB);
  linkJointed(memberA, memberB);
  const fields = kind == JointKind.Point ? JointBlock.PointSize : JointBlock.Size;
  const lane = addLane(SolverBody.JointColors, memberA, memberB, kind, fields, joint);
  addParts(lane, parts);

  const a = bodyAt(slotA);
  const b = bodyAt(slotB);
  const localAX = get(joint, JointField.LocalAX) - get(a, BodyField.CenterX);
  const localAY = get(joint, JointField.LocalAY) - get(a, BodyField.CenterY);
  const localBX = get(joint, JointField.LocalBX) - get(b, BodyField.CenterX);
  const localBY = get(joint, JointField.LocalBY) - get(b, BodyField.CenterY);
  const armAX = turnedX(a, localAX, localAY);
  const armAY = turnedY(a, localAX, localAY);
  const armBX = turnedX(b, localBX, localBY);
  const armBY = turnedY(b, localBX, localBY);
  const gapX = get(b, BodyField.X) - get(a, BodyField.X) + (armBX - armAX);
  const gapY = get(b, BodyField.Y) - get(a, BodyField.Y) + (armBY - armAY);
  setLane(lane, JointBlock.ArmAX, armAX);
  setLane(lane, JointBlock.ArmAY, armAY);
  setLane(lane, JointBlock.ArmBX, armBX);
  setLane(lane, JointBlock.ArmBY, armBY);
  setLane(lane, JointBlock.GapX, gapX);
  setLane(lane, JointBlock.GapY, gapY);
  if (kind != JointKind.Span) {
    setLane(lane, JointBlock.FirstImpulse, get(joint, JointField.AcrossImpulse));
    setLane(lane, JointBlock.SecondImpulse, get(joint, secondHome(kind, angle)));
  }
  if (kind != JointKind.Point) packRest(lane, joint, kind, parts, angle);
  if (correctsLoads()) noteStrength(lane, joint, freeOf(memberA, memberB));
  if (isLastLane(lane)) noteJoints(blockOf(lane));
}

/** Fills the fields that a block of the kind `Point` lacks. `angle` has the parts that act on the angle. */
function packRest(lane: usize, joint: usize, kind: i32, parts: i32, angle: i32): void {
  const a = bodyAt(<i32>get(joint, JointField.SlotA));
  const b = bodyAt(<i32>get(joint, JointField.SlotB));
  const turned = get(b, BodyField.Angle) - get(a, BodyField.Angle) - get(joint, JointField.RestAngle);
  // An angle may have grown too large for a float, so it is counted from where the step begins.
  packDrive(lane, joint, kind, parts, kind >= JointKind.Axis ? 0 : turned);
  if (kind == JointKind.Axis) {
    setLane(lane, JointBlock.Angle, turned);
    setLane(lane, JointBlock.AxisX, turnedX(a, get(joint, JointField.AxisX), get(joint, JointField.AxisY)));
    setLane(lane, JointBlock.AxisY, turnedY(a, get(joint, JointField.AxisX), get(joint, JointField.AxisY)));
    setLane(lane, JointBlock.IsSecondLocked, f64(angle == Part.Lock));
    setLane(lane, JointBlock.SecondSpeed, get(joint, JointField.MotorSpeed));
    setLane(lane, JointBlock.SecondBound, angle == Part.Lock ? Infinity : motorBound(joint));
  }
}

/** Fills the spring, limit and motor of the driven coordinate, which the block counts from `origin`. No body reaches `RUNAWAY`, so that stands for no limit. */
function packDrive(lane: usize, joint: usize, kind: i32, parts: i32, origin: f64): void {
  const phase = 2 * Math.PI * get(joint, JointField.Frequency) * setting(Setting.SubStep);
  setLane(lane, JointBlock.Phase, parts & Part.Lock ? -1 : phase);
  setLane(lane, JointBlock.DampingRatio, get(joint, JointField.DampingRatio));
  setLane(lane, JointBlock.Rest, get(joint, JointField.Rest) - origin);
  setLane(lane, JointBlock.SpringImpulse, get(joint, springHome(kind, parts)));
  setLane(
    lane,
    JointBlock.Lower,
    parts & Part.Limit ? greater(get(joint, JointField.Lower) - origin, -RUNAWAY) : -RUNAWAY,
  );
  setLane(
    lane,
    JointBlock.Upper,
    parts & Part.Limit ? lesser(get(joint, JointField.Upper) - origin, RUNAWAY) : RUNAWAY,
  );
  setLane(lane, JointBlock.LimitImpulse, get(joint, JointField.LimitImpulse));
  setLane(lane, JointBlock.MotorSpeed, get(joint, JointField.MotorSpeed));
  setLane(lane, JointBlock.MotorBound, parts & Part.Motor ? motorBound(joint) : 0);
  setLane(lane, JointBlock.MotorImpulse, parts & Part.Motor ? get(joint, JointField.MotorImpulse) : 0);
}

/**
 * Stores the impulses of the blocks from address `first` up to `end` in their joints, and lists the joints that are
 * overloaded or whose motors run. It goes by address and not by colour, which visits the joints nearly in their order
 * in memory.
 */
export function unpackJoints(first: usize, end: usize): void {
  for (let block = first; block < end; block += getInt(block, BlockHead.Bytes)) {
    const kind = kindOf(block);
    for (let lane = block; lane < block + getInt(block, BlockHead.Used); lane += 4) {
      if (isEmpty(lane)) continue;
      const joint = getLaneInt(lane, Block.Owner);
      const x = getLane(lane, JointBlock.TotalX);
      const y = getLane(lane, JointBlock.TotalY);
      const turn = kind == JointKind.Point ? 0 : getLane(lane, JointBlock.TotalTurn);
      set(joint, JointField.ReactionX, x);
      set(joint, JointField.ReactionY, y);
      set(joint, JointField.ReactionTurn, turn);
      unpackImpulses(lane, joint, kind);

      const most = get(joint, JointField.BreakForce) * setting(Setting.TimeStep);
      const isOverloaded =
        !(x * x + y * y <= most * most) ||
        (turn != 0 && abs(turn) > get(joint, JointField.BreakTorque) * setting(Setting.TimeStep));
      if (isOverloaded || (kind != JointKind.Point && isRunning(lane))) listNotable(joint);
    }
  }
}

/** Lists the joint at an address for the step, since it is overloaded or its motor runs. */
export function listNotable(joint: usize): void {
  append(SolverList.NotableJoints, <i32>((joint - jointAt(0)) >> 3));
}

/** Whether a lane has a motor with a speed, and no limit that has stopped it. */
function isRunning(lane: usize): bool {
  const speed = getLane(lane, JointBlock.MotorSpeed);
  const value = getLane(lane, JointBlock.Value);
  const room = speed > 0 ? getLane(lane, JointBlock.Upper) - value : value - getLane(lane, JointBlock.Lower);
  // A wheel's motor acts on its angle, which has no limit.
  return speed != 0 && (room >= TOUCH_DISTANCE || getLane(lane, JointBlock.MotorBound) == 0);
}

function unpackImpulses(lane: usize, joint: usize, kind: i32): void {
  const second = getLane(lane, JointBlock.SecondImpulse);
  set(joint, JointField.AcrossImpulse, getLane(lane, JointBlock.FirstImpulse));
  if (kind == JointKind.Point) return set(joint, JointField.AlongImpulse, second);
  const code = <i32>get(joint, JointField.Rows);
  const angle = (code >> RowCode.Angle) & RowCode.PartsMask;
  const parts = kind >= JointKind.Axis ? (code >> RowCode.Along) & RowCode.PartsMask : angle;
  set(joint, secondHome(kind, angle), second);
  set(joint, springHome(kind, parts), getLane(lane, JointBlock.SpringImpulse));
  set(joint, JointField.LimitImpulse, getLane(lane, JointBlock.LimitImpulse));
  if (parts & Part.Motor) set(joint, JointField.MotorImpulse, getLane(lane, JointBlock.MotorImpulse));
}

/** The field that keeps the impulse of a block's second row. */
function secondHome(kind: i32, angleParts: i32): i32 {
  if (kind < JointKind.Axis) return JointField.AlongImpulse;
  return angleParts == Part.Motor ? JointField.MotorImpulse : JointField.AngleImpulse;
}

/** The field that keeps the impulse of its spring, or of the equality constraint in the spring's place. */
function springHome(kind: i32, parts: i32): i32 {
  if (!(parts & Part.Lock)) return JointField.SpringImpulse;
  return kind == JointKind.Span ? JointField.AlongImpulse : JointField.AngleImpulse;
}

function motorBound(joint: usize): f64 {
  return get(joint, JointField.MotorStrength) * setting(Setting.SubStep);
}

function turnedX(body: usize, x: f64, y: f64): f64 {
  return get(body, BodyField.Cos) * x - get(body, BodyField.Sin) * y;
}

function turnedY(body: usize, x: f64, y: f64): f64 {
  return get(body, BodyField.Sin) * x + get(body, BodyField.Cos) * y;
}
