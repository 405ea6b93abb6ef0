// One pass of the soft solver over the joints. An equality constraint with error C, speed v, effective mass m and
// accumulated impulse λ gets
//
//     push:     λ ← kept · (λ - m (v + rate · C))
//     relax:    λ ← λ - m v
//
// as a contact does in contacts.ts. kernel/joint-layout.ts says what the first, the second and the driven row are.

import { cross, dot, increase, negate, replace, within } from '../../kernel/assembly/lane-math';
import {
  add,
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
} from '../../kernel/assembly/lanes';
import { JointBlock, JointKind } from '../../kernel/joint-layout';
import { Axis, Block, SolverBody } from '../../kernel/layout';
import { SolverWord } from '../../kernel/subjects/solver';
import { Part } from '../../state/joint-record';
import { MAX_TURN } from '../../state/tuning';
import { hasPart, invert, kindOf, nextBlock, ofA, ofB, storeVelocities } from './blocks';
import {
  acrossAxis,
  alongAxis,
  drivenImpulse,
  hasAxis,
  impulseX,
  impulseY,
  leverX,
  leverY,
  turnImpulse,
} from './measure-joints';

/**
 * The push pass closes the joints' gaps as damped springs would. The relax pass, without `isPush`, removes the velocity
 * that this added.
 */
export function solveJoints(first: usize, isPush: bool): void {
  for (let block = first; block != 0; block = nextBlock(block)) {
    let at = block;
    do solveLanes(block, at, kindOf(block), isPush);
    while ((at = nextLane(at)));
  }
}

function solveLanes(block: usize, at: usize, kind: i32, isPush: bool): void {
  const velocityAX = ofA(at, SolverBody.Velocity, Axis.X);
  const velocityAY = ofA(at, SolverBody.Velocity, Axis.Y);
  const spinA = ofA(at, SolverBody.Velocity, Axis.Angle);
  const velocityBX = ofB(at, SolverBody.Velocity, Axis.X);
  const velocityBY = ofB(at, SolverBody.Velocity, Axis.Y);
  const spinB = ofB(at, SolverBody.Velocity, Axis.Angle);
  const armAX = leverX(at, kind);
  const armAY = leverY(at, kind);
  const armBX = read(at, JointBlock.ArmBX);
  const armBY = read(at, JointBlock.ArmBY);
  let x = add(sub(velocityBX, velocityAX), cross(spinA, spinB, armBY, armAY));
  let y = sub(sub(velocityBY, velocityAY), cross(spinA, spinB, armBX, armAX));
  if (isPush) {
    // The centripetal term: anchors move on arcs, so their mean velocity over the coming sub-step differs from their
    // present one.
    const curveA = curvature(spinA);
    const curveB = curvature(spinB);
    x = add(x, cross(curveA, curveB, armBX, read(at, JointBlock.ArmAX)));
    y = add(y, cross(curveA, curveB, armBY, read(at, JointBlock.ArmAY)));
  }
  const spin = sub(spinB, spinA);
  const along = hasAxis(kind) ? alongAxis(at, x, y) : x;
  const across = hasAxis(kind) ? acrossAxis(at, x, y) : y;

  // The changes of the three rows' impulses.
  let first = splat(0);
  let second = splat(0);
  let driven = splat(0);
  if (kind == JointKind.Span) {
    const length = read(at, JointBlock.Value);
    driven = drive(
      block,
      at,
      isPush ? add(along, mul(length, curvature(mul(across, invert(length))))) : along,
      isPush,
    );
  } else {
    const oldFirst = read(at, JointBlock.FirstImpulse);
    const oldSecond = read(at, JointBlock.SecondImpulse);
    if (kind == JointKind.Axis) lockAxis(at, across, spin, isPush);
    else lockPoint(at, across, along, isPush);
    if (kind != JointKind.Point && hasPart(block, Part.Limit | Part.Motor | Part.Spring | Part.Lock)) {
      if (isPush) {
        // The equality constraints are not softened for the part of their impulse that only balances the driven row.
        // Softening that part would damp a spring.
        const given = mul(sub(splat(1), lockKept(true)), drivenImpulse(at));
        increase(at, JointBlock.FirstImpulse, mul(read(at, JointBlock.HoldFirst), given));
        increase(at, JointBlock.SecondImpulse, mul(read(at, JointBlock.HoldSecond), given));
      }
      const gained = dot(
        read(at, JointBlock.FirstCoupling),
        read(at, JointBlock.SecondCoupling),
        sub(read(at, JointBlock.FirstImpulse), oldFirst),
        sub(read(at, JointBlock.SecondImpulse), oldSecond),
      );
      driven = drive(block, at, add(hasAxis(kind) ? along : spin, gained), isPush);
      increase(at, JointBlock.FirstImpulse, mul(read(at, JointBlock.HoldFirst), driven));
      increase(at, JointBlock.SecondImpulse, mul(read(at, JointBlock.HoldSecond), driven));
    }
    first = sub(read(at, JointBlock.FirstImpulse), oldFirst);
    second = sub(read(at, JointBlock.SecondImpulse), oldSecond);
  }

  x = hasAxis(kind) ? cross(read(at, JointBlock.AxisX), read(at, JointBlock.AxisY), first, driven) : second;
  y = hasAxis(kind) ? alongAxis(at, first, driven) : first;
  const turn = hasAxis(kind) ? second : driven;
  storeVelocities(
    at,
    velocityAX,
    velocityAY,
    sub(spinA, mul(read(at, Block.InverseInertiaA), add(turn, cross(armAX, armAY, x, y)))),
    velocityBX,
    velocityBY,
    add(spinB, mul(read(at, Block.InverseInertiaB), add(turn, cross(armBX, armBY, x, y)))),
    x,
    y,
  );
  if (isPush) return;
  increase(at, JointBlock.TotalX, impulseX(at, kind));
  increase(at, JointBlock.TotalY, impulseY(at, kind));
  if (kind != JointKind.Point) increase(at, JointBlock.TotalTurn, turnImpulse(at, kind));
}

