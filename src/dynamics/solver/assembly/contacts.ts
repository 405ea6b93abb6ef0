// Soft contact constraints. The normal points from A to B, and the tangent is the normal turned clockwise.
//
// For a point with separation s, separating speed v, effective mass m and accumulated impulse λ, in a sub-step h:
//
//     push, s ≤ 0:    λ ← max(kept · (λ - m (v + max(rate · s, -MAX_PUSH_SPEED))), 0)
//     push, s > 0:    λ ← max(λ - m (v + s / h), 0)
//     relax:          λ ← max(λ - m (v + max(s, 0) / h), 0)
//
// `kept` and `rate` are Box2D's mass scale and bias rate. A manifold's two points are solved together, and share one
// friction constraint, which acts only in the relax pass.

import {
  add,
  anyAbove,
  div,
  greatest,
  ifPositive,
  Lane,
  least,
  mul,
  nextLane,
  read,
  readAll,
  splat,
  sub,
  write,
} from '../../kernel/assembly/lanes';
import { fieldAt } from '../../kernel/assembly/memory';
import { Axis, Block, BlockPoint, ContactBlock, ContactPart, SolverBody } from '../../kernel/layout';
import { SolverWord, Spring } from '../../kernel/subjects/solver';
import { hasPart, invert, nextBlock, ofA, ofB, storeVelocities, transferImpulse } from './blocks';

/**
 * The least determinant of the normalised 2 × 2 system of two points. Nearer to singular, rounding would decide how
 * they share the load.
 */
const LEAST_INDEPENDENCE: f32 = 1e-3;

/** Applies the impulses that the last step ended with. */
export function warmContacts(blocks: usize): void {
  for (let block = blocks; block != 0; block = nextBlock(block)) {
    let at = block;
    do {
      const tangent = read(at, ContactBlock.TangentImpulse);
      let normal = splat(0);
      let turnA = add(
        mul(read(at, ContactBlock.TangentArmA), tangent),
        read(at, ContactBlock.RollingImpulse),
      );
      let turnB = add(
        mul(read(at, ContactBlock.TangentArmB), tangent),
        read(at, ContactBlock.RollingImpulse),
      );
      for (let index = 0; index <= i32(hasPart(block, ContactPart.SecondPoint)); index++) {
        const point = pointAt(at, index);
        const impulse = read(point, BlockPoint.Impulse);
        normal = add(normal, impulse);
        turnA = add(turnA, mul(read(point, BlockPoint.ArmA), impulse));
        turnB = add(turnB, mul(read(point, BlockPoint.ArmB), impulse));
      }
      transferImpulse(
        at,
        SolverBody.Velocity,
        impulseX(at, normal, tangent),
        impulseY(at, normal, tangent),
        turnA,
        turnB,
      );
    } while ((at = nextLane(at)));
  }
}

/** The address of the first or second `BlockPoint` of a block. */
export function pointAt(at: usize, index: i32): usize {
  return fieldAt(at, ContactBlock.FirstPoint + index * (ContactBlock.SecondPoint - ContactBlock.FirstPoint));
}

/** The address of the `Spring` of a block's contacts. */
export function springOf(block: usize): usize {
  return (SolverWord.Springs + i32(hasPart(block, ContactPart.Firm)) * Spring.Size) * 4;
}

