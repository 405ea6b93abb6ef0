// A few bodies and the rows between them, in doubles. A row is one coordinate, such as a gap or an angle, with a
// Jacobian that says how the bodies' velocities change it, a target speed, and bounds on its impulse.
import { grow, NO_DOUBLES, NO_INTS } from '../../../math/buffers.js';

/** A member's entries in each of the vectors of a {@link RowSet}. A member goes by the offset of its first. */
export const enum Motion {
  X,
  Y,
  Angle,
  Size,
}

export const enum RowKind {
  /** Holds its coordinate at zero. */
  Lock,
  /** Keeps its coordinate from going below zero: a joint's limit, or a point of a contact. */
  Stop,
  /** Aims for `Row.Speed` with a force of at most `Row.Strength`. */
  Motor,
  Spring,
  /** Aims for `Row.Speed` with at most `Row.Strength` times the impulse of the rows that it is tied to. */
  Friction,
}

/** A row's record. */
export const enum Row {
  // The Jacobian: its terms, and the speed that immovable bodies add.
  FirstTerm,
  EndTerm,
  Offset,

  // What the exact solver is asked: the impulse is `Base - Stiffness · (speed - Target)`, from `Low` to `High`.
  Target,
  Base,
  Stiffness,
  Low,
  High,
  /** 1 if it must meet its target exactly. `Base` is then only the warm start. */
  IsRigid,
  /** Zero, or what sets the bounds in each round: a coefficient of friction, or the greatest impulse of a pull. */
  TiedBound,
  /** The speed that a unit impulse gives the row, and the most mass that can stand behind it. */
  Response,
  Mass,
  // What it answers: the impulse, and 1 if that is within its bounds.
  Impulse,
  IsActive,
  // Its scratch: the speed past the target, and the terms of one linear step.
  Excess,
  Weight,
  Force,
  Change,
  // The duals of the two bounds, and the changes that an interior-point step makes.
  LowDual,
  HighDual,
  ImpulseChange,
  LowChange,
  HighChange,

  // What the row is.
  Kind,
  /** The coordinate, and its second derivative while no force acts. */
  Value,
  Curvature,
  /** The size of a metre, or of a radian, in the coordinate. */
  Unit,
  Speed,
  Strength,
  SpringRate,
  Damping,
  /** The rows, from the first offset up to the second, that bound a friction row or share the bound of a pull. */
  FirstTied,
  EndTied,
  /** The contact or joint, and the field of its record that keeps the row's impulse. */
  Owner,
  Home,
  /** -1 if that field counts the other way. */
  Sign,
  /** What a unit impulse gives B: a linear impulse, and an angular one about its anchor. */
  X,
  Y,
  Twist,

  /** For a joint: how fast a unit impulse would swing its arms or its span back into line, squared, over a sub-step. */
  Swing,

  /** The greatest force that it gives because its joint is breaking, or infinity. */
  Cap,
  /** The impulse that it was asked for when that joint broke. */
  Overload,

  // What it has done: its value a sub-step ago, its last two impulses, and its sums.
  PreviousValue,
  /** The impulse in half a sub-step that the joint is steadied for. */
  Load,
  LastImpulse,
  PreviousImpulse,
  Total,
  TotalX,
  TotalY,
  TotalTurn,
  Size,
}

/** One dynamic body's part of a Jacobian. The first three fields are those of {@link Motion}. */
export const enum Term {
  X,
  Y,
  Angle,
  Member,
  Size,
}

export class RowSet {
  /** The slot of each member's body, by its offset. The dynamic members come first, and are the unknowns. */
  slots = NO_INTS;
  /** Centres of mass and angles. */
  poses = NO_DOUBLES;
  /** Cosines in the place of x, and sines in that of y. */
  rotations = NO_DOUBLES;
  velocities = NO_DOUBLES;
  accelerations = NO_DOUBLES;
  /** Masses and inertias. An inertia of zero stands for a body that cannot turn. */
  masses = NO_DOUBLES;
  /** In the places of x and y: 1, or 0 along an axis that is locked. */
  freedoms = NO_DOUBLES;
  /** What a damper adds to each mass, though not to the momentum. */
  dampings = NO_DOUBLES;
  /** The offsets just past the dynamic members, and past all. */
  unknowns = 0;
  membersEnd = 0;

  rows = NO_DOUBLES;
  rowsEnd = 0;
  terms = NO_DOUBLES;
  termsEnd = 0;
  /** The offset just past all rows that have been made since the set was cleared. */
  private madeEnd = 0;

