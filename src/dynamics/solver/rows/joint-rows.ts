// Makes the rows of a group's joints, in doubles, from what `rowsOfJoint` says of each type.
import { clamp } from '../../../math/vector.js';
import { rowsOfJoint } from '../../joints/joint-rows.js';
import { Frame, JointField, Part, RowCode } from '../../state/joint-record.js';
import { NONE } from '../../state/slots.js';
import type { State } from '../../state/state.js';
import { JOINT_PERIOD } from '../../state/tuning.js';
import type { Group } from './group.js';
import { JointEnds } from './joint-ends.js';
import { Motion, Row, RowKind, type RowSet } from './row-set.js';

export class JointRows {
  /** Where the joints' rows and terms begin in the set. Those of contacts come before. */
  firstRow = 0;
  private firstTerm = 0;
  /** The sub-step that the rows are made for. */
  subStep = NaN;
  /** The fastest that any row's direction or arm turns, in radians a second. */
  turnRate = NaN;
  /** The greatest arm over inertia among the arms of the joint in hand. */
  private swing = NaN;
  private readonly ends = new JointEnds();

  /** Adds the rows after those that the set has. */
  add(state: State, group: Group): void {
    this.firstRow = group.set.rowsEnd;
    this.firstTerm = group.set.termsEnd;
    this.subStep = state.settings.subStep;
    this.measure(state, group);
  }

  /** Makes the same rows again, for where the members are now. */
  measure(state: State, group: Group): void {
    const { set } = group;
    set.rowsEnd = this.firstRow;
    set.termsEnd = this.firstTerm;
    set.dampings.fill(0, 0, set.unknowns);
    this.turnRate = 0;
    for (let i = 0; i < group.joints.count; i++) {
      const joint = group.joints.items[i];
      const code = rowsOfJoint(state.joints, joint);
      const frame = code & RowCode.FrameMask;
      const first = set.rowsEnd;
      if (frame < Frame.Pulley) this.ends.place(state, group, joint);
      // The coordinate that may have a spring comes last, since its mass depends on the locks.
      const isAngleDriven = frame <= Frame.Target;
      this.addCoordinate(state, group, joint, RowCode.Across, first);
      this.addCoordinate(state, group, joint, isAngleDriven ? RowCode.Along : RowCode.Angle, first);
      this.addCoordinate(state, group, joint, isAngleDriven ? RowCode.Angle : RowCode.Along, first);
      if (frame < Frame.Pulley) this.steady(set, joint, frame, first);
    }
    for (let spin: number = Motion.Angle; spin < set.unknowns; spin += Motion.Size)
      set.dampings[spin] = set.masses[spin] && Math.max(set.dampings[spin] / 2 - set.masses[spin], 0);
  }

  /** Adds a row for each thing that acts on one coordinate of a joint, whose rows begin at `first`. */
  private addCoordinate(state: State, group: Group, joint: number, coordinate: RowCode, first: number): void {
    const { data } = state.joints;
    const { set } = group;
    const code = rowsOfJoint(state.joints, joint);
    const parts = (code >> coordinate) & RowCode.PartsMask;
    const lock =
      coordinate === RowCode.Along
        ? JointField.AlongImpulse
        : coordinate === RowCode.Across
          ? JointField.AcrossImpulse
          : JointField.AngleImpulse;
    if (parts & Part.Lock) {
      const row = this.addRow(state, group, joint, coordinate, RowKind.Lock, lock, 1);
      if ((code & RowCode.FrameMask) === Frame.Span)
        set.rows[row + Row.Value] -= data[joint + JointField.Rest];
    }
    if (parts & Part.Pull) {
      const isSpring = data[joint + JointField.Frequency] > 0;
      const row = this.addRow(
        state,
        group,
        joint,
        coordinate,
        isSpring ? RowKind.Spring : RowKind.Motor,
        lock,
        1,
      );
      const { rows } = set;
      rows[row + Row.Strength] = data[joint + JointField.MaxForce];
      rows[row + Row.FirstTied] = row === first ? row + Row.Size : first;
      rows[row + Row.EndTied] = rows[row + Row.FirstTied] + Row.Size;
      if (isSpring) tuneSpring(state, set, joint, row, this.linearMass(set));
      else rows[row + Row.Speed] = -correctionOf(state, joint, rows[row + Row.Value]);
    }
    if (parts & Part.Spring) {
      const row = this.addRow(state, group, joint, coordinate, RowKind.Spring, JointField.SpringImpulse, 1);
      set.rows[row + Row.Value] -= data[joint + JointField.Rest];
      tuneSpring(
        state,
        set,
        joint,
        row,
        coordinate === RowCode.Angle ? heldMass(set, first, row) : this.linearMass(set),
      );
    }
    const lower = parts & Part.Limit ? data[joint + JointField.Lower] : -Infinity;
    const upper = parts & Part.Limit ? data[joint + JointField.Upper] : Infinity;
    if (parts & Part.Motor) {
      const row = this.addRow(state, group, joint, coordinate, RowKind.Motor, JointField.MotorImpulse, 1);
      const value = set.rows[row + Row.Value];
      set.rows[row + Row.Strength] = data[joint + JointField.MotorStrength];
      // The limit wins: the motor never aims for more than the limit allows.
      set.rows[row + Row.Speed] = clamp(
        data[joint + JointField.MotorSpeed] - correctionOf(state, joint, value),
        Math.min(lower - value, 0) / this.subStep,
        Math.max(upper - value, 0) / this.subStep,
      );
    }
    for (let sign = 1; sign >= -1; sign -= 2) {
      const stop = sign > 0 ? lower : -upper;
      if (stop === -Infinity) continue;
      const row = this.addRow(state, group, joint, coordinate, RowKind.Stop, JointField.LimitImpulse, sign);
      set.rows[row + Row.Value] -= stop;
    }
  }

