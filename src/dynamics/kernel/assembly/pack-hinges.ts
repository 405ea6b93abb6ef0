// Copies plain hinges into blocks, and their impulses back out.

import { BodyField } from '../../bodies/body-store';
import { JointField } from '../../joints/record';
import { Header, Setting, Table } from '../header';
import { Block, HingeBlock, SolverBody } from '../layout';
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
  const joint = table(Table.Joints) + offset * 8;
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
  if (turning > MAX_LEVERAGE * (get(a, BodyField.InverseMass) + get(b, BodyField.InverseMass))) return false;

  const memberA = solverBodyFor(slotA);
  const lane = addLane(
    SolverBody.JointColors,
    memberA,
    solverBodyFor(slotB),
    false,
    HingeBlock.Size,
    0,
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
  return true;
}

/**
 * Keeps the impulses of the blocks from address `first` to the top. Going by address meets the joints nearly in
 * their own order. Those whose load is more than they can bear, or not finite, are kept in `list`.
 */
export function unpackHinges(first: usize, list: usize): void {
  for (let block = first; block < <usize>header(Header.Top); block += HingeBlock.Size * 4) {
    for (let lane = block; lane < block + getInt(block, Block.Filled) * 4; lane += 4) {
      const joint = table(Table.Joints) + getInt(lane, Block.Owner) * 8;
      const x = getFloat(lane, HingeBlock.TotalX);
      const y = getFloat(lane, HingeBlock.TotalY);
      set(joint, JointField.FirstImpulse, getFloat(lane, HingeBlock.ImpulseX));
      set(joint, JointField.SecondImpulse, getFloat(lane, HingeBlock.ImpulseY));
      set(joint, JointField.ReactionX, x);
      set(joint, JointField.ReactionY, y);
      set(joint, JointField.ReactionTurn, 0);
      const most = get(joint, JointField.BreakForce) * setting(Setting.TimeStep);
      if (!(x * x + y * y < most * most)) keep(list, getInt(lane, Block.Owner));
    }
  }
}

function keep(list: usize, offset: i32): void {
  setInt(list, header(Header.Kept), offset);
  setHeader(Header.Kept, header(Header.Kept) + 1);
}