  clear(): void {
    this.unknowns = this.membersEnd = this.rowsEnd = this.termsEnd = this.madeEnd = 0;
  }

  /** Returns the offset of a new member, whose vectors the caller fills. */
  addMember(slot: number): number {
    const member = this.membersEnd;
    this.membersEnd += Motion.Size;
    if (this.membersEnd > this.slots.length) {
      this.slots = grow(this.slots, this.membersEnd);
      for (const name of [
        'poses',
        'rotations',
        'velocities',
        'accelerations',
        'masses',
        'freedoms',
        'dampings',
      ] as const)
        this[name] = grow(this[name], this.slots.length);
    }
    this.slots[member] = slot;
    return member;
  }

  /** Starts a row with no terms. A row that is made again keeps what it has done. */
  addRow(kind: RowKind, owner: number, home: number): number {
    const row = this.rowsEnd;
    this.rowsEnd += Row.Size;
    if (this.rowsEnd > this.rows.length) this.rows = grow(this.rows, this.rowsEnd);
    const { rows } = this;
    for (let field = row + Row.PreviousValue; this.madeEnd <= row && field < this.rowsEnd; field++)
      rows[field] = 0;
    this.madeEnd = Math.max(this.madeEnd, this.rowsEnd);
    rows[row + Row.FirstTerm] = rows[row + Row.EndTerm] = this.termsEnd;
    rows[row + Row.Kind] = kind;
    rows[row + Row.Owner] = owner;
    rows[row + Row.Home] = home;
    rows[row + Row.Offset] = rows[row + Row.Value] = rows[row + Row.Curvature] = rows[row + Row.Speed] = 0;
    rows[row + Row.FirstTied] = rows[row + Row.EndTied] = rows[row + Row.Swing] = 0;
    rows[row + Row.Strength] = Infinity;
    rows[row + Row.Sign] = 1;
    return row;
  }

  /** Adds to the last row's Jacobian what a member's x, y and angle do to its coordinate. */
  addTerm(member: number, x: number, y: number, angle: number): void {
    const { rows, velocities } = this;
    const row = this.rowsEnd - Row.Size;
    const turns = member < this.unknowns && this.masses[member + Motion.Angle] > 0;
    if (!turns) rows[row + Row.Offset] += angle * velocities[member + Motion.Angle];
    if (member >= this.unknowns) {
      rows[row + Row.Offset] += x * velocities[member + Motion.X] + y * velocities[member + Motion.Y];
      return;
    }
    const term = this.termsEnd;
    rows[row + Row.EndTerm] = this.termsEnd += Term.Size;
    if (this.termsEnd > this.terms.length) this.terms = grow(this.terms, this.termsEnd);
    const { terms } = this;
    terms[term + Term.X] = x * this.freedoms[member + Motion.X];
    terms[term + Term.Y] = y * this.freedoms[member + Motion.Y];
    terms[term + Term.Angle] = turns ? angle : 0;
    terms[term + Term.Member] = member;
  }

  /** The product of a row's Jacobian and a vector of the unknowns. */
  project(row: number, vector: Float64Array): number {
    const { rows, terms } = this;
    let sum = 0;
    for (
      let term = rows[row + Row.FirstTerm] | 0, end = rows[row + Row.EndTerm] | 0;
      term < end;
      term += Term.Size
    ) {
      const member = terms[term + Term.Member] | 0;
      sum +=
        terms[term + Term.X] * vector[member + Motion.X] +
        terms[term + Term.Y] * vector[member + Motion.Y] +
        terms[term + Term.Angle] * vector[member + Motion.Angle];
    }
    return sum;
  }

  /** The rate at which a row's coordinate changes. */
  speed(row: number): number {
    return this.project(row, this.velocities) + this.rows[row + Row.Offset];
  }

  /** The speed along one row that a unit impulse along another causes. */
  response(row: number, other: number): number {
    const { rows, terms, masses } = this;
    let sum = 0;
    for (let one = rows[row + Row.FirstTerm] | 0; one < rows[row + Row.EndTerm]; one += Term.Size) {
      const member = terms[one + Term.Member] | 0;
      for (let two = rows[other + Row.FirstTerm] | 0; two < rows[other + Row.EndTerm]; two += Term.Size) {
        if (terms[two + Term.Member] !== member) continue;
        const linear = terms[one + Term.X] * terms[two + Term.X] + terms[one + Term.Y] * terms[two + Term.Y];
        const angular = terms[one + Term.Angle] * terms[two + Term.Angle];
        sum += linear / masses[member + Motion.X] + (angular && angular / masses[member + Motion.Angle]);
      }
    }
    return sum;
  }
}
