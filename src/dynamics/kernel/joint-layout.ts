// The layout of a block of joints.

import { Block } from './layout.js';

/**
 * The kinds of block. The solver takes a joint's coordinates in the order first, second and driven, where the first
 * two are solved as a pair and the driven one may have a spring, a motor and a limit.
 */
export const enum JointKind {
  /** Locked on y and x. */
  Point,
  /** The same, with the angle driven. */
  DrivenPoint,
  /** Locked across the axis, locked or motorised in angle, and driven along the axis. */
  Axis,
  /** Driven along the line between the anchors. */
  Span,
}

/** The fields. An arm runs from a body's centre to its anchor. Impulses are those on B in one sub-step. */
export const enum JointBlock {
  ArmAX = Block.Size,
  ArmAY,
  ArmBX,
  ArmBY,
  /** From anchor A to anchor B. */
  GapX,
  GapY,
  /** The impulse summed over the sub-steps. */
  TotalX,
  TotalY,
  FirstImpulse,
  SecondImpulse,
  /** The effective mass of the first row, and of the second while the first holds. */
  FirstMass,
  SecondMass,
  /**
   * K₁₂ / K₁₁ of the first two rows. A unit impulse on the second needs minus this on the first, to leave the first's
   * speed alone.
   */
  Share,
  /** Blocks of the kind `Point` end here. */
  PointSize,

  /** B's turn against A: from the rest pose in a block of the kind `Axis`, and otherwise within this step. */
  Angle = PointSize,
  TotalTurn,
  AxisX,
  AxisY,
  /** The driven coordinate, and its effective mass while the locked rows hold. */
  Value,
  Mass,
  /** The impulses on the first two rows that go with a unit impulse on the driven one, so that they still hold. */
  HoldFirst,
  HoldSecond,
  /** The speed of the driven row for a unit impulse on each of the first two. */
  FirstCoupling,
  SecondCoupling,

  /** The spring. An equality constraint on the driven coordinate uses these fields too. */
  SpringImpulse,
  Rest,
  /** Its angular frequency times the sub-step: zero for no spring, and negative for an equality constraint. */
  Phase,
  DampingRatio,
  /** Its impulse becomes kept · (impulse - mass · (speed + bias)). The bias is `Rate` times the stretch. */
  Kept,
  Rate,
  /** The stretch is taken this many seconds in the past. */
  Lag,
  Bias,
  /** The share of a rigid impulse that it applies in the relax pass, from 0 to 1. */
  Rigidity,

  LimitImpulse,
  Lower,
  Upper,

  MotorImpulse,
  MotorSpeed,
  /** The greatest impulse of the motor. */
  MotorBound,

  /** For the kind `Axis`: the second row's motor, and 1 where that row is locked instead. */
  SecondSpeed,
  SecondBound,
  IsSecondLocked,
  Size,
}
