// What the step tells the kernel of an impact on a group, and what the kernel answers. All are indices of doubles.

/** The record begins with how many bodies, contacts and joints it has. A record for each follows, in that order. */
export const enum Strike {
  Bodies,
  Contacts,
  Joints,
  Size,
}

export const enum StrikeBody {
  Slot,
  /** The change of its velocity. */
  KickX,
  KickY,
  KickSpin,
  Size,
}

/** Where a contact touches, and how hard. */
export const enum Site {
  Contact,
  /** The middle of the points that touch, in the world, from A's centre of mass and from B's. */
  X,
  Y,
  FromAX,
  FromAY,
  FromBX,
  FromBY,
  /** From A to B. */
  NormalX,
  NormalY,
  Separation,
  /** Half the distance between the points that touch. */
  HalfWidth,
  /** The speed of approach, the restitution that applies, and the impulse along the normal. */
  Speed,
  Restitution,
  Impulse,
  Size,
}

export const enum StrikeJoint {
  Joint,
  /** The joints that a gear couples, or NONE. */
  FirstGeared,
  SecondGeared,
  Size,
}
