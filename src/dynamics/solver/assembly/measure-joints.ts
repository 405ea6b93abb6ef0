// Updates the joints' Jacobians in each sub-step: their lever arms, gaps and axes, and the effective masses of their
// rows.

import { cross, dot, increase, negate, settingLane } from '../../kernel/assembly/lane-math';
import {
  add,
  anyAbove,
  div,
  ifPositive,
  Lane,
  least,
  mul,
  nextLane,
  read,
  readAll,
  root,
  size,
  splat,
  sub,
  write,
} from '../../kernel/assembly/lanes';
import { setting } from '../../kernel/assembly/memory';
import { Setting } from '../../kernel/header';
import { JointBlock, JointKind } from '../../kernel/joint-layout';
import { Axis, SolverBody } from '../../kernel/layout';
import { SolverWord } from '../../kernel/subjects/solver';
import { Part } from '../../state/joint-record';
import { STIFF_PERIOD } from '../../state/tuning';
import {
  angularResponse,
  hasPart,
  invert,
  kindOf,
  linearResponse,
  nextBlock,
  ofA,
  ofB,
  transferImpulse,
} from './blocks';

/**
 * Updates the joints after the bodies have moved for a sub-step or, with `isStart`, at the start of the step.
 *
 * It also prepares their warm start. `integrateVelocities` repeats the difference between a body's velocity and its
 * unconstrained velocity, so an impulse that is subtracted from the latter gets applied there. At the start of the step
 * that is the joint's whole impulse. Later it is only the change that comes from the turning of the arms and the axis.
 */
export function measureJoints(first: usize, isStart: bool): void {
  const time: f32 = isStart ? 0 : <f32>setting(Setting.SubStep);
  for (let block = first; block != 0; block = nextBlock(block)) {
    const kind = kindOf(block);
    let at = block;
    do {
      const repeated = splat(time > 0 ? 1 : 0);
      const oldX = mul(repeated, impulseX(at, kind));
      const oldY = mul(repeated, impulseY(at, kind));
      const oldTurnA = cross(leverX(at, kind), leverY(at, kind), oldX, oldY);
      const oldTurnB = cross(read(at, JointBlock.ArmBX), read(at, JointBlock.ArmBY), oldX, oldY);
      follow(block, at, kind, time);
      const x = impulseX(at, kind);
      const y = impulseY(at, kind);
      const turn = time == 0 && kind != JointKind.Point ? turnImpulse(at, kind) : splat(0);
      transferImpulse(
        at,
        SolverBody.Unconstrained,
        sub(oldX, x),
        sub(oldY, y),
        sub(oldTurnA, add(turn, cross(leverX(at, kind), leverY(at, kind), x, y))),
        sub(oldTurnB, add(turn, cross(read(at, JointBlock.ArmBX), read(at, JointBlock.ArmBY), x, y))),
      );
    } while ((at = nextLane(at)));
  }
}

/** Advances a block's arms, gap, axis and angle by `time`, and updates its effective masses and its spring's bias. */
function follow(block: usize, at: usize, kind: i32, time: f32): void {
  const velocity = SolverBody.Velocity;
  const velocityX = sub(ofB(at, velocity, Axis.X), ofA(at, velocity, Axis.X));
  const velocityY = sub(ofB(at, velocity, Axis.Y), ofA(at, velocity, Axis.Y));
  const spinA = ofA(at, velocity, Axis.Angle);
  const spinB = ofB(at, velocity, Axis.Angle);
  increase(at, JointBlock.GapX, mul(velocityX, splat(time)));
  increase(at, JointBlock.GapY, mul(velocityY, splat(time)));
  turnVector(at, JointBlock.ArmAX, mul(spinA, splat(time)), -1);
  turnVector(at, JointBlock.ArmBX, mul(spinB, splat(time)), 1);
  if (kind == JointKind.Point) return findMasses(at, kind);

  increase(at, JointBlock.Angle, mul(sub(spinB, spinA), splat(time)));
  if (kind == JointKind.Axis) turnVector(at, JointBlock.AxisX, mul(spinA, splat(time)), 0);
  const value = hasAxis(kind) ? measureAxis(at, kind) : read(at, JointBlock.Angle);
  write(at, JointBlock.Value, value);
  const oldMass = read(at, JointBlock.Mass);
  findMasses(at, kind);
  if (!hasPart(block, Part.Spring | Part.Lock)) return;

  const change = sub(read(at, JointBlock.Mass), oldMass);
  if (time == 0 || (hasAxis(kind) && anyAbove(size(change), splat(0)))) tuneSpring(at, kind);
  const x = add(velocityX, cross(spinA, spinB, read(at, JointBlock.ArmBY), leverY(at, kind)));
  const y = sub(velocityY, cross(spinA, spinB, read(at, JointBlock.ArmBX), leverX(at, kind)));
  const speed = hasAxis(kind) ? alongAxis(at, x, y) : sub(spinB, spinA);
  const stretch = sub(sub(value, read(at, JointBlock.Rest)), mul(read(at, JointBlock.Lag), speed));
  write(at, JointBlock.Bias, mul(read(at, JointBlock.Rate), stretch));
}

