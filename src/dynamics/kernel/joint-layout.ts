// The layout of a block of joints. Offsets count 32-bit words, and follow those of `Block`.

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
  Count,
}

/** `Block.Parts` holds the `Part` bits that act on any lane's driven coordinate, and above them the kind. */
export const KIND_SHIFT = 8;

/** An arm runs from a body's centre to its anchor. Impulses are those on B in one sub-step. */
export const enum JointBlock {
  ArmAX = 40,
  ArmAY = 44,
  ArmBX = 48,
  ArmBY = 52,
  /** From anchor A to anchor B. */
  GapX = 56,
  GapY = 60,
  /** The impulse summed over the sub-steps. */
  TotalX = 64,
  TotalY = 68,
  FirstImpulse = 72,
  SecondImpulse = 76,
  /** The effective mass of the first row, and of the second while the first holds. */
  FirstMass = 80,
  SecondMass = 84,
  /**
   * K₁₂ / K₁₁ of the first two rows. A unit impulse on the second needs minus this on the first, to leave the first's
   * speed alone.
   */
  Share = 88,
  /** Blocks of the kind `Point` end here. */
  PointSize = 92,

  /** B's turn against A: from the rest pose in a block of the kind `Axis`, and otherwise within this step. */
  Angle = PointSize,
  TotalTurn = 96,
  AxisX = 100,
  AxisY = 104,
  /** The driven coordinate, and its effective mass while the locked rows hold. */
  Value = 108,
  Mass = 112,
  /** The impulses on the first two rows that go with a unit impulse on the driven one, so that they still hold. */
  HoldFirst = 116,
  HoldSecond = 120,
  /** The speed of the driven row for a unit impulse on each of the first two. */
  FirstCoupling = 124,
  SecondCoupling = 128,

  /** The spring. An equality constraint on the driven coordinate uses these fields too. */
  SpringImpulse = 132,
  Rest = 136,
  /** Its angular frequency times the sub-step: zero for no spring, and negative for an equality constraint. */
  Phase = 140,
  DampingRatio = 144,
  /** Its impulse becomes kept · (impulse - mass · (speed + bias)). The bias is `Rate` times the stretch. */
  Kept = 148,
  Rate = 152,
  /** The stretch is taken this many seconds in the past. */
  Lag = 156,
  Bias = 160,
  /** The share of a rigid impulse that it applies in the relax pass, from 0 to 1. */
  Rigidity = 164,

  LimitImpulse = 168,
  Lower = 172,
  Upper = 176,

  MotorImpulse = 180,
  MotorSpeed = 184,
  /** The greatest impulse of the motor. */
  MotorBound = 188,

  /** For the kind `Axis`: the second row's motor, and 1 where that row is locked instead. */
  SecondSpeed = 192,
  SecondBound = 196,
  IsSecondLocked = 200,
  Size = 204,
}