/** The push pass: stops approach, and pushes overlapping bodies apart as a damped spring would. */
export function pushContacts(blocks: usize): void {
  for (let block = blocks; block != 0; block = nextBlock(block)) {
    const spring = springOf(block);
    let at = block;
    do {
      const first = fieldAt(at, ContactBlock.FirstPoint);
      const second = fieldAt(at, ContactBlock.SecondPoint);
      const velocityAX = ofA(at, SolverBody.Velocity, Axis.X);
      const velocityAY = ofA(at, SolverBody.Velocity, Axis.Y);
      const spinA = ofA(at, SolverBody.Velocity, Axis.Angle);
      const velocityBX = ofB(at, SolverBody.Velocity, Axis.X);
      const velocityBY = ofB(at, SolverBody.Velocity, Axis.Y);
      const spinB = ofB(at, SolverBody.Velocity, Axis.Angle);
      const parting = alongNormal(at, sub(velocityBX, velocityAX), sub(velocityBY, velocityAY));

      const firstMass = softMass(first, spring);
      let change = pushPoint(first, spring, firstMass, atPoint(first, parting, spinA, spinB));
      let normal = splat(0);
      let turnA = splat(0);
      let turnB = splat(0);
      if (hasPart(block, ContactPart.SecondPoint)) {
        const secondMass = softMass(second, spring);
        const wanted = pushPoint(second, spring, secondMass, atPoint(second, parting, spinA, spinB));
        normal = shareWithSecond(at, change, wanted, firstMass, secondMass);
        change = sub(change, mul(mul(firstMass, read(at, ContactBlock.Coupling)), normal));
        turnA = mul(read(second, BlockPoint.ArmA), normal);
        turnB = mul(read(second, BlockPoint.ArmB), normal);
      }
      change = addImpulse(first, change);
      normal = add(normal, change);
      turnA = add(turnA, mul(read(first, BlockPoint.ArmA), change));
      turnB = add(turnB, mul(read(first, BlockPoint.ArmB), change));
      storeVelocities(
        at,
        velocityAX,
        velocityAY,
        sub(spinA, mul(read(at, Block.InverseInertiaA), turnA)),
        velocityBX,
        velocityBY,
        add(spinB, mul(read(at, Block.InverseInertiaB), turnB)),
        mul(normal, read(at, ContactBlock.NormalX)),
        mul(normal, read(at, ContactBlock.NormalY)),
      );
    } while ((at = nextLane(at)));
  }
}

/**
 * The relax pass, after the bodies have moved: removes the velocity that the push pass's bias added, and applies
 * friction.
 */
export function relaxContacts(blocks: usize): void {
  for (let block = blocks; block != 0; block = nextBlock(block)) {
    // Friction's torque shifts the load between a manifold's two points, so a block whose friction has changed much is
    // solved again. If that waited for the next sub-step, a box that lands sliding would vault over its front corner.
    let at = block;
    do {
      let isRepeat = false;
      while (relaxLanes(block, at, isRepeat) && !isRepeat) isRepeat = true;
    } while ((at = nextLane(at)));
  }
}

