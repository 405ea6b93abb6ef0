// The layout of the kernel's memory, shared by the TypeScript that fills it and the AssemblyScript that
// solves it. Offsets count 32-bit words.

/** Constraints in a block. None of them share a movable body, so they can be solved at once. */
export const enum Lanes {
  Count = 4,
}

/** A body as the kernel sees it: five groups of four floats, each of them x, y, angle and a spare. */
export const enum SolverBody {
  Velocity = 0,
  /** How far the body has moved and turned since the step began. */
  Offset = 4,
  /** What gravity and forces add to the velocity in one sub-step. */
  Gain = 8,
  /** The velocity in this sub-step before any constraint acted. */
  Unconstrained = 12,
  /** Inverse mass, and then inverse inertia. */
  Inverse = 16,
  /** The rest of that group: a bit for each colour in which the body has a contact, or a joint. */
  ContactColors = 18,
  JointColors = 19,
  Size = 20,
}

/** Before the sub-steps, the idle words of a {@link SolverBody} hold what its constraints have noted about it. */
export const enum Note {
  /** An integer: how many constraints it has. */
  Degree = 3,
  /** An integer: how many contacts with dynamic bodies have it as their B. */
  Contacts,
  /** How many constraints that bear a load join it to immovable bodies and, from bit 16, as their B to dynamic ones. */
  Supports,
  /** The address of an earlier body of its island, or its own. Once the islands are found, that of its `Island`. */
  Parent,
  /** Its {@link Choice} bits. Once the bodies are chosen, not zero if its constraints go to a group. */
  IsChosen,
  /** How many joints it is the B of and, from bit 16, how many it has on immovable bodies. */
  Joints = 11,
  /**
   * Floats: its strain, which is its expected error in load tolerances, and the fastest approach that one of its
   * constraints must stop.
   */
  Strain = 12,
  Speed,
  /** The least inverse mass among the dynamic bodies that it is linked to. */
  Neighbour,
  /** The least impulse that breaks one of its joints. */
  Strength,
}

export const enum Choice {
  /** Its constraints must go to a group. */
  Chosen = 1,
  /** A kinematic body acts on it. */
  Driven = 2,
}

/** Upper bounds on the sizes of records in solver/assembly/islands.ts and solver/assembly/groups. */
export const enum GroupWords {
  Island = 40,
  /** A link, and a group. */
  Link = 64,
}

/** The parts of each group in a {@link SolverBody}. */
export const enum Axis {
  X,
  Y,
  Angle,
  Spare,
}

/** Word offsets of the two solver bodies that stand for no real one. */
export const enum FixedBody {
  /** Never moves. It stands for all static bodies, and fills unused lanes. */
  Ground = 0,
  /** Takes the writes meant for immovable bodies, so that a bad value cannot spread through them. */
  Sink = 20,
}

/** What all blocks start with. After the first four words, every field has one word for each lane. */
export const enum Block {
  /** Byte address of the next block to solve, or 0. */
  Next = 0,
  /** Bits that say which optional parts any lane needs. */
  Parts = 1,
  /** How many lanes are filled. */
  Filled = 2,
  /** Its size. */
  Words = 3,
  /** What each lane was filled from, for reading results back. */
  Owner = 4,
  /** Byte addresses of the solver bodies to read, and of those to write. */
  BodyA = 8,
  BodyB = 12,
  WriteA = 16,
  WriteB = 20,
  InverseMassA = 24,
  InverseInertiaA = 28,
  InverseMassB = 32,
  InverseInertiaB = 36,
  Size = 40,
}

/** The optional parts of a block of contacts. */
export const enum ContactPart {
  SecondPoint = 1,
  /** Rolling resistance and a surface speed. */
  Driven = 2,
  /** Its contacts are with immovable bodies, and take the stiffer spring. */
  Firm = 4,
}

/** A block of contacts. An arm is the cross product of an anchor and the direction of the impulse. */
export const enum ContactBlock {
  NormalX = 40,
  NormalY = 44,
  FirstPoint = 48,
  Friction = 72,
  /** Both points lie on one face, so that one friction constraint serves them both. */
  TangentArmA = 76,
  TangentArmB = 80,
  TangentMass = 84,
  TangentImpulse = 88,
  /** The normal impulse summed over points and sub-steps. */
  TotalImpulse = 92,
  SurfaceSpeed = 96,
  /** The greatest rolling impulse for each unit of normal impulse. */
  RollingLimit = 100,
  RollingImpulse = 104,
  /** Blocks without a second point end where that would begin. */
  SecondPoint = 108,
  /** The speed at one point for a unit impulse at the other. */
  Coupling = 132,
  /** 1 where the last friction impulse changed much, so that the relax pass must be repeated, and otherwise 0. */
  Tipped = 136,
  Size = 140,
}

/** One point in a {@link ContactBlock}. */
export const enum BlockPoint {
  ArmA = 0,
  ArmB = 4,
  StartSeparation = 8,
  Separation = 12,
  Mass = 16,
  Impulse = 20,
}
