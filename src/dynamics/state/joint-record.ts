/** A joint's record in `JointStore.data`, hottest first. Every type has the same one, and uses what it needs. */
export const enum JointField {
  /** The slots of the bodies. */
  SlotA,
  SlotB,
  Id,
  /** A {@link JointType}. */
  Type,
  /** Its {@link RowCode}, which the plan leaves here for the kernel. */
  Rows,
  /** Which of limit, motor and spring it has, as {@link Part} bits. A snapshot holds this field and all after it. */
  Parts,
  /** The anchors, each in its body's frame. */
  LocalAX,
  LocalAY,
  LocalBX,
  LocalBY,
  /** The impulse in one sub-step of the lock or the pull on each of its coordinates. */
  AlongImpulse,
  AcrossImpulse,
  AngleImpulse,
  /** What B received over the last step: the impulse, and the angular impulse about its anchor. */
  ReactionX,
  ReactionY,
  ReactionTurn,
  BreakForce,
  BreakTorque,
  CollideConnected,
  /** B's rotation less A's, in the rest pose. */
  RestAngle,
  /** A unit vector in A's frame. */
  AxisX,
  AxisY,
  /** What a spring or rod keeps its coordinate at, and a gear or pulley its sum. */
  Rest,
  Lower,
  Upper,
  LimitImpulse,
  MotorSpeed,
  /** The motor's greatest force or torque. */
  MotorStrength,
  MotorImpulse,
  Frequency,
  DampingRatio,
  SpringImpulse,
  /** The greatest force of a mouse or motor joint, and the share of its error that the latter mends in a step. */
  MaxForce,
  Correction,
  Ratio,
  /** Points in the world: a pulley's two wheels, or a mouse joint's target. */
  GroundAX,
  GroundAY,
  GroundBX,
  GroundBY,
  /** The ids of the joints that a gear couples. */
  JointA,
  JointB,
  Tag,
  /** For how long the solver has had it, up to `SETTLING_TIME`. */
  Age,
  Size,
}

/** Snapshots store these numbers, so give a new type the next one. */
export const enum JointType {
  Revolute,
  Prismatic,
  Distance,
  Weld,
  Wheel,
  Motor,
  Mouse,
  Pulley,
  Gear,
}

/** The name of each {@link JointType}. */
export const JOINT_TYPE_NAMES = [
  'revolute',
  'prismatic',
  'distance',
  'weld',
  'wheel',
  'motor',
  'mouse',
  'pulley',
  'gear',
] as const;

/** What a joint's `type` can be. */
export type JointTypeName = (typeof JOINT_TYPE_NAMES)[number];

/** What acts along a row. */
export const enum Part {
  None = 0,
  Limit = 1,
  Motor = 2,
  Spring = 4,
  /** Holds the coordinate at zero. */
  Lock = 8,
  /** With the row beside it, draws one point to another with a limited force. */
  Pull = 16,
}

/** Where a joint's axis points. */
export const enum Frame {
  /** Along the world's x. */
  World,
  /** The same, and A's anchor is the joint's target. */
  Target,
  /** Along an axis that is fixed in A. */
  Axis,
  /** From A's anchor to B's. */
  Span,
  /** There is one coordinate: the sum of the spans from two fixed points, or of the coordinates of two other joints. */
  Pulley,
  Gear,
}

/** A joint's rows in one integer: its {@link Frame} and, shifted by these, the {@link Part} bits of each coordinate. */
export const enum RowCode {
  Along = 8,
  Across = 16,
  Angle = 24,
  FrameMask = 7,
  PartsMask = 31,
}
