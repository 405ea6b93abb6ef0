// The layout of the solver's memory, shared by the TypeScript that fills it and the AssemblyScript that solves it.

import { Contact } from '../state/contact-store.js';

/** Constraints in a block. None of them share a movable body, so they can be solved at once. */
export const enum Lanes {
  Count = 4,
}

/** The four floats of each group in a {@link SolverBody}. */
export const enum Axis {
  X,
  Y,
  Angle,
  Spare,
  Size,
}

/** A body as the solver sees it, in 32-bit words. */
export const enum SolverBody {
  Velocity,
  /** How far the body has moved and turned since the step began. */
  Offset = Velocity + Axis.Size,
  /** What gravity and forces add to the velocity in one sub-step. */
  Gain = Offset + Axis.Size,
  /** The velocity in this sub-step before any constraint acted. */
  Unconstrained = Gain + Axis.Size,
  InverseMass = Unconstrained + Axis.Size,
  InverseInertia,
  /** The rest are integers. These have a bit for each colour in which the body has a contact, or a joint. */
  ContactColors,
  JointColors,
  /** While constraints are packed: the slot that was the root of its island when it was last linked. */
  Root,
  /** After that, the address of its `Island`. */
  Island = Root,
  /** Its {@link Choice} bits. Once the bodies are chosen, not zero if its constraints go to a group. */
  Choices,
  /** How many joints to dynamic bodies have it as their B, and how many join it to immovable bodies. */
  Joints,
  Anchors,
  Size,
}

/** Before the sub-steps, two groups of a {@link SolverBody} hold what its constraints have noted about it, as floats. */
export const enum Note {
  /** The first four are sums. How many constraints it has. */
  Degree = SolverBody.Offset,
  /** How many that bear a load join it to immovable bodies. */
  Supports,
  /** How many join it, as their B, to dynamic bodies, and how many of those bear a load. */
  Links,
  Bearing,
  /** The next three are maxima. Its expected error, in load tolerances. */
  Strain = SolverBody.Unconstrained,
  /** The fastest approach that one of its constraints must stop. */
  Speed,
  /** The greatest mass among the dynamic bodies that it is linked to. */
  Neighbour,
  /** The least impulse that breaks one of its joints. */
  Strength,
}

export const enum Choice {
  /** Its constraints must go to a group. */
  Chosen = 1,
  /** A kinematic body acts on it. */
  TouchesKinematic = 2,
}

/** Word offsets of the two solver bodies that stand for no real one. */
export const enum FixedBody {
  /** All zeros. It stands for all static bodies, and for the bodies and the contact of an unused lane. */
  Ground,
  /** Takes the writes meant for immovable bodies, so that a bad value cannot spread through them. */
  Sink = Ground + Contact.Size,
  End = Sink + SolverBody.Size,
}

export const enum Coloring {
  /** One colour for each bit of a body's mask. A constraint that finds none free gets a block to itself. */
  Colors = 32,
  /** Blocks of different kinds are kept apart, so that the simple ones skip work. Contacts have this many, and so do joints. */
  Kinds = 4,
  /** There is a chain of blocks for each colour and kind: first those of contacts, and then those of joints. */
  Chains = 2 * Kinds * (Colors + 1),
}

/** The first four words of a block. */
export const enum BlockHead {
  /** The address of the next block to solve, or 0. While it is the last of its chain, how many blocks its run has left. */
  Next,
  /** Bits that say which optional parts any lane needs and, from `KindShift` up, the kind of the block. */
  Parts,
  /** How many bytes of each field its lanes have taken. */
  Used,
  /** Its size in bytes. */
  Bytes,
  KindShift = 8,
}

/** What all blocks start with. Blocks are laid out in fields, each of which has one word for each lane. */
export const enum Block {
  Head,
  /** The address of the contact or joint that a lane was filled from, or zero. */
  Owner,
  /** The addresses of the solver bodies to read, and of those to write. */
  BodyA,
  BodyB,
  WriteA,
  WriteB,
  InverseMassA,
  InverseInertiaA,
  InverseMassB,
  InverseInertiaB,
  Size,
}

/** The optional parts of a block of contacts. The last two make its kind. */
export const enum ContactPart {
  /** Rolling resistance and a surface speed. */
  Driven = 1,
  SecondPoint = 1 << BlockHead.KindShift,
  /** Its contacts are with immovable bodies, and take the stiffer spring. */
  Firm = 2 << BlockHead.KindShift,
}

/** The fields of one point in a {@link ContactBlock}. */
export const enum BlockPoint {
  ArmA,
  ArmB,
  StartSeparation,
  Separation,
  Mass,
  Impulse,
  Size,
}

/** The fields of a block of contacts. An arm is the cross product of an anchor and the direction of the impulse. */
export const enum ContactBlock {
  NormalX = Block.Size,
  NormalY,
  FirstPoint,
  Friction = FirstPoint + BlockPoint.Size,
  /** Both points lie on one face, so that one friction constraint serves them both. */
  TangentArmA,
  TangentArmB,
  TangentMass,
  TangentImpulse,
  /** The normal impulse summed over points and sub-steps. */
  TotalImpulse,
  SurfaceSpeed,
  /** The greatest rolling impulse for each unit of normal impulse. */
  RollingLimit,
  RollingImpulse,
  /** Blocks without a second point end where that would begin. */
  SecondPoint,
  /** The speed at one point for a unit impulse at the other. */
  Coupling = SecondPoint + BlockPoint.Size,
  /** 1 where the last friction impulse changed much, so that the relax pass must be repeated, and otherwise 0. */
  Tipped,
  Size,
}
