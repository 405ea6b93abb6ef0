// After the sub-steps: how far each joint has given, as a share of what is allowed.

import { MAX_JOINT_ERROR, MAX_JOINT_SAG, MAX_SPRING_LEVERAGE } from '../../state/tuning';
import { Setting } from '../header';
import { JointBlock, JointKind } from '../joint-layout';
import { Block } from '../layout';
import { SolverWord } from '../subjects/solver';
import { invert } from './blocks';
import { sagScale, unevenness } from './islands';
import { dot, negate, size, sizes } from './lane-math';
import { Lane, add, greatest, ifPositive, mul, read, readAll, root, splat, sub, write } from './lanes';
import { acrossAxis } from './measure-joints';
import { setting } from './memory';

/** Fills the lanes' `Error`, `Strain` and `SteadyStrain`. */
export function findStrains(at: usize, kind: i32): void {
  const zero = splat(0);
  const first = read(at, JointBlock.FirstImpulse);
  const second = read(at, JointBlock.SecondImpulse);
  const gapX = read(at, JointBlock.GapX);
  const gapY = read(at, JointBlock.GapY);
  const linear = add(read(at, Block.InverseMassA), read(at, Block.InverseMassB));
  // The error of the locks and the limit, and the speed that their impulses stand for.
  let error = kind <= JointKind.DrivenPoint ? sizes(gapX, gapY) : zero;
  let speed = kind <= JointKind.DrivenPoint ? mul(sizes(first, second), linear) : zero;
  if (kind != JointKind.Point) {
    const isLock = negate(read(at, JointBlock.Phase));
    const lock = ifPositive(isLock, read(at, JointBlock.SpringImpulse), zero);
    let held = sizes(read(at, JointBlock.LimitImpulse), lock);
    if (kind >= JointKind.Axis) {
      const value = read(at, JointBlock.Value);
      const past = greatest(sub(read(at, JointBlock.Lower), value), sub(value, read(at, JointBlock.Upper)));
      error = ifPositive(isLock, size(sub(value, read(at, JointBlock.Rest))), greatest(past, zero));
      speed = mul(add(held, size(first)), linear);
    }
    if (kind == JointKind.Axis) {
      error = add(error, size(acrossAxis(at, gapX, gapY)));
      held = mul(read(at, JointBlock.IsSecondLocked), size(second));
    }
    if (kind != JointKind.Span) {
      // An angle counts at the radius of gyration.
      const inertia = kind == JointKind.Axis ? read(at, JointBlock.SecondMass) : read(at, JointBlock.Mass);
      speed = add(speed, mul(held, root(mul(linear, invert(inertia)))));
    }
  }

  const perMeter = 1 / setting(Setting.Meter);
  const given = mul(error, splat(<f32>(perMeter * (1 / MAX_JOINT_ERROR))));
  const compliance = mul(
    readAll(0, SolverWord.JointCompliance),
    splat(<f32>(sagScale() * perMeter * (1 / MAX_JOINT_SAG))),
  );
  const swing = swingOf(at, kind, linear);
  const steady = greatest(add(given, mul(speed, compliance)), swing);
  write(at, JointBlock.Error, error);
  write(at, JointBlock.SteadyStrain, steady);
  write(at, JointBlock.Strain, ifPositive(unevenness(at), steady, greatest(given, swing)));
}

/**
 * Past 1, a joint's arms swing too quickly for the sub-steps to follow. A load turns an arm back into line like a
 * spring, and a real spring far out on an arm meets very little mass.
 */
function swingOf(at: usize, kind: i32, linear: Lane): Lane {
  let armA = sizes(read(at, JointBlock.ArmAX), read(at, JointBlock.ArmAY));
  if (kind == JointKind.Axis) armA = add(armA, sizes(read(at, JointBlock.GapX), read(at, JointBlock.GapY)));
  const armB = sizes(read(at, JointBlock.ArmBX), read(at, JointBlock.ArmBY));
  const turnA = mul(armA, read(at, Block.InverseInertiaA));
  const turnB = mul(armB, read(at, Block.InverseInertiaB));
  const subStep = setting(Setting.SubStep);
  const load = sizes(read(at, JointBlock.TotalX), read(at, JointBlock.TotalY));
  const swing = mul(
    mul(load, add(turnA, turnB)),
    splat(<f32>((0.5 * subStep * subStep) / setting(Setting.TimeStep))),
  );
  if (kind < JointKind.Pull) return swing;
  const excess = sub(dot(armA, armB, turnA, turnB), mul(linear, splat(<f32>MAX_SPRING_LEVERAGE)));
  return ifPositive(read(at, JointBlock.Phase), ifPositive(excess, splat(Infinity), swing), swing);
}