  /** Adds a row whose coordinate is `sign` times one of a joint's, and whose impulse is kept in field `home`. */
  private addRow(
    state: State,
    group: Group,
    joint: number,
    coordinate: RowCode,
    kind: RowKind,
    home: JointField,
    sign: number,
  ): number {
    const { ends } = this;
    const { set } = group;
    const frame = rowsOfJoint(state.joints, joint) & RowCode.FrameMask;
    const row = set.addRow(kind, joint, joint + home);
    set.rows[row + Row.Sign] = sign;
    set.rows[row + Row.Unit] = coordinate === RowCode.Angle ? 1 : state.settings.unitsPerMeter;
    if (coordinate === RowCode.Angle) ends.addAngle(set, sign);
    else if (frame < Frame.Pulley) ends.addGap(set, coordinate === RowCode.Across, sign);
    else this.addSum(state, group, joint, sign);
    return row;
  }

  /** The coordinate of a pulley or a gear: that of one side, plus the ratio times that of the other, less the rest value. */
  private addSum(state: State, group: Group, joint: number, sign: number): void {
    const { ends } = this;
    const { set } = group;
    const { data } = state.joints;
    const row = set.rowsEnd - Row.Size;
    const isPulley = (rowsOfJoint(state.joints, joint) & RowCode.FrameMask) === Frame.Pulley;
    this.swing = 0;
    for (let side = 0; side < 2; side++) {
      const scale = side === 0 ? sign : sign * data[joint + JointField.Ratio];
      const parent = isPulley ? NONE : state.joints.find(data[joint + JointField.JointA + side]);
      if (isPulley)
        ends.placeFromPoint(
          state,
          group,
          joint,
          JointField.SlotA + side,
          JointField.GroundAX + 2 * side,
          Frame.Span,
        );
      else ends.place(state, group, parent);
      const isAngle = !isPulley && (rowsOfJoint(state.joints, parent) & RowCode.FrameMask) === Frame.World;
      if (isAngle) ends.addAngle(set, scale);
      else ends.addGap(set, false, scale);
      if (side === 0 && isAngle) set.rows[row + Row.Unit] = 1;
      if (isPulley)
        this.steadyArm(set, ends.b, ends.armBX, ends.armBY, Math.abs(scale * set.rows[row + Row.Load]));
      this.turnRate = Math.max(this.turnRate, Math.abs(ends.axisSpin));
    }
    set.rows[row + Row.Swing] = 2 * this.subStep * this.swing;
    set.rows[row + Row.Value] -= sign * data[joint + JointField.Rest];
    // A gear's B may be the A of the joint that it drives.
    if (set.slots[ends.b] !== data[joint + JointField.SlotB])
      for (let field = row + Row.X; field <= row + Row.Twist; field++) set.rows[field] = -set.rows[field];
  }