/** Returns whether friction has changed much in any lane with two points. */
function relaxLanes(block: usize, at: usize, isRepeat: bool): bool {
  // A repeat changes only the lanes that asked for it. Otherwise a body's result would depend on which others share its
  // block.
  const share = isRepeat ? read(at, ContactBlock.Tipped) : splat(1);
  const hasSecond = hasPart(block, ContactPart.SecondPoint);
  const first = fieldAt(at, ContactBlock.FirstPoint);
  const second = fieldAt(at, ContactBlock.SecondPoint);
  const movedX = sub(ofB(at, SolverBody.Offset, Axis.X), ofA(at, SolverBody.Offset, Axis.X));
  const movedY = sub(ofB(at, SolverBody.Offset, Axis.Y), ofA(at, SolverBody.Offset, Axis.Y));
  const turnedA = ofA(at, SolverBody.Offset, Axis.Angle);
  const turnedB = ofB(at, SolverBody.Offset, Axis.Angle);
  const parted = alongNormal(at, movedX, movedY);
  followPoint(first, parted, turnedA, turnedB);
  if (hasSecond) followPoint(second, parted, turnedA, turnedB);

  const velocityAX = ofA(at, SolverBody.Velocity, Axis.X);
  const velocityAY = ofA(at, SolverBody.Velocity, Axis.Y);
  let spinA = ofA(at, SolverBody.Velocity, Axis.Angle);
  const velocityBX = ofB(at, SolverBody.Velocity, Axis.X);
  const velocityBY = ofB(at, SolverBody.Velocity, Axis.Y);
  let spinB = ofB(at, SolverBody.Velocity, Axis.Angle);
  const parting = alongNormal(at, sub(velocityBX, velocityAX), sub(velocityBY, velocityAY));
  const sliding = alongNormal(at, sub(velocityAY, velocityBY), sub(velocityBX, velocityAX));

  let change = relaxPoint(first, share, atPoint(first, parting, spinA, spinB));
  let normal = splat(0);
  let load = splat(0);
  let turnA = splat(0);
  let turnB = splat(0);
  if (hasSecond) {
    const firstMass = read(first, BlockPoint.Mass);
    const wanted = relaxPoint(second, share, atPoint(second, parting, spinA, spinB));
    normal = shareWithSecond(at, change, wanted, firstMass, read(second, BlockPoint.Mass));
    change = sub(change, mul(mul(firstMass, read(at, ContactBlock.Coupling)), normal));
    load = read(second, BlockPoint.Impulse);
    turnA = mul(read(second, BlockPoint.ArmA), normal);
    turnB = mul(read(second, BlockPoint.ArmB), normal);
  }
  change = addImpulse(first, change);
  normal = add(normal, change);
  load = add(load, read(first, BlockPoint.Impulse));
  turnA = add(turnA, mul(read(first, BlockPoint.ArmA), change));
  turnB = add(turnB, mul(read(first, BlockPoint.ArmB), change));
  const inertiaA = read(at, Block.InverseInertiaA);
  const inertiaB = read(at, Block.InverseInertiaB);
  spinA = sub(spinA, mul(inertiaA, turnA));
  spinB = add(spinB, mul(inertiaB, turnB));
  write(at, ContactBlock.TotalImpulse, add(read(at, ContactBlock.TotalImpulse), isRepeat ? normal : load));

  let slip = sliding;
  if (hasPart(block, ContactPart.Driven)) {
    const excess = mul(mul(share, invert(add(inertiaA, inertiaB))), sub(spinB, spinA));
    const turn = resist(
      at,
      ContactBlock.RollingImpulse,
      excess,
      mul(read(at, ContactBlock.RollingLimit), load),
    );
    spinA = sub(spinA, mul(inertiaA, turn));
    spinB = add(spinB, mul(inertiaB, turn));
    slip = sub(slip, read(at, ContactBlock.SurfaceSpeed));
  }

  const armA = read(at, ContactBlock.TangentArmA);
  const armB = read(at, ContactBlock.TangentArmB);
  const excess = mul(
    mul(share, read(at, ContactBlock.TangentMass)),
    add(slip, sub(mul(spinB, armB), mul(spinA, armA))),
  );
  const limit = mul(read(at, ContactBlock.Friction), load);
  const tangent = resist(at, ContactBlock.TangentImpulse, excess, limit);
  spinA = sub(spinA, mul(mul(inertiaA, armA), tangent));
  spinB = add(spinB, mul(mul(inertiaB, armB), tangent));

  const x = impulseX(at, normal, tangent);
  const y = impulseY(at, normal, tangent);
  storeVelocities(at, velocityAX, velocityAY, spinA, velocityBX, velocityBY, spinB, x, y);
  if (!hasSecond) return false;
  const kick = mul(greatest(tangent, sub(splat(0), tangent)), read(at, Block.InverseMassB));
  write(
    at,
    ContactBlock.Tipped,
    ifPositive(sub(kick, readAll(0, SolverWord.NoticeableSpeed)), splat(1), splat(0)),
  );
  return anyAbove(kick, readAll(0, SolverWord.NoticeableSpeed));
}

/** A point's mass scale. It is 1 for a speculative point, which has yet to touch and so is rigid. */
function keptAt(point: usize, spring: usize): Lane {
  return ifPositive(read(point, BlockPoint.Separation), splat(1), readAll(spring, Spring.Kept));
}

function softMass(point: usize, spring: usize): Lane {
  return mul(keptAt(point, spring), read(point, BlockPoint.Mass));
}