/** Returns the gap along the axis. A span's axis is first pointed along its gap. */
export function measureAxis(at: usize, kind: i32): Lane {
  const gapX = read(at, JointBlock.GapX);
  const gapY = read(at, JointBlock.GapY);
  if (kind == JointKind.Span) {
    const inverse = invert(root(dot(gapX, gapY, gapX, gapY)));
    write(at, JointBlock.AxisX, ifPositive(inverse, mul(gapX, inverse), splat(1)));
    write(at, JointBlock.AxisY, mul(gapY, inverse));
  }
  return alongAxis(at, gapX, gapY);
}

/**
 * Rotates the vector that starts at field `x`, and adds `sign` times the change to the gap. The half-angle tangent
 * formula keeps its length at any angle. The gap is updated by changes because a static body's arm may be too long for
 * floats to give the difference of the anchors.
 */
function turnVector(at: usize, x: i32, angle: Lane, sign: f32): void {
  const y = x + 1;
  const tangent = mul(angle, add(splat(0.5), mul(mul(angle, angle), splat(<f32>1 / 24))));
  const sin = div(add(tangent, tangent), add(splat(1), mul(tangent, tangent)));
  const changeX = mul(sin, sub(negate(read(at, y)), mul(tangent, read(at, x))));
  const changeY = mul(sin, sub(read(at, x), mul(tangent, read(at, y))));
  increase(at, x, changeX);
  increase(at, y, changeY);
  if (sign == 0) return;
  increase(at, JointBlock.GapX, mul(changeX, splat(sign)));
  increase(at, JointBlock.GapY, mul(changeY, splat(sign)));
}

/**
 * Finds the effective masses, after making each row orthogonal to the equality constraints before it (Gram-Schmidt,
 * with M⁻¹ as the metric). One pass then solves a joint exactly, as a block solver would, and a motor on a long arm
 * sees the inertia about the hinge. Each inverse mass is a sum of squares, which stays accurate in 32-bit floats
 * however long the arms are.
 */
function findMasses(at: usize, kind: i32): void {
  const linear = linearResponse(at);
  const armBX = read(at, JointBlock.ArmBX);
  const armBY = read(at, JointBlock.ArmBY);
  // The arms of the row across the axis, which is the first, and of the row along it.
  const acrossA = hasAxis(kind) ? alongAxis(at, leverX(at, kind), leverY(at, kind)) : leverX(at, kind);
  const acrossB = hasAxis(kind) ? alongAxis(at, armBX, armBY) : armBX;
  const alongA = negate(
    hasAxis(kind) ? acrossAxis(at, leverX(at, kind), leverY(at, kind)) : leverY(at, kind),
  );
  const alongB = negate(hasAxis(kind) ? acrossAxis(at, armBX, armBY) : armBY);
  if (kind == JointKind.Span) {
    write(at, JointBlock.Mass, invert(add(linear, angularResponse(at, alongA, alongB, alongA, alongB))));
    return;
  }

  const one = splat(1);
  const isAxis = kind == JointKind.Axis;
  const firstMass = invert(add(linear, angularResponse(at, acrossA, acrossB, acrossA, acrossB)));
  const secondA = isAxis ? one : alongA;
  const secondB = isAxis ? one : alongB;
  const share = mul(firstMass, angularResponse(at, secondA, secondB, acrossA, acrossB));
  const leftA = sub(secondA, mul(share, acrossA));
  const leftB = sub(secondB, mul(share, acrossB));
  const secondAlong = splat(isAxis ? 0 : 1);
  const secondMass = invert(
    add(mul(linear, add(secondAlong, mul(share, share))), angularResponse(at, leftA, leftB, leftA, leftB)),
  );
  write(at, JointBlock.FirstMass, firstMass);
  write(at, JointBlock.SecondMass, secondMass);
  write(at, JointBlock.Share, share);
  if (kind == JointKind.Point) return;

  const drivenA = isAxis ? alongA : one;
  const drivenB = isAxis ? alongB : one;
  const firstCoupling = angularResponse(at, drivenA, drivenB, acrossA, acrossB);
  write(at, JointBlock.FirstCoupling, firstCoupling);
  write(at, JointBlock.SecondCoupling, angularResponse(at, drivenA, drivenB, secondA, secondB));
  // A motor may be at its greatest force, so the second row is counted on only if it is an equality constraint.
  const isSecondLocked = isAxis ? read(at, JointBlock.IsSecondLocked) : one;
  const onFirst = mul(firstMass, firstCoupling);
  let restA = sub(drivenA, mul(onFirst, acrossA));
  let restB = sub(drivenB, mul(onFirst, acrossB));
  const overlap = add(mul(linear, mul(onFirst, share)), angularResponse(at, restA, restB, leftA, leftB));
  const holdSecond = negate(mul(isSecondLocked, mul(secondMass, overlap)));
  const holdFirst = sub(negate(onFirst), mul(holdSecond, share));
  restA = add(restA, mul(holdSecond, leftA));
  restB = add(restB, mul(holdSecond, leftB));
  const along = isAxis ? one : holdSecond;
  const response = add(
    mul(linear, dot(along, holdFirst, along, holdFirst)),
    angularResponse(at, restA, restB, restA, restB),
  );
  write(at, JointBlock.Mass, invert(response));
  write(at, JointBlock.HoldFirst, holdFirst);
  write(at, JointBlock.HoldSecond, holdSecond);
}

