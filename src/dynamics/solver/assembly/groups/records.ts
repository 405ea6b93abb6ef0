// The records of the direct solver. A group is a set of bodies (nodes) that are solved together in doubles, with the
// contacts and joints (links) between them. Each link has a row for each of its scalar constraints. The records are
// allocated from the top of the kernel's memory, and last for one step or one impact.

import { header, setHeader } from '../../../kernel/assembly/memory';
import { Pose } from '../../../kernel/assembly/portable';
import { Header } from '../../../kernel/header';

/** A body in a group. Its pose is that of its centre of mass. */
@unmanaged
export class Node extends Pose {
  velocityX: f64;
  velocityY: f64;
  spin: f64;
  /** Inverse masses. They are zero along a locked axis, and for a body that the group cannot move. */
  inverseX: f64;
  inverseY: f64;
  inverseInertia: f64;
  /** The same before geometric stiffness has added to the inertia. */
  ownInverseInertia: f64;
  /** The right-hand side of a Newton step, and then its solution: a change of velocity. */
  changeX: f64;
  changeY: f64;
  changeSpin: f64;
  /** Its diagonal block of the matrix. Once factored, the pivots are inverted and the rest are multipliers. */
  xx: f64;
  xy: f64;
  xa: f64;
  yy: f64;
  ya: f64;
  aa: f64;
  /** A velocity that is set aside, to be compared with or put back. */
  keptX: f64;
  keptY: f64;
  keptSpin: f64;
  savedX: f64;
  savedY: f64;
  savedSpin: f64;
  /** The velocity that was last exchanged with its solver body or, in an impact, that it had before the impact. */
  seenX: f64;
  seenY: f64;
  seenSpin: f64;
  /** The acceleration that gravity and forces give it. */
  pullX: f64;
  pullY: f64;
  pullSpin: f64;
  mass: f64;
  /**
   * The inertia that the solver uses, and the geometric stiffness from its joints. stiffen.ts raises the first to match
   * the second.
   */
  inertia: f64;
  stiffness: f64;
  /** The geometric stiffness of its contacts with round shapes. */
  rocking: f64;
  /** The address of its body's record, and of its solver body or, in an impact, its `StrikeBody`. */
  body: usize;
  member: usize;
  slot: i32;
  /** Whether the group can move it. */
  isFree: bool;
  /** Whether it is free, and its body has joints. */
  isJointed: bool;
  /** Its column of the factor, which has `degree` entries. While the order is found, `degree` counts its neighbours. */
  column: usize;
  degree: i32;
  /** For finding the order: its first edge, its neighbours in the list of its degree, and whether it has had its turn. */
  firstEdge: usize;
  previous: Node;
  next: Node;
  isEliminated: bool;
  /** The next node of the group. */
  following: Node;
}

export const enum RowKind {
  /** An equality constraint. */
  Lock,
  /** An inequality constraint: a point of a contact, or one side of a limit. */
  Stop,
  /** A velocity constraint with a bounded force. */
  Motor,
  Spring,
  /** Not a constraint: it adds mass across a taut rod or rope, to keep its geometric stiffness stable. */
  Sway,
  /** The kinds from here on take their bounds from other rows. Friction is bounded by the impulses at its points. */
  Friction,
  /**
   * One axis of a mouse or motor joint. It and its partner pull one point towards another, with a bound on the
   * magnitude of their force.
   */
  Pull,
}

/** One scalar constraint. The solver seeks speed + bias + compliance · impulse = 0, with the impulse from `low` to `high`. */
@unmanaged
export class Row {
  a: Node;
  b: Node;
  /** A gear couples four bodies. The other two, and their Jacobian, are in this further record. */
  tail: Row | null;
  kind: i32;
  /** The Jacobian. */
  ax: f64;
  ay: f64;
  aa: f64;
  bx: f64;
  by: f64;
  ba: f64;
  impulse: f64;
  bias: f64;
  compliance: f64;
  low: f64;
  high: f64;
  /** The effective mass with the compliance, or zero while the row is switched off. */
  mass: f64;
  /** Turns its speed into a linear one: 1, or the group's radius of gyration for an angle. */
  reach: f64;
  partner: Row | null;
  secondPartner: Row | null;
  /** A coefficient of friction, or a greatest force. */
  strength: f64;

  /** For a Newton step: its weight, and the change of its impulse if the velocities stayed as they are. */
  weight: f64;
  change: f64;
  /** The address of the block of the matrix between its two nodes. */
  block: usize;

  /** Its coordinate, and the second derivative of that while no force acts. */
  value: f64;
  curvature: f64;
  /**
   * For friction, the surface speed of a conveyor. For a spring or a pull, the row's speed when it was last measured.
   */
  speed: f64;
  /**
   * The most mass that can load this row: that of the whole group or, for an angular row, its inertia. Then one over
   * that.
   */
  behind: f64;
  perBehind: f64;
  /** Its inverse effective mass, J M⁻¹ Jᵀ. */
  response: f64;
  /** A spring's stiffness and damping, or in `stiffness` the mass that a sway adds. */
  stiffness: f64;
  damping: f64;
  /** An impulse or a speed that is set aside. */
  kept: f64;
  saved: f64;
  /** -1 if its joint counts its coordinate and its impulse the other way. */
  sign: f64;
  /** For a joint: which coordinate it acts on, as a `RowCode`. */
  coordinate: i32;
  /** The field of its contact or joint that keeps its impulse. */
  home: i32;
  /** Whether one of its bodies can move, but not by the group: it is kinematic, or an impact has left it out. */
  isDriven: bool;
  isContact: bool;
}

