// Soft contact constraints. The normal points from A to B, and the tangent is the normal turned clockwise.

import { Axis, Block, BlockPoint, ContactBlock, ContactPart, SolverBody } from '../layout';
import {
  FIELD_BYTES,
  applyImpulse,
  copyInverses,
  hasPart,
  invert,
  nextBlock,
  ofA,
  ofB,
  storeVelocities,
} from './blocks';
import { LANE_BYTES, Lane, add, greatest, ifPositive, least, mul, read, splat, sub, write } from './lanes';

/** Works out the effective masses, and applies the impulses that the last step ended with. */
export function prepareContacts(first: usize): void {
  for (let block = first; block != 0; block = nextBlock(block)) {
    for (let at = block; at < block + FIELD_BYTES; at += LANE_BYTES) {
      copyInverses(at);
      const tangent = read(at, ContactBlock.TangentImpulse);
      const tangentArmA = read(at, ContactBlock.TangentArmA);
      const tangentArmB = read(at, ContactBlock.TangentArmB);
      write(at, ContactBlock.TangentMass, effectiveMass(at, tangentArmA, tangentArmB));
      write(at, ContactBlock.TotalImpulse, splat(0));

      let normal = splat(0);
      let turnA = add(mul(tangentArmA, tangent), read(at, ContactBlock.RollingImpulse));
      let turnB = add(mul(tangentArmB, tangent), read(at, ContactBlock.RollingImpulse));
      for (let point = firstPoint(at); point < endOfPoints(block, at); point += BlockPoint.Size * 4) {
        const armA = read(point, BlockPoint.ArmA);
        const armB = read(point, BlockPoint.ArmB);
        const impulse = read(point, BlockPoint.Impulse);
        write(point, BlockPoint.Mass, effectiveMass(at, armA, armB));
        write(point, BlockPoint.Separation, read(point, BlockPoint.StartSeparation));
        normal = add(normal, impulse);
        turnA = add(turnA, mul(armA, impulse));
        turnB = add(turnB, mul(armB, impulse));
      }
      applyImpulse(at, impulseX(at, normal, tangent), impulseY(at, normal, tangent), turnA, turnB);
    }
  }
}

/**
 * Stops approach, and pushes overlapping bodies apart as a damped spring would. A `rate` is the parting
 * speed for each unit of overlap, and a `give` the share of the impulse that the spring lets go.
 * The firm pair is for contacts with an immovable body.
 */
export function pushContacts(
  first: usize,
  inverseTime: f32,
  maxPush: f32,
  rate: f32,
  give: f32,
  firmRate: f32,
  firmGive: f32,
): void {
  for (let block = first; block != 0; block = nextBlock(block)) {
    for (let at = block; at < block + FIELD_BYTES; at += LANE_BYTES) {
      const velocityAX = ofA(at, SolverBody.Velocity, Axis.X);
      const velocityAY = ofA(at, SolverBody.Velocity, Axis.Y);
      let spinA = ofA(at, SolverBody.Velocity, Axis.Angle);
      const velocityBX = ofB(at, SolverBody.Velocity, Axis.X);
      const velocityBY = ofB(at, SolverBody.Velocity, Axis.Y);
      let spinB = ofB(at, SolverBody.Velocity, Axis.Angle);
      const parting = alongNormal(at, sub(velocityBX, velocityAX), sub(velocityBY, velocityAY));
      const springRate = ifPositive(read(at, Block.InverseMassA), splat(rate), splat(firmRate));
      const springGive = ifPositive(read(at, Block.InverseMassA), splat(give), splat(firmGive));

      let normal = splat(0);
      for (let point = firstPoint(at); point < endOfPoints(block, at); point += BlockPoint.Size * 4) {
        const separation = read(point, BlockPoint.Separation);
        const pushOut = greatest(mul(separation, springRate), splat(-maxPush));
        const bias = ifPositive(separation, mul(separation, splat(inverseTime)), pushOut);
        const kept = sub(splat(1), ifPositive(separation, splat(0), springGive));
        const speed = atPoint(point, add(parting, mul(normal, inverseMass(at))), spinA, spinB);
        const change = setImpulse(point, mul(kept, rigidImpulse(point, add(speed, bias))));
        normal = add(normal, change);
        spinA = sub(spinA, mul(mul(read(at, Block.InverseInertiaA), read(point, BlockPoint.ArmA)), change));
        spinB = add(spinB, mul(mul(read(at, Block.InverseInertiaB), read(point, BlockPoint.ArmB)), change));
      }
      const x = mul(normal, read(at, ContactBlock.NormalX));
      const y = mul(normal, read(at, ContactBlock.NormalY));
      storeVelocities(at, velocityAX, velocityAY, spinA, velocityBX, velocityBY, spinB, x, y);
    }
  }
}

