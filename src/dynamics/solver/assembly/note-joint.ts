// Estimates the error that the SIMD lanes would leave in a joint that has just been packed, for islands.ts.

import { bodyAt, get, getFloat, getInt, greater, lesser, set, setting } from '../../kernel/assembly/memory';
import { Setting } from '../../kernel/header';
import { JointBlock, JointKind } from '../../kernel/joint-layout';
import { Axis, Block, Note, SolverBody } from '../../kernel/layout';
import { SolverSetting, SolverWord } from '../../kernel/subjects/solver';
import { BodyField } from '../../state/body-store';
import { JointField, Part } from '../../state/joint-record';
import { BRIEF_SHARE, MAX_LEVERAGE, SETTLING_TIME, SMALL_TURN } from '../../state/tuning';
import { corrects, noteConstraint, noteStrength } from './islands';

/**
 * Records a joint's strain and breaking strength. `parts` are the `Part` bits that act on the lane's driven coordinate.
 */
export function noteJoint(lane: usize, joint: usize, kind: i32, parts: i32): void {
  const a: usize = getInt(lane, Block.BodyA);
  const b: usize = getInt(lane, Block.BodyB);
  if (!corrects()) return noteConstraint(a, b, 0, 0, Note.Joints, 1);
  const linear = getFloat(a, SolverBody.Inverse) + getFloat(b, SolverBody.Inverse);
  const angularA = getFloat(a, SolverBody.Inverse + 1);
  const angularB = getFloat(b, SolverBody.Inverse + 1);
  const gapX = getFloat(lane, JointBlock.GapX);
  const gapY = getFloat(lane, JointBlock.GapY);
  const slides = f64(kind == JointKind.Axis);
  const armAX = getFloat(lane, JointBlock.ArmAX) + slides * gapX;
  const armAY = getFloat(lane, JointBlock.ArmAY) + slides * gapY;
  const armBX = getFloat(lane, JointBlock.ArmBX);
  const armBY = getFloat(lane, JointBlock.ArmBY);
  const spinA = getFloat(a, Axis.Angle);
  const spinB = getFloat(b, Axis.Angle);
  const x = getFloat(b, Axis.X) - getFloat(a, Axis.X) - spinB * armBY + spinA * armAY;
  const y = getFloat(b, Axis.Y) - getFloat(a, Axis.Y) + spinB * armBX - spinA * armAX;
  const first = abs(getFloat(lane, JointBlock.FirstImpulse));
  const second = abs(getFloat(lane, JointBlock.SecondImpulse));

  // `error`, `speed` and `held` are the position error, the speed to be stopped and the impulse of its equality
  // constraints and its limit. `load` is the impulse that acts on its lever arms, springs and motors included.
  const isPoint = kind <= JointKind.DrivenPoint;
  let error = isPoint ? abs(gapX) + abs(gapY) : 0;
  let speed = isPoint ? abs(x) + abs(y) : 0;
  let held = isPoint ? first + second : 0;
  let load = first + second;
  let span: f64 = Infinity;
  if (kind != JointKind.Point) {
    // An angle is converted to a length at the radius of gyration.
    const radius = angularA + angularB > 0 ? sqrt(linear / (angularA + angularB)) : 1;
    const spring = abs(getFloat(lane, JointBlock.SpringImpulse));
    const limit = abs(getFloat(lane, JointBlock.LimitImpulse));
    let value = 0.0;
    let rate = spinB - spinA;
    let reach = radius;
    if (kind >= JointKind.Axis) {
      if (kind == JointKind.Span) span = sqrt(gapX * gapX + gapY * gapY);
      const axisX = kind == JointKind.Axis ? getFloat(lane, JointBlock.AxisX) : span > 0 ? gapX / span : 0;
      const axisY = kind == JointKind.Axis ? getFloat(lane, JointBlock.AxisY) : span > 0 ? gapY / span : 0;
      value = gapX * axisX + gapY * axisY;
      rate = x * axisX + y * axisY;
      reach = 1;
      load = first + spring + limit + abs(getFloat(lane, JointBlock.MotorImpulse));
      if (kind == JointKind.Axis) {
        const isLocked = getFloat(lane, JointBlock.IsSecondLocked);
        error = abs(gapX * axisY - gapY * axisX);
        speed = abs(x * axisY - y * axisX) + isLocked * radius * abs(spinB - spinA);
        held = first + (isLocked * second) / radius;
      }
    }
    const isLock = (parts & Part.Lock) != 0;
    const lower = getFloat(lane, isLock ? JointBlock.Rest : JointBlock.Lower);
    const upper = getFloat(lane, isLock ? JointBlock.Rest : JointBlock.Upper);
    const end = value + rate * setting(Setting.TimeStep);
    if (rate < 0 ? end < lower : end > upper) speed += reach * abs(rate);
    if (kind >= JointKind.Axis) error += greater(greater(lower - value, value - upper), 0);
    held += (limit + (isLock ? spring : 0)) / reach;
  }

  // The joint will have to carry the weight of the heavier body, even if its impulse does not show that yet.
  const heavier = getFloat(a, SolverBody.Inverse) < getFloat(b, SolverBody.Inverse) ? a : b;
  const inverse = getFloat(heavier, SolverBody.Inverse);
  if (inverse > 0)
    held = greater(
      (abs(getFloat(heavier, SolverBody.Gain + Axis.X)) + abs(getFloat(heavier, SolverBody.Gain + Axis.Y))) /
        inverse,
      held,
    );

  let strain = held * linear * getFloat(0, SolverWord.JointCompliance) * setting(SolverSetting.PerTolerance);
  strain += (BRIEF_SHARE * error) / setting(SolverSetting.LoadTolerance);

  // `swing` is above 1 where the lanes would be unstable. That is so if the geometric stiffness (force times lever arm)
  // is too high for a sub-step, if an arm turns too far in one, or if a long arm leaves the anchor very little
  // effective mass.
  const armA = abs(armAX) + abs(armAY);
  const armB = abs(armBX) + abs(armBY);
  let swing =
    0.5 *
    load *
    setting(Setting.SubStep) *
    (armA * angularA + armB * angularB + linear / greater(span, setting(Setting.Slop)));
  const across =
    abs(x * gapY - y * gapX) / greater(span * span, setting(Setting.Slop) * setting(Setting.Slop));
  const turn =
    greater(greater(armA > 0 ? abs(spinA) : 0, armB > 0 ? abs(spinB) : 0), across) * setting(Setting.SubStep);
  swing = greater(turn / SMALL_TURN, swing);
  swing = greater((armA * armA * angularA + armB * armB * angularB) / (MAX_LEVERAGE * linear), swing);
  strain = greater(lesser(swing, 4), strain);
  noteConstraint(a, b, strain, speed, Note.Joints, 1);

  // A new joint's load is not known yet. An unbreakable one is given a strength of zero, which sends its island to the
  // direct solver if it has more than one load path.
  const isNew = get(joint, JointField.Age) < SETTLING_TIME;
  if (isNew) set(joint, JointField.Age, get(joint, JointField.Age) + setting(Setting.TimeStep));
  const twist = get(joint, JointField.BreakTorque);
  let strength = get(joint, JointField.BreakForce);
  if (isNew && lesser(strength, twist) == Infinity) strength = 0;
  if (strength < Infinity || twist < Infinity) {
    const extent = get(bodyAt(<i32>get(joint, JointField.SlotB)), BodyField.Extent);
    noteStrength(
      getInt(b, SolverBody.Inverse) != 0 ? b : a,
      lesser(strength, twist / greater(armB + extent, setting(Setting.Slop))) * setting(Setting.TimeStep),
    );
  }
}
