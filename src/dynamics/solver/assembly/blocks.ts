// Reads and writes the two bodies of each lane. A block holds four contacts or four joints, as a structure of arrays.

import {
  Lane,
  add,
  div,
  gather,
  ifPositive,
  mul,
  read,
  scatter,
  splat,
  sub,
  write,
} from '../../kernel/assembly/lanes';
import { Axis, Block, SolverBody } from '../../kernel/layout';

/** Bytes that one field of a block covers. */
export const FIELD_BYTES: usize = 16;

export function nextBlock(block: usize): usize {
  return load<u32>(block + Block.Next * 4);
}

export function hasPart(block: usize, part: i32): bool {
  return (load<i32>(block + Block.Parts * 4) & part) != 0;
}

/** Gathers one component of each lane's body A. `group` is a `SolverBody` field, such as the velocity. */
export function ofA(at: usize, group: i32, axis: i32): Lane {
  return gather(at + Block.BodyA * 4, group, axis);
}

export function ofB(at: usize, group: i32, axis: i32): Lane {
  return gather(at + Block.BodyB * 4, group, axis);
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
    at + Block.WriteA * 4,
    SolverBody.Velocity,
    sub(velocityAX, mul(massA, x)),
    sub(velocityAY, mul(massA, y)),
    spinA,
  );
  scatter(
    at + Block.WriteB * 4,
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
  scatter(at + Block.WriteA * 4, group, ax, ay, spinA);
  scatter(at + Block.WriteB * 4, group, bx, by, spinB);
}