/**
 * The mean centripetal speed, ω² h / 2, of the end of a unit lever arm over one sub-step. The turn ω h is capped at
 * `MAX_TURN`.
 */
function curvature(spin: Lane): Lane {
  const rate = readAll(0, SolverWord.SubStepRate);
  const squared = least(mul(spin, spin), mul(mul(rate, rate), splat(<f32>(MAX_TURN * MAX_TURN))));
  return mul(squared, readAll(0, SolverWord.HalfSubStep));
}

/** The change of the second row's impulse that stops both rows, when they move at these speeds. */
function stopSecond(at: usize, first: Lane, second: Lane): Lane {
  return mul(read(at, JointBlock.SecondMass), sub(mul(read(at, JointBlock.Share), first), second));
}

/** The first row's impulse when it is stopped, given the change of the second's. */
function stopFirst(at: usize, speed: Lane, secondChange: Lane): Lane {
  const change = dot(read(at, JointBlock.FirstMass), read(at, JointBlock.Share), speed, secondChange);
  return sub(read(at, JointBlock.FirstImpulse), change);
}

/** Solves the two rows of a point-to-point constraint. */
function lockPoint(at: usize, speedY: Lane, speedX: Lane, isPush: bool): void {
  const first = add(speedY, mul(read(at, JointBlock.GapY), lockRate(isPush)));
  const change = stopSecond(at, first, add(speedX, mul(read(at, JointBlock.GapX), lockRate(isPush))));
  replace(at, JointBlock.FirstImpulse, mul(lockKept(isPush), stopFirst(at, first, change)));
  replace(
    at,
    JointBlock.SecondImpulse,
    mul(lockKept(isPush), add(read(at, JointBlock.SecondImpulse), change)),
  );
}

