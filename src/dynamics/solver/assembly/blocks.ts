// Reads and writes the two bodies of each lane. A block holds four contacts or four joints, as a structure of arrays.

import { clearFields, dot } from '../../kernel/assembly/lane-math';
import {
  add,
  div,
  gather,
  ifPositive,
  Lane,
  LANE_BYTES,
  mul,
  read,
  scatter,
  splat,
  sub,
  write,
  writeInt,
} from '../../kernel/assembly/lanes';
import { fieldAt, getInt, getLaneInt, setInt, setLaneInt } from '../../kernel/assembly/memory';
import { Axis, Block, BlockHead, FixedBody, SolverBody } from '../../kernel/layout';

export function nextBlock(block: usize): usize {
  return getInt(block, BlockHead.Next);
}

/** A `JointKind`, or the `ContactPart` bits that make a kind. */
export function kindOf(block: usize): i32 {
  return getInt(block, BlockHead.Parts) >> BlockHead.KindShift;
}

export function hasPart(block: usize, part: i32): bool {
  return (getInt(block, BlockHead.Parts) & part) != 0;
}

/** Gathers one component of each lane's body A. `group` is a `SolverBody` field, such as the velocity. */
export function ofA(at: usize, group: i32, axis: i32): Lane {
  return gather(fieldAt(at, Block.BodyA), group, axis);
}

export function ofB(at: usize, group: i32, axis: i32): Lane {
  return gather(fieldAt(at, Block.BodyB), group, axis);
}

/** 1 / x, or 0 where x is not positive. A constraint that can move neither body so gets an effective mass of zero. */
export function invert(x: Lane): Lane {
  return ifPositive(x, div(splat(1), x), splat(0));
}

/** Copies the bodies' inverse masses into the block, where later passes reach them without a gather. */
export function copyInverses(at: usize): void {
  const massA = ofA(at, SolverBody.Inverse, Axis.X);
  const inertiaA = ofA(at, SolverBody.Inverse, Axis.Y);
  const massB = ofB(at, SolverBody.Inverse, Axis.X);
  const inertiaB = ofB(at, SolverBody.Inverse, Axis.Y);
  write(at, Block.InverseMassA, massA);
  write(at, Block.InverseInertiaA, inertiaA);
  write(at, Block.InverseMassB, massB);
  write(at, Block.InverseInertiaB, inertiaB);
}

/** The linear part of an entry of J M⁻¹ Jᵀ, for two rows that have the same direction. */
export function linearResponse(at: usize): Lane {
  return add(read(at, Block.InverseMassA), read(at, Block.InverseMassB));
}

/** The angular part, for two rows with these lever arms. */
export function angularResponse(at: usize, armA: Lane, armB: Lane, otherA: Lane, otherB: Lane): Lane {
  return dot(
    mul(read(at, Block.InverseInertiaA), armA),
    mul(read(at, Block.InverseInertiaB), armB),
    otherA,
    otherB,
  );
}

/**
 * Stores the velocities, after applying the linear impulse (x, y) to B and its opposite to A. The spins are stored as
 * given.
 */
export function storeVelocities(
  at: usize,
  velocityAX: Lane,
  velocityAY: Lane,
  spinA: Lane,
  velocityBX: Lane,
  velocityBY: Lane,
  spinB: Lane,
  x: Lane,
  y: Lane,
): void {
  const massA = read(at, Block.InverseMassA);
  const massB = read(at, Block.InverseMassB);
  scatter(
    fieldAt(at, Block.WriteA),
    SolverBody.Velocity,
    sub(velocityAX, mul(massA, x)),
    sub(velocityAY, mul(massA, y)),
    spinA,
  );
  scatter(
    fieldAt(at, Block.WriteB),
    SolverBody.Velocity,
    add(velocityBX, mul(massB, x)),
    add(velocityBY, mul(massB, y)),
    spinB,
  );
}

/**
 * Applies the impulse (x, y) and the angular impulse `turnB` to B, and the opposites of (x, y) and `turnA` to A.
 * `group` says which of the solver body's velocities changes.
 */
export function transferImpulse(at: usize, group: i32, x: Lane, y: Lane, turnA: Lane, turnB: Lane): void {
  const massA = read(at, Block.InverseMassA);
  const massB = read(at, Block.InverseMassB);
  const ax = sub(ofA(at, group, Axis.X), mul(massA, x));
  const ay = sub(ofA(at, group, Axis.Y), mul(massA, y));
  const spinA = sub(ofA(at, group, Axis.Angle), mul(read(at, Block.InverseInertiaA), turnA));
  const bx = add(ofB(at, group, Axis.X), mul(massB, x));
  const by = add(ofB(at, group, Axis.Y), mul(massB, y));
  const spinB = add(ofB(at, group, Axis.Angle), mul(read(at, Block.InverseInertiaB), turnB));
  scatter(fieldAt(at, Block.WriteA), group, ax, ay, spinA);
  scatter(fieldAt(at, Block.WriteB), group, bx, by, spinB);
}

/** Gives a lane its solver bodies. */
export function setBodies(lane: usize, a: usize, b: usize): void {
  setLaneInt(lane, Block.BodyA, <i32>a);
  setLaneInt(lane, Block.BodyB, <i32>b);
  setLaneInt(lane, Block.WriteA, select(<i32>a, FixedBody.Sink * 4, getInt(a, SolverBody.Inverse)));
  setLaneInt(lane, Block.WriteB, select(<i32>b, FixedBody.Sink * 4, getInt(b, SolverBody.Inverse)));
}

/** Makes all lanes of a block do nothing. */
export function emptyBlock(block: usize, fields: i32): void {
  clearFields(fieldAt(block, Block.Owner), fields - Block.Owner);
  for (let at = fieldAt(block, Block.WriteA); at < fieldAt(block, Block.WriteB + 1); at += LANE_BYTES)
    writeInt(at, FixedBody.Sink * 4);
}

/** Makes one lane do nothing. It keeps its owner. */
export function emptyLane(block: usize, lane: usize): void {
  for (
    let at = fieldAt(lane, Block.InverseMassA);
    at < block + getInt(block, BlockHead.Bytes);
    at = fieldAt(at, 1)
  )
    setInt(at, 0, 0);
  setBodies(lane, FixedBody.Ground, FixedBody.Ground);
}

/** Whether a lane is unused, or its constraint has gone to a group. */
export function isEmpty(lane: usize): bool {
  return (getLaneInt(lane, Block.BodyA) | getLaneInt(lane, Block.BodyB)) == 0;
}

/** The block that a lane completes, or zero if it is not the last of its block. */
export function completedBy(lane: usize): usize {
  return (lane + 4) % fieldAt(0, 1) == 0 ? lane + 4 - fieldAt(0, 1) : 0;
}
