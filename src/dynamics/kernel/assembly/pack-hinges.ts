// Copies hinges into blocks, and their impulses back out.

import { BodyField } from '../../state/body-store';
import { JointField, Part } from '../../state/joint-record';
import { Header, Setting } from '../header';
import { Block, HingeBlock, HingePart, SolverBody } from '../layout';
import { SolverTable } from '../subjects/solver';
import { hasPart } from './blocks';
import { solverBodyFor } from './bodies';
import { addLane, hasRoom } from './coloring';
import {
  bodyAt,
  get,
  getFloat,
  getInt,
  header,
  set,
  setFloat,
  setHeader,
  setInt,
  setting,
  table,
} from './memory';

/** Past this ratio of a hinge's turning to its linear response, 32-bit floats cannot invert its mass. */
const MAX_LEVERAGE: f64 = 4096;
/** The same with a limit or motor, whose mass comes of a difference between two such responses. */
const MAX_DRIVEN_LEVERAGE: f64 = 256;

/** Radians. A stop that is this far away is never felt, and the speed that would reach it still fits a float. */
const NO_STOP: f64 = 1e20;

/**
 * Gives a lane to each hinge in the list at address `list`, from the cursor up to `count`. Those that need doubles
 * are kept, at the start of the list. Returns false if it stopped for want of memory.
 */
export function packHinges(list: usize, count: i32): bool {
  let i = header(Header.Cursor);
  for (; i < count && hasRoom(HingeBlock.Size); i++) {
    if (!packHinge(getInt(list, i))) keep(list, getInt(list, i));
  }
  setHeader(Header.Cursor, i);
  return i == count;
}

function packHinge(offset: i32): bool {
  const joint = table(SolverTable.Joints) + offset * 8;
  const slotA = <i32>get(joint, JointField.SlotA);
  const slotB = <i32>get(joint, JointField.SlotB);
  const a = bodyAt(slotA);
  const b = bodyAt(slotB);
  const localAX = get(joint, JointField.LocalAX) - get(a, BodyField.CenterX);
  const localAY = get(joint, JointField.LocalAY) - get(a, BodyField.CenterY);
  const localBX = get(joint, JointField.LocalBX) - get(b, BodyField.CenterX);
  const localBY = get(joint, JointField.LocalBY) - get(b, BodyField.CenterY);
  const turning =
    get(a, BodyField.InverseInertia) * (localAX * localAX + localAY * localAY) +
    get(b, BodyField.InverseInertia) * (localBX * localBX + localBY * localBY);
  const isDriven = get(joint, JointField.Parts) != 0;
  const leverage = isDriven ? MAX_DRIVEN_LEVERAGE : MAX_LEVERAGE;
  if (turning > leverage * (get(a, BodyField.InverseMass) + get(b, BodyField.InverseMass))) return false;

  const memberA = solverBodyFor(slotA);
  const lane = addLane(
    SolverBody.JointColors,
    memberA,
    solverBodyFor(slotB),
    isDriven,
    isDriven ? HingeBlock.Size : HingeBlock.Below,
    isDriven ? HingePart.Driven : 0,
    offset,
  );
  const armAX = get(a, BodyField.Cos) * localAX - get(a, BodyField.Sin) * localAY;
  const armAY = get(a, BodyField.Sin) * localAX + get(a, BodyField.Cos) * localAY;
  const armBX = get(b, BodyField.Cos) * localBX - get(b, BodyField.Sin) * localBY;
  const armBY = get(b, BodyField.Sin) * localBX + get(b, BodyField.Cos) * localBY;
  setFloat(lane, HingeBlock.ArmAX, armAX);
  setFloat(lane, HingeBlock.ArmAY, armAY);
  setFloat(lane, HingeBlock.ArmBX, armBX);
  setFloat(lane, HingeBlock.ArmBY, armBY);
  setFloat(lane, HingeBlock.GapX, get(b, BodyField.X) - get(a, BodyField.X) + (armBX - armAX));
  setFloat(lane, HingeBlock.GapY, get(b, BodyField.Y) - get(a, BodyField.Y) + (armBY - armAY));
  setFloat(lane, HingeBlock.ImpulseX, get(joint, JointField.FirstImpulse));
  setFloat(lane, HingeBlock.ImpulseY, get(joint, JointField.SecondImpulse));
  setFloat(lane, HingeBlock.TotalX, 0);
  setFloat(lane, HingeBlock.TotalY, 0);
  if (isDriven) packDrive(lane, joint, get(b, BodyField.Angle) - get(a, BodyField.Angle));
  return true;
}