  /**
   * A load turns an arm or a span back into line like a spring, and under a great load that spring would swing faster
   * than the sub-steps can follow. This adds as much damping as it takes to keep that stable, which is mostly none.
   */
  private steady(set: RowSet, joint: number, frame: Frame, first: number): void {
    const { ends, subStep } = this;
    let x = 0;
    let y = 0;
    for (let row = first; row < set.rowsEnd; row += Row.Size) {
      x += set.rows[row + Row.Load] * set.rows[row + Row.X];
      y += set.rows[row + Row.Load] * set.rows[row + Row.Y];
    }
    const impulse = Math.sqrt(x * x + y * y);
    this.swing = 0;
    const slid = +(frame === Frame.Axis);
    this.steadyArm(set, ends.a, ends.armAX + slid * ends.gapX, ends.armAY + slid * ends.gapY, impulse);
    this.steadyArm(set, ends.b, ends.armBX, ends.armBY, impulse);
    this.turnRate = Math.max(this.turnRate, Math.abs(ends.axisSpin));
    const length = set.rows[first + Row.Unit] * 1e-6 + ends.gapX * ends.axisX + ends.gapY * ends.axisY;
    if (frame === Frame.Span) this.swing = Math.max(this.swing, 1 / (length * this.linearMass(set)));
    for (let row = first; row < set.rowsEnd; row += Row.Size)
      if (set.rows[row + Row.Twist] === 0) set.rows[row + Row.Swing] = 2 * subStep * this.swing;
    if (frame !== Frame.Span) return;

    const row = set.addRow(RowKind.Spring, joint, NONE);
    ends.addGap(set, true, 1);
    const { rows } = set;
    rows[row + Row.Unit] = rows[first + Row.Unit];
    rows[row + Row.X] = rows[row + Row.Y] = rows[row + Row.SpringRate] = 0;
    rows[row + Row.Damping] = Math.max((2 * impulse) / length - this.linearMass(set) / subStep, 0);
  }

  /** Adds to a member's damping the stiffness that an arm has under half a sub-step's impulse, times the sub-step squared. */
  private steadyArm(set: RowSet, member: number, x: number, y: number, impulse: number): void {
    if (x === 0 && y === 0) return;
    const arm = Math.sqrt(x * x + y * y);
    const inertia = set.masses[member + Motion.Angle];
    set.dampings[member + Motion.Angle] += 2 * impulse * this.subStep * arm;
    if (member < set.unknowns && inertia > 0) this.swing = Math.max(this.swing, arm / inertia);
    this.turnRate = Math.max(this.turnRate, Math.abs(set.velocities[member + Motion.Angle]));
  }

  /** The reduced mass of the two ends. */
  private linearMass({ masses, unknowns }: RowSet): number {
    const { a, b } = this.ends;
    return (
      1 / ((a < unknowns ? 1 / masses[a + Motion.X] : 0) + (b < unknowns ? 1 / masses[b + Motion.X] : 0))
    );
  }
}

/** The speed at which a motor joint or a mouse joint corrects an error. */
function correctionOf({ joints, settings }: State, joint: number, error: number): number {
  return (error * joints.data[joint + JointField.Correction]) / settings.timeStep;
}

/** A spring that is too quick for the sub-steps to follow is slowed to the pace of a soft lock, and does not ring. */
function tuneSpring(
  { joints: { data }, settings }: State,
  { rows }: RowSet,
  joint: number,
  row: number,
  mass: number,
): void {
  const given = data[joint + JointField.Frequency];
  const frequency = Math.min(given, 1 / (JOINT_PERIOD * settings.subStep));
  const omega = 2 * Math.PI * frequency;
  const finite = mass < Infinity ? mass : 0;
  rows[row + Row.SpringRate] = finite * omega * omega;
  rows[row + Row.Damping] =
    2 * finite * omega * Math.max(data[joint + JointField.DampingRatio], +(frequency < given));
}

/** The effective mass of a row while the two locks from `first` on hold. */
function heldMass(set: RowSet, first: number, row: number): number {
  const second = first + Row.Size;
  const firstResponse = set.response(first, first) || Infinity;
  const coupling = set.response(first, row);
  const between = set.response(first, second);
  const overlap = set.response(second, row) - (between * coupling) / firstResponse;
  const secondResponse = set.response(second, second) - (between * between) / firstResponse;
  const response =
    set.response(row, row) -
    (coupling * coupling) / firstResponse -
    (overlap * overlap) / (secondResponse || Infinity);
  return response > 0 ? 1 / response : 0;
}