/** After the bodies have moved: takes back the speed that pushing out gave them, and applies friction. */
export function relaxContacts(first: usize, inverseTime: f32): void {
  for (let block = first; block != 0; block = nextBlock(block)) {
    for (let at = block; at < block + FIELD_BYTES; at += LANE_BYTES) {
      const movedX = sub(ofB(at, SolverBody.Offset, Axis.X), ofA(at, SolverBody.Offset, Axis.X));
      const movedY = sub(ofB(at, SolverBody.Offset, Axis.Y), ofA(at, SolverBody.Offset, Axis.Y));
      const turnedA = ofA(at, SolverBody.Offset, Axis.Angle);
      const turnedB = ofB(at, SolverBody.Offset, Axis.Angle);
      const parted = alongNormal(at, movedX, movedY);
      const velocityAX = ofA(at, SolverBody.Velocity, Axis.X);
      const velocityAY = ofA(at, SolverBody.Velocity, Axis.Y);
      let spinA = ofA(at, SolverBody.Velocity, Axis.Angle);
      const velocityBX = ofB(at, SolverBody.Velocity, Axis.X);
      const velocityBY = ofB(at, SolverBody.Velocity, Axis.Y);
      let spinB = ofB(at, SolverBody.Velocity, Axis.Angle);
      const parting = alongNormal(at, sub(velocityBX, velocityAX), sub(velocityBY, velocityAY));
      const sliding = alongNormal(at, sub(velocityAY, velocityBY), sub(velocityBX, velocityAX));
      const inertiaA = read(at, Block.InverseInertiaA);
      const inertiaB = read(at, Block.InverseInertiaB);

      let normal = splat(0);
      let load = splat(0);
      for (let point = firstPoint(at); point < endOfPoints(block, at); point += BlockPoint.Size * 4) {
        const separation = add(
          read(point, BlockPoint.StartSeparation),
          atPoint(point, parted, turnedA, turnedB),
        );
        write(point, BlockPoint.Separation, separation);
        const bias = mul(greatest(separation, splat(0)), splat(inverseTime));
        const speed = atPoint(point, add(parting, mul(normal, inverseMass(at))), spinA, spinB);
        const change = setImpulse(point, rigidImpulse(point, add(speed, bias)));
        normal = add(normal, change);
        load = add(load, read(point, BlockPoint.Impulse));
        spinA = sub(spinA, mul(mul(inertiaA, read(point, BlockPoint.ArmA)), change));
        spinB = add(spinB, mul(mul(inertiaB, read(point, BlockPoint.ArmB)), change));
      }
      write(at, ContactBlock.TotalImpulse, add(read(at, ContactBlock.TotalImpulse), load));

      if (hasPart(block, ContactPart.Rolling)) {
        const excess = mul(invert(add(inertiaA, inertiaB)), sub(spinB, spinA));
        const turn = resist(
          at,
          ContactBlock.RollingImpulse,
          excess,
          mul(read(at, ContactBlock.RollingLimit), load),
        );
        spinA = sub(spinA, mul(inertiaA, turn));
        spinB = add(spinB, mul(inertiaB, turn));
      }

      const armA = read(at, ContactBlock.TangentArmA);
      const armB = read(at, ContactBlock.TangentArmB);
      const slip = add(
        sub(sliding, read(at, ContactBlock.SurfaceSpeed)),
        sub(mul(spinB, armB), mul(spinA, armA)),
      );
      const excess = mul(read(at, ContactBlock.TangentMass), slip);
      const tangent = resist(
        at,
        ContactBlock.TangentImpulse,
        excess,
        mul(read(at, ContactBlock.Friction), load),
      );
      spinA = sub(spinA, mul(mul(inertiaA, armA), tangent));
      spinB = add(spinB, mul(mul(inertiaB, armB), tangent));

      const x = impulseX(at, normal, tangent);
      const y = impulseY(at, normal, tangent);
      storeVelocities(at, velocityAX, velocityAY, spinA, velocityBX, velocityBY, spinB, x, y);
    }
  }
}

function firstPoint(at: usize): usize {
  return at + ContactBlock.FirstPoint * 4;
}

function endOfPoints(block: usize, at: usize): usize {
  return at + (hasPart(block, ContactPart.SecondPoint) ? ContactBlock.Size : ContactBlock.SecondPoint) * 4;
}

function inverseMass(at: usize): Lane {
  return add(read(at, Block.InverseMassA), read(at, Block.InverseMassB));
}

function effectiveMass(at: usize, armA: Lane, armB: Lane): Lane {
  const turningA = mul(read(at, Block.InverseInertiaA), mul(armA, armA));
  const turningB = mul(read(at, Block.InverseInertiaB), mul(armB, armB));
  return invert(add(inverseMass(at), add(turningA, turningB)));
}

function alongNormal(at: usize, x: Lane, y: Lane): Lane {
  return add(mul(x, read(at, ContactBlock.NormalX)), mul(y, read(at, ContactBlock.NormalY)));
}

/** Adds the turning of both bodies to a relative motion of their centres along the normal. */
function atPoint(point: usize, linear: Lane, angularA: Lane, angularB: Lane): Lane {
  return add(
    linear,
    sub(mul(angularB, read(point, BlockPoint.ArmB)), mul(angularA, read(point, BlockPoint.ArmA))),
  );
}

/** The impulse at a point that would leave it with none of `speed`. */
function rigidImpulse(point: usize, speed: Lane): Lane {
  return sub(read(point, BlockPoint.Impulse), mul(read(point, BlockPoint.Mass), speed));
}

/** Sets the impulse at a point, which can only push, and returns by how much it changed. */
function setImpulse(point: usize, wanted: Lane): Lane {
  const impulse = greatest(wanted, splat(0));
  const change = sub(impulse, read(point, BlockPoint.Impulse));
  write(point, BlockPoint.Impulse, impulse);
  return change;
}

/** Takes `excess` from the impulse in field `word`, keeps it within ±`limit`, and returns the change. */
function resist(at: usize, word: i32, excess: Lane, limit: Lane): Lane {
  const before = read(at, word);
  const after = greatest(least(sub(before, excess), limit), sub(splat(0), limit));
  write(at, word, after);
  return sub(after, before);
}

function impulseX(at: usize, normal: Lane, tangent: Lane): Lane {
  return add(mul(normal, read(at, ContactBlock.NormalX)), mul(tangent, read(at, ContactBlock.NormalY)));
}

function impulseY(at: usize, normal: Lane, tangent: Lane): Lane {
  return sub(mul(normal, read(at, ContactBlock.NormalY)), mul(tangent, read(at, ContactBlock.NormalX)));
}