/** Solves the row across the axis together with the angular row, which is an equality constraint or a wheel's motor. */
function lockAxis(at: usize, across: Lane, spin: Lane, isPush: bool): void {
  const isLocked = read(at, JointBlock.IsSecondLocked);
  const gap = acrossAxis(at, read(at, JointBlock.GapX), read(at, JointBlock.GapY));
  const first = add(across, mul(gap, lockRate(isPush)));
  const bias = ifPositive(
    isLocked,
    mul(read(at, JointBlock.Angle), lockRate(isPush)),
    negate(read(at, JointBlock.SecondSpeed)),
  );
  const old = read(at, JointBlock.SecondImpulse);
  const second = within(add(old, stopSecond(at, first, add(spin, bias))), read(at, JointBlock.SecondBound));
  replace(at, JointBlock.FirstImpulse, mul(lockKept(isPush), stopFirst(at, first, sub(second, old))));
  replace(at, JointBlock.SecondImpulse, mul(ifPositive(isLocked, lockKept(isPush), splat(1)), second));
}

/** Solves the spring, the motor and the limit of the driven row, which moves at `speed`. Returns the change of its impulse. */
function drive(block: usize, at: usize, speed: Lane, isPush: bool): Lane {
  const mass = read(at, JointBlock.Mass);
  const value = read(at, JointBlock.Value);
  const stop = negate(mul(mass, speed));
  let change = splat(0);

  if (hasPart(block, Part.Spring | Part.Lock)) {
    const old = read(at, JointBlock.SpringImpulse);
    const impulse = isPush
      ? mul(read(at, JointBlock.Kept), sub(add(old, stop), mul(mass, read(at, JointBlock.Bias))))
      : add(old, mul(stop, read(at, JointBlock.Rigidity)));
    change = replace(at, JointBlock.SpringImpulse, impulse);
  }
  if (!hasPart(block, Part.Motor | Part.Limit)) return change;

  const below = sub(value, read(at, JointBlock.Lower));
  const above = sub(read(at, JointBlock.Upper), value);
  const leastSpeed = negate(speedToStop(below, isPush));
  const mostSpeed = speedToStop(above, isPush);
  if (hasPart(block, Part.Motor)) {
    // The limit wins: the motor never aims for more than the limit allows.
    const target = greatest(least(read(at, JointBlock.MotorSpeed), mostSpeed), leastSpeed);
    const wanted = add(sub(add(read(at, JointBlock.MotorImpulse), stop), change), mul(mass, target));
    change = add(
      change,
      replace(at, JointBlock.MotorImpulse, within(wanted, read(at, JointBlock.MotorBound))),
    );
  }
  if (hasPart(block, Part.Limit)) {
    // At most one of the lower and the upper limit pushes, so they share one impulse.
    const rigid = sub(add(read(at, JointBlock.LimitImpulse), stop), change);
    const up = greatest(splat(0), mul(keptAtStop(below, isPush), add(rigid, mul(mass, leastSpeed))));
    const down = least(splat(0), mul(keptAtStop(above, isPush), add(rigid, mul(mass, mostSpeed))));
    change = add(change, replace(at, JointBlock.LimitImpulse, add(up, down)));
  }
  return change;
}

/**
 * The greatest speed towards a limit. Before the limit it is speculative, and covers the `room` that is left in one
 * sub-step. Past the limit it is negative, and pushes back as a soft constraint.
 */
function speedToStop(room: Lane, isPush: bool): Lane {
  return mul(room, ifPositive(room, readAll(0, SolverWord.SubStepRate), lockRate(isPush)));
}

function keptAtStop(room: Lane, isPush: bool): Lane {
  return ifPositive(room, splat(1), lockKept(isPush));
}

function lockRate(isPush: bool): Lane {
  return isPush ? readAll(0, SolverWord.JointRate) : splat(0);
}

function lockKept(isPush: bool): Lane {
  return isPush ? readAll(0, SolverWord.JointKept) : splat(1);
}
