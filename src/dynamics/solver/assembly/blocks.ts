// What every kind of block does with its two bodies.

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

export function ofA(at: usize, group: i32, axis: i32): Lane {
  return gather(at + Block.BodyA * 4, group, axis);
}

export function ofB(at: usize, group: i32, axis: i32): Lane {
  return gather(at + Block.BodyB * 4, group, axis);
}

/** 1 / x, or 0 where x is not positive: the mass of a constraint that nothing can satisfy. */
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

/** Stores velocities: the linear ones as given plus the impulse (x, y) on B, the angular ones as given. */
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

/** Adds the impulse (x, y) and `turnB` to a velocity group of B, and takes that impulse and `turnA` from A's. */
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