function packDrive(lane: usize, joint: usize, turned: f64): void {
  const angle = turned - get(joint, JointField.RestAngle);
  const hasLimit = (<i32>get(joint, JointField.Parts)) & Part.Limit;
  setFloat(lane, HingeBlock.Below, hasLimit ? min(angle - get(joint, JointField.Lower), NO_STOP) : NO_STOP);
  setFloat(lane, HingeBlock.Above, hasLimit ? min(get(joint, JointField.Upper) - angle, NO_STOP) : NO_STOP);
  setFloat(lane, HingeBlock.MotorSpeed, get(joint, JointField.MotorSpeed));
  setFloat(lane, HingeBlock.MotorBound, get(joint, JointField.MotorStrength) * setting(Setting.SubStep));
  setFloat(lane, HingeBlock.LimitImpulse, get(joint, JointField.LimitImpulse));
  setFloat(lane, HingeBlock.MotorImpulse, get(joint, JointField.MotorImpulse));
  setFloat(lane, HingeBlock.TotalTurn, 0);
}

/**
 * Keeps the impulses of the blocks from address `first` to the top. Going by address meets the joints nearly in
 * their own order. Those whose load is too much or not finite, or whose motor runs, are kept in `list`.
 */
export function unpackHinges(first: usize, list: usize): void {
  for (let block = first; block < <usize>header(Header.Top); block += getInt(block, Block.Words) * 4) {
    const isDriven = hasPart(block, HingePart.Driven);
    for (let lane = block; lane < block + getInt(block, Block.Filled) * 4; lane += 4) {
      const joint = table(SolverTable.Joints) + getInt(lane, Block.Owner) * 8;
      const x = getFloat(lane, HingeBlock.TotalX);
      const y = getFloat(lane, HingeBlock.TotalY);
      set(joint, JointField.FirstImpulse, getFloat(lane, HingeBlock.ImpulseX));
      set(joint, JointField.SecondImpulse, getFloat(lane, HingeBlock.ImpulseY));
      set(joint, JointField.ReactionX, x);
      set(joint, JointField.ReactionY, y);
      set(joint, JointField.ReactionTurn, 0);
      const needsLook = isDriven && unpackDrive(lane, joint);
      const most = get(joint, JointField.BreakForce) * setting(Setting.TimeStep);
      if (needsLook || !(x * x + y * y < most * most)) keep(list, getInt(lane, Block.Owner));
    }
  }
}

/** Returns whether its torque is too much or not finite, or its motor runs. */
function unpackDrive(lane: usize, joint: usize): bool {
  const turn = getFloat(lane, HingeBlock.TotalTurn);
  const motor = getFloat(lane, HingeBlock.MotorImpulse);
  // A stalled motor gives exactly its strength, whichever way that was rounded.
  const isStalled = abs(motor) == getFloat(lane, HingeBlock.MotorBound);
  const most = get(joint, JointField.MotorStrength) * setting(Setting.SubStep);
  set(joint, JointField.ReactionTurn, turn);
  set(joint, JointField.LimitImpulse, getFloat(lane, HingeBlock.LimitImpulse));
  set(joint, JointField.MotorImpulse, isStalled ? (motor < 0 ? -most : most) : motor);
  return (
    get(joint, JointField.MotorSpeed) != 0 ||
    !(abs(turn) < get(joint, JointField.BreakTorque) * setting(Setting.TimeStep))
  );
}

function keep(list: usize, offset: i32): void {
  setInt(list, header(Header.Kept), offset);
  setHeader(Header.Kept, header(Header.Kept) + 1);
}