/**
 * Finds a spring's coefficients. Its force comes from the mean of its stretch in the last, the present and the next
 * sub-step, weighted 1, 2, 1. That is Newmark's average acceleration method, which conserves energy at any stiffness. A
 * spring too stiff for the sub-steps to follow blends into a rigid constraint: the weight moves to the next sub-step,
 * as in implicit Euler, and the spring takes part in the relax pass.
 */
function tuneSpring(at: usize, kind: i32): void {
  const one = splat(1);
  const subStep = settingLane(Setting.SubStep);
  const given = read(at, JointBlock.Phase);
  const most = splat(<f32>((2 * Math.PI) / STIFF_PERIOD));
  const phase = least(given, most);
  // The effective mass along an axis changes as the bodies turn. A stiffness in proportion to it would add energy, so
  // the stiffness comes from the linear masses.
  const linear = linearResponse(at);
  const scaled = hasAxis(kind) ? mul(phase, invert(mul(linear, read(at, JointBlock.Mass)))) : phase;
  const stiffness = least(mul(scaled, phase), mul(most, most));
  const before = div(splat(0.25), add(one, mul(stiffness, stiffness)));
  const rigidity = sub(one, mul(splat(4), before));
  const damping = dot(
    splat(2),
    stiffness,
    mul(read(at, JointBlock.DampingRatio), scaled),
    sub(one, mul(splat(3), before)),
  );

  // A lane with no spring has an equality constraint here if its phase is negative, and nothing if that is zero.
  const otherKept = ifPositive(negate(given), readAll(0, SolverWord.JointKept), splat(0));
  const otherRate = ifPositive(negate(given), readAll(0, SolverWord.JointRate), splat(0));
  write(at, JointBlock.Kept, ifPositive(given, div(damping, add(one, damping)), otherKept));
  write(at, JointBlock.Rate, ifPositive(given, mul(stiffness, invert(mul(damping, subStep))), otherRate));
  write(at, JointBlock.Lag, ifPositive(given, mul(before, subStep), splat(0)));
  write(at, JointBlock.Rigidity, ifPositive(negate(given), one, mul(rigidity, rigidity)));
}

export function hasAxis(kind: i32): bool {
  return kind >= JointKind.Axis;
}

export function alongAxis(at: usize, x: Lane, y: Lane): Lane {
  return dot(read(at, JointBlock.AxisX), read(at, JointBlock.AxisY), x, y);
}

export function acrossAxis(at: usize, x: Lane, y: Lane): Lane {
  return cross(read(at, JointBlock.AxisX), read(at, JointBlock.AxisY), x, y);
}

/**
 * A's lever arm. On a sliding axis the anchors may be far apart, so the impulse acts on A at B's anchor, which
 * conserves angular momentum.
 */
export function leverX(at: usize, kind: i32): Lane {
  const arm = read(at, JointBlock.ArmAX);
  return kind == JointKind.Axis ? add(arm, read(at, JointBlock.GapX)) : arm;
}

export function leverY(at: usize, kind: i32): Lane {
  const arm = read(at, JointBlock.ArmAY);
  return kind == JointKind.Axis ? add(arm, read(at, JointBlock.GapY)) : arm;
}

export function drivenImpulse(at: usize): Lane {
  return add(
    add(read(at, JointBlock.SpringImpulse), read(at, JointBlock.MotorImpulse)),
    read(at, JointBlock.LimitImpulse),
  );
}

/** The impulse of all rows, on the world's axes. */
export function impulseX(at: usize, kind: i32): Lane {
  if (!hasAxis(kind)) return read(at, JointBlock.SecondImpulse);
  return cross(
    read(at, JointBlock.AxisX),
    read(at, JointBlock.AxisY),
    read(at, JointBlock.FirstImpulse),
    drivenImpulse(at),
  );
}

export function impulseY(at: usize, kind: i32): Lane {
  if (!hasAxis(kind)) return read(at, JointBlock.FirstImpulse);
  return alongAxis(at, read(at, JointBlock.FirstImpulse), drivenImpulse(at));
}

/** The angular impulse about the anchor. A block of the kind `Point` has none. */
export function turnImpulse(at: usize, kind: i32): Lane {
  return hasAxis(kind) ? read(at, JointBlock.SecondImpulse) : drivenImpulse(at);
}