/** The change of impulse for one point if it were solved alone, before clamping. `speed` is its separating speed. */
function pushPoint(point: usize, spring: usize, mass: Lane, speed: Lane): Lane {
  const separation = read(point, BlockPoint.Separation);
  const pushOut = greatest(mul(separation, readAll(spring, Spring.Rate)), readAll(0, SolverWord.LeastBias));
  // Across a gap, the point may approach as fast as closes it in one sub-step.
  const bias = greatest(pushOut, mul(separation, readAll(0, SolverWord.SubStepRate)));
  const impulse = read(point, BlockPoint.Impulse);
  return sub(sub(mul(keptAt(point, spring), impulse), impulse), mul(mass, add(speed, bias)));
}

/** As `pushPoint`, but rigid, and with no push out of overlap. */
function relaxPoint(point: usize, share: Lane, speed: Lane): Lane {
  const bias = mul(
    greatest(read(point, BlockPoint.Separation), splat(0)),
    readAll(0, SolverWord.SubStepRate),
  );
  return mul(mul(share, read(point, BlockPoint.Mass)), sub(sub(splat(0), bias), speed));
}

/**
 * The block solver for two points. From the change of impulse that each would get alone, it finds the second's when
 * both are satisfied, applies that to the accumulated impulse, and returns it. Solving the points in turn would tip a
 * box that lands flat.
 */
function shareWithSecond(at: usize, first: Lane, second: Lane, firstMass: Lane, secondMass: Lane): Lane {
  const onFirst = mul(firstMass, read(at, ContactBlock.Coupling));
  const onSecond = mul(secondMass, read(at, ContactBlock.Coupling));
  const independence = greatest(sub(splat(1), mul(onFirst, onSecond)), splat(LEAST_INDEPENDENCE));
  const together = mul(sub(first, mul(onFirst, second)), div(splat(1), independence));
  const pushing = greatest(
    together,
    sub(splat(0), read(fieldAt(at, ContactBlock.FirstPoint), BlockPoint.Impulse)),
  );
  return addImpulse(fieldAt(at, ContactBlock.SecondPoint), sub(second, mul(onSecond, pushing)));
}

/** Updates a point's separation from how far the bodies have moved and turned since the step began. */
function followPoint(point: usize, parted: Lane, turnedA: Lane, turnedB: Lane): void {
  write(
    point,
    BlockPoint.Separation,
    add(read(point, BlockPoint.StartSeparation), atPoint(point, parted, turnedA, turnedB)),
  );
}

export function alongNormal(at: usize, x: Lane, y: Lane): Lane {
  return add(mul(x, read(at, ContactBlock.NormalX)), mul(y, read(at, ContactBlock.NormalY)));
}

/** Adds the turning of both bodies to a relative motion of their centres along the normal. */
export function atPoint(point: usize, linear: Lane, angularA: Lane, angularB: Lane): Lane {
  return add(
    linear,
    sub(mul(angularB, read(point, BlockPoint.ArmB)), mul(angularA, read(point, BlockPoint.ArmA))),
  );
}

/** Adds to the impulse at a point, which can only push, and returns by how much it changed. */
function addImpulse(point: usize, wanted: Lane): Lane {
  const impulse = read(point, BlockPoint.Impulse);
  const change = greatest(wanted, sub(splat(0), impulse));
  write(point, BlockPoint.Impulse, add(impulse, change));
  return change;
}

/**
 * Solves a friction row: subtracts `excess` from the impulse in `field`, clamps it to ±`limit`, and returns the
 * change.
 */
function resist(at: usize, field: i32, excess: Lane, limit: Lane): Lane {
  const before = read(at, field);
  const after = greatest(least(sub(before, excess), limit), sub(splat(0), limit));
  write(at, field, after);
  return sub(after, before);
}

function impulseX(at: usize, normal: Lane, tangent: Lane): Lane {
  return add(mul(normal, read(at, ContactBlock.NormalX)), mul(tangent, read(at, ContactBlock.NormalY)));
}

function impulseY(at: usize, normal: Lane, tangent: Lane): Lane {
  return sub(mul(normal, read(at, ContactBlock.NormalY)), mul(tangent, read(at, ContactBlock.NormalX)));
}