/** A contact or a joint in a group. */
@unmanaged
export class Link {
  /** The address of its contact or joint. */
  record: usize;
  isJoint: bool;
  /** In an impact: the address of a contact's `Site`. */
  site: usize;
  /** For a gear: the addresses of the joints that it couples. */
  firstGeared: usize;
  secondGeared: usize;
  a: Node;
  b: Node;
  /** Its rows lie from the first address up to the second. */
  rows: usize;
  rowsEnd: usize;
  next: Link;
  /**
   * The lengths of a joint's lever arms, and the distance between its anchors. For a contact, an arm is the radius of
   * the round shape on which that body rocks.
   */
  armA: f64;
  armB: f64;
  span: f64;
  /** How fast its anchors pass each other across its axis. */
  swaySpeed: f64;
  /** The geometric stiffness across a rod or a rope, and the reduced mass of its ends. */
  stiffness: f64;
  mass: f64;
  /** The impulse that B has had: linear, and angular about its anchor. A contact has only `totalX`, along its normal. */
  totalX: f64;
  totalY: f64;
  totalTurn: f64;
  /** The same in the present slice. */
  loadX: f64;
  loadY: f64;
  loadTurn: f64;
  isBroken: bool;
}

@unmanaged
export class Group {
  next: Group;
  firstLink: Link;
  lastLink: Link;
  firstNode: Node;
  /** The addresses of its rows. */
  rows: usize;
  rowsEnd: usize;
  /** The addresses of the list of those that take part in the present Newton step. */
  active: usize;
  activeEnd: usize;
  linkCount: i32;
  /** The address of the list of its free nodes in the order of elimination, and their number. */
  order: usize;
  freeCount: i32;
  /** The addresses of the blocks of its matrix off the diagonal. */
  edges: usize;
  edgesEnd: usize;
  /** The sum of the free nodes' masses, and their radius of gyration. */
  mass: f64;
  radius: f64;
  /** The fastest that an arm or an axis of its joints turns. */
  turnRate: f64;
  /** rad/s. The highest natural frequency that geometric stiffness gives any of its bodies. */
  swayRate: f64;
  /** For a group that shares bodies with the lanes: the number of slices in the present sub-step. */
  slices: f64;
  /**
   * The length of the present slice, and the time that turns the rows' forces into their impulses. The two differ
   * because that time runs from the middle of the last slice to the middle of this one.
   */
  slice: f64;
  kick: f64;
  /** Its energy budget: the energy that it began with, plus the work that has been done on it since. */
  energy: f64;
  hasJoints: bool;
  /**
   * Whether its geometric stiffness has outgrown the inertia that was added for this slice, as when a chain snaps taut.
   */
  isSnap: bool;
  /**
   * Whether its inequality constraints push out of overlap so fast, in sum, that it would visibly rebound without a
   * relax pass.
   */
  isPushingOut: bool;
  /** Whether it has a spring, a motor or a pull. */
  hasDrives: bool;
  hasSprings: bool;
  /** Whether its joints have turned fast, or have needed position correction. */
  isViolent: bool;
  /** Whether it must conserve energy, as long as no contact or limit pushes. */
  isLossless: bool;
  /** Whether all its bodies were calm in the last step, and whether a pass of this one has needed many Newton steps. */
  isCalm: bool;
  isRestless: bool;
  /** Whether a contact or a limit has pushed in this step. */
  hasStopped: bool;
  /** How many of its joints are on immovable bodies. */
  anchors: i32;
  canBreak: bool;
  isDriven: bool;
  /** Whether it gets Newton steps. Without them it is as soft as the lanes. */
  isCorrected: bool;
}

export const ROW_BYTES: usize = (offsetof<Row>() + 7) & ~7;

export function rowAt(address: usize): Row {
  return changetype<Row>(address);
}

export function addressOf<T>(record: T): usize {
  return changetype<usize>(record);
}

/** Takes memory as it is. The caller has made sure of the room. */
export function skip(bytes: usize): usize {
  const start: usize = header(Header.Top);
  setHeader(Header.Top, <i32>(start + ((bytes + 7) & ~7)));
  return start;
}

/** The same, zeroed. */
export function take(bytes: usize): usize {
  const start = skip(bytes);
  for (let at = start; at < start + bytes; at += 8) store<f64>(at, 0);
  return start;
}

export function create<T>(): T {
  return changetype<T>(take(offsetof<T>()));
}

/** The memory that `create` takes. */
export function wordsOf<T>(): i32 {
  return <i32>((offsetof<T>() + 7) >> 3) * 2;
}

export function hasSpace(bytes: usize): bool {
  return <usize>header(Header.Top) + bytes <= <usize>header(Header.Limit);
}
