// Estimates the error that the SIMD lanes would leave in joints that have just been packed, for islands.ts.

import { cross, negate, settingLane, sizes } from '../../kernel/assembly/lane-math';
import {
  add,
  div,
  greatest,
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
} from '../../kernel/assembly/lanes';
import {
  bodyAt,
  get,
  getFloat,
  getLane,
  greater,
  lesser,
  set,
  setFloat,
  setting,
} from '../../kernel/assembly/memory';
import { Setting } from '../../kernel/header';
import { JointBlock, JointKind } from '../../kernel/joint-layout';
import { Axis, Block, Note, SolverBody } from '../../kernel/layout';
import { SolverSetting, SolverWord } from '../../kernel/subjects/solver';
import { BodyField } from '../../state/body-store';
import { JointField } from '../../state/joint-record';
import { BRIEF_SHARE, MAX_LEVERAGE, SETTLING_TIME, SMALL_TURN } from '../../state/tuning';
import { angularResponse, invert, kindOf, linearResponse, loadBodies, ofA, ofB } from './blocks';
import { acrossAxis, alongAxis, hasAxis, leverX, leverY, measureAxis } from './measure-joints';
import { correctsLoads, noteLinks, noteLoads } from './notes';

/** Gives a block of joints its inverse masses, and notes their strains. */
export function noteJoints(block: usize): void {
  let at = block;
  do {
    loadBodies(at);
    noteLinks(at, splat(1));
    if (correctsLoads()) noteStrains(at, kindOf(block));
  } while ((at = nextLane(at)));
}

function noteStrains(at: usize, kind: i32): void {
  const zero = splat(0);
  const gapX = read(at, JointBlock.GapX);
  const gapY = read(at, JointBlock.GapY);
  const armAX = leverX(at, kind);
  const armAY = leverY(at, kind);
  const armBX = read(at, JointBlock.ArmBX);
  const armBY = read(at, JointBlock.ArmBY);
  const velocity = SolverBody.Velocity;
  const spinA = ofA(at, velocity, Axis.Angle);
  const spinB = ofB(at, velocity, Axis.Angle);
  const x = add(sub(ofB(at, velocity, Axis.X), ofA(at, velocity, Axis.X)), cross(spinA, spinB, armBY, armAY));
  const y = sub(sub(ofB(at, velocity, Axis.Y), ofA(at, velocity, Axis.Y)), cross(spinA, spinB, armBX, armAX));
  const linear = linearResponse(at);
  const first = size(read(at, JointBlock.FirstImpulse));
  const second = size(read(at, JointBlock.SecondImpulse));

  // `error`, `speed` and `held` are the position error, the speed to be stopped and the impulse of its equality
  // constraints and its limit. `load` is the impulse that acts on its lever arms, springs and motors included.
  let error = hasAxis(kind) ? zero : sizes(gapX, gapY);
  let speed = hasAxis(kind) ? zero : sizes(x, y);
  let held = add(first, second);
  let load = held;
  let perSpan = zero;
  if (kind != JointKind.Point) {
    // An angle is converted to a length at the radius of gyration.
    const angular = add(read(at, Block.InverseInertiaA), read(at, Block.InverseInertiaB));
    const radius = ifPositive(angular, root(div(linear, angular)), splat(1));
    const spring = size(read(at, JointBlock.SpringImpulse));
    const limit = size(read(at, JointBlock.LimitImpulse));
    const isLock = negate(read(at, JointBlock.Phase));
    const lower = ifPositive(isLock, read(at, JointBlock.Rest), read(at, JointBlock.Lower));
    const upper = ifPositive(isLock, read(at, JointBlock.Rest), read(at, JointBlock.Upper));
    let value = zero;
    let rate = sub(spinB, spinA);
    let reach = radius;
    if (kind == JointKind.Axis) {
      const isLocked = read(at, JointBlock.IsSecondLocked);
      error = size(acrossAxis(at, gapX, gapY));
      speed = add(size(acrossAxis(at, x, y)), mul(mul(isLocked, radius), size(rate)));
      held = add(first, div(mul(isLocked, second), radius));
    }
    if (hasAxis(kind)) {
      value = measureAxis(at, kind);
      rate = alongAxis(at, x, y);
      reach = splat(1);
      load = add(add(first, spring), add(limit, size(read(at, JointBlock.MotorImpulse))));
      error = add(error, greatest(greatest(sub(lower, value), sub(value, upper)), zero));
      if (kind == JointKind.Span) perSpan = invert(greatest(value, settingLane(Setting.Slop)));
    }
    const end = add(value, mul(rate, settingLane(Setting.TimeStep)));
    const overshoot = ifPositive(rate, sub(end, upper), sub(lower, end));
    speed = add(speed, ifPositive(overshoot, mul(reach, size(rate)), zero));
    held = add(held, div(add(limit, ifPositive(isLock, spring, zero)), reach));
  }

  // The joint will have to carry the weight of the heavier body, even if its impulse does not show that yet.
  held = greatest(held, heavierWeight(at));
  const sag = mul(
    mul(mul(held, linear), readAll(0, SolverWord.JointCompliance)),
    settingLane(SolverSetting.PerTolerance),
  );
  const strain = add(sag, mul(error, splat(<f32>(BRIEF_SHARE / setting(SolverSetting.LoadTolerance)))));

  // `swing` is above 1 where the lanes would be unstable. That is so if the geometric stiffness (force times lever arm)
  // is too high for a sub-step, if an arm turns too far in one, or if a long arm leaves the anchor very little
  // effective mass.
  const armA = sizes(armAX, armAY);
  const armB = sizes(armBX, armBY);
  const bend = add(angularResponse(at, armA, armB, splat(1), splat(1)), mul(linear, perSpan));
  const stiffness = mul(mul(load, readAll(0, SolverWord.HalfSubStep)), bend);
  const across = mul(size(cross(x, y, gapX, gapY)), mul(perSpan, perSpan));
  const spin = greatest(
    greatest(ifPositive(armA, size(spinA), zero), ifPositive(armB, size(spinB), zero)),
    across,
  );
  const turn = mul(spin, splat(<f32>(setting(Setting.SubStep) / SMALL_TURN)));
  const leverage = div(angularResponse(at, armA, armB, armA, armB), mul(linear, splat(<f32>MAX_LEVERAGE)));
  const swing = greatest(greatest(stiffness, turn), leverage);
  // Strain also counts as a load on the island. Instability is no load, so it is capped well past the tolerance.
  noteLoads(at, greatest(strain, least(swing, splat(4))), speed);
}

