// The start of the kernel's memory, through which the step and the kernel talk. It follows the two fixed
// solver bodies of layout.ts.

/** The world's settings, as indices of doubles. */
export const enum Setting {
  TimeStep = 20,
  SubStep,
  GravityX,
  GravityY,
  Slop,
  ContactMargin,
  TouchDistance,
  BoundsMargin,
  BounceSpeed,
  CreepSpeed,
  /** Negative if nothing may sleep. */
  SleepSpeed,
  /** Seconds from the end of this step to the next in which all boxes are refitted. */
  Lookahead,
  /** Seconds into the step. */
  Now,
}

/** Indices of 32-bit words. Addresses are in bytes. */
export const enum Header {
  /** 1 in a step in which all boxes are refitted. */
  IsRefit = 66,
  /** 1 in a world too large for the processor's caches. */
  IsHuge,
  /** The next entry of a list that a pass will read, and the next that it will keep. */
  Cursor,
  Kept,
  /** The addresses of the first solver body, of the first byte that no block has, and of the end of the memory. */
  SolverBodies,
  Top,
  Limit,
  /** Floats: the present separation at each point of the contact that was last judged. */
  FirstSeparation,
  SecondSeparation,
  /** Floats: one over the sub-step, minus the greatest speed of pushing out, and a speed worth a second look. */
  SubStepRate,
  LeastBias,
  NoticeableSpeed,
  /** Two {@link Spring}s, the second firm. */
  Springs,
  /** The address of each {@link Table}. */
  Tables = 84,
  /** The address and the length of each {@link List}. */
  Lists = 96,
  Lengths = 112,
  /** The open blocks of contacts, and then of joints. */
  Chains = 128,
  Size = 400,
}

export const enum Fetch {
  /** How many contacts are pulled into the cache at a time. */
  Stride = 32,
  /** With fewer awake bodies, that costs more than it saves. */
  MinBodies = 8000,
}

/** The softness of contacts. */
export const enum Spring {
  Rate,
  /** One less the give. */
  Kept,
  Size,
}

/** The arrays of the stores that the kernel works on in place. */
export const enum Table {
  Bodies,
  BodyMeta,
  Awake,
  Colliders,
  ColliderMeta,
  Boxes,
  PreviousBoxes,
  Changes,
  Joints,
  Contacts,
  Active,
  Count,
}

/** What the kernel's passes leave for the step, and for each other. */
export const enum List {
  /** Colliders: those of awake bodies, and those whose boxes have changed. */
  Colliders,
  Changed,
  /** Bodies: those in the solver, in its order, and those whose new paths may lead out of their boxes. */
  SolverBodies,
  Deflected,
  /** Bodies, at the end of the step: those that have turned, rested long enough to sleep, or run away. */
  Turned,
  SleepCandidates,
  Runaways,
  /** Contacts: those that need a new manifold, need the step's attention, or may strike. */
  NeedsManifold,
  SpecialCases,
  ImpactCandidates,
  Count,
  /** Contacts that may have begun to touch. It is made after the solver, in the room that the stale ones have left. */
  Touched = NeedsManifold,
}

/** What a contact needs in this step. */
export const enum ContactClass {
  /** A new manifold, before anything can be said. */
  NeedsManifold,
  /** Nothing: it cannot come within the contact margin. */
  Apart,
  /** To be left to the impact stage. */
  TimeOfImpact,
  Solve,
  /** To be solved, unless a sweep shows that it is a near miss. */
  SolveIfHit,
}
