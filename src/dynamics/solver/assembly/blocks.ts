// A block holds four contacts or four joints, as a structure of arrays. Here and in the passes, `block` is its address,
// `lane` that of one constraint in it, and `at` that of the lanes being computed: all four, or one in the plain build.

import { dot } from '../../kernel/assembly/lane-math';
import {
  add,
  copyIfPositive,
  div,
  gather,
  ifPositive,
  Lane,
  mul,
  nextLane,
  read,
  scatter,
  splat,
  sub,
  write,
} from '../../kernel/assembly/lanes';
import { fieldAt, getInt, getLaneInt, setInt, setLaneInt } from '../../kernel/assembly/memory';
import { Axis, Block, BlockHead, FixedBody, Lanes, SolverBody } from '../../kernel/layout';

export function nextBlock(block: usize): usize {
  return getInt(block, BlockHead.Next);
}

/** A `JointKind`, or the `ContactPart` bits that make a kind. */
export function kindOf(block: usize): i32 {
  return getInt(block, BlockHead.Parts) >> BlockHead.KindShift;
}

export function addParts(lane: usize, parts: i32): void {
  setInt(blockOf(lane), BlockHead.Parts, getInt(blockOf(lane), BlockHead.Parts) | parts);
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

/**
 * Copies the bodies' inverse masses into the block, where later passes reach them without a gather, and sends the writes
 * of immovable ones to the sink.
 */
export function loadBodies(at: usize): void {
  const massA = ofA(at, SolverBody.InverseMass, Axis.X);
  const inertiaA = ofA(at, SolverBody.InverseMass, Axis.Y);
  const massB = ofB(at, SolverBody.InverseMass, Axis.X);
  const inertiaB = ofB(at, SolverBody.InverseMass, Axis.Y);
  write(at, Block.InverseMassA, massA);
  write(at, Block.InverseInertiaA, inertiaA);
  write(at, Block.InverseMassB, massB);
  write(at, Block.InverseInertiaB, inertiaB);
  copyIfPositive(at, massA, Block.BodyA, Block.WriteA, FixedBody.Sink * 4);
  copyIfPositive(at, massB, Block.BodyB, Block.WriteB, FixedBody.Sink * 4);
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

/** The block that a lane belongs to. */
export function blockOf(lane: usize): usize {
  return lane & -(Lanes.Count * 4);
}

export function isLastLane(lane: usize): bool {
  return blockOf(lane + 4) == lane + 4;
}

/** Leaves a block's lanes with no owner, and with the ground for both bodies. */
export function emptyLanes(block: usize): void {
  let at = block;
  do {
    write(at, Block.Owner, splat(0));
    write(at, Block.BodyA, splat(0));
    write(at, Block.BodyB, splat(0));
  } while ((at = nextLane(at)));
}

/** Makes a lane of a finished block do nothing. It keeps its owner. */
export function switchOffLane(lane: usize): void {
  for (let field: i32 = Block.BodyA; field < Block.Size; field++)
    setLaneInt(lane, field, field == Block.WriteA || field == Block.WriteB ? FixedBody.Sink * 4 : 0);
}

/** Whether a lane is unused, or its constraint has gone to a group. */
export function isEmpty(lane: usize): bool {
  return (getLaneInt(lane, Block.BodyA) | getLaneInt(lane, Block.BodyB)) == 0;
}