/** The impulse of gravity and forces on the heavier body in one sub-step, or zero if that is immovable. */
function heavierWeight(at: usize): Lane {
  const inverseA = read(at, Block.InverseMassA);
  const inverseB = read(at, Block.InverseMassB);
  const gainA = sizes(ofA(at, SolverBody.Gain, Axis.X), ofA(at, SolverBody.Gain, Axis.Y));
  const gainB = sizes(ofB(at, SolverBody.Gain, Axis.X), ofB(at, SolverBody.Gain, Axis.Y));
  return mul(ifPositive(sub(inverseB, inverseA), gainA, gainB), invert(least(inverseA, inverseB)));
}

/**
 * Notes on a solver body the impulse that would break a lane's joint. A new joint's load is not known yet, so an
 * unbreakable one is given a strength of zero. That sends its island to the direct solver if it has several load paths.
 */
export function noteStrength(lane: usize, joint: usize, member: usize): void {
  const isNew = get(joint, JointField.Age) < SETTLING_TIME;
  if (isNew) set(joint, JointField.Age, get(joint, JointField.Age) + setting(Setting.TimeStep));
  const twist = get(joint, JointField.BreakTorque);
  let strength = get(joint, JointField.BreakForce);
  if (lesser(strength, twist) == Infinity) {
    if (!isNew) return;
    strength = 0;
  }
  const arm = abs(getLane(lane, JointBlock.ArmBX)) + abs(getLane(lane, JointBlock.ArmBY));
  const extent = get(bodyAt(<i32>get(joint, JointField.SlotB)), BodyField.Extent);
  const force = lesser(strength, twist / greater(arm + extent, setting(Setting.Slop)));
  setFloat(member, Note.Strength, lesser(force * setting(Setting.TimeStep), getFloat(member, Note.Strength)));
}
