import { rowsOfJoint } from '../../joints/joint-rows.js';
import { BodyField } from '../../state/body-store.js';
import { Frame, JointField, RowCode } from '../../state/joint-record.js';
import type { State } from '../../state/state.js';
import type { Group } from './group.js';
import { Motion, Row, type RowSet } from './row-set.js';

/** The two ends of a joint as a group's members stand, and the Jacobians of the three coordinates between them. */
export class JointEnds {
  a = 0;
  b = 0;
  /** From each member's centre to its anchor. */
  armAX = NaN;
  armAY = NaN;
  armBX = NaN;
  armBY = NaN;
  /** From anchor A to anchor B. */
  gapX = NaN;
  gapY = NaN;
  axisX = NaN;
  axisY = NaN;
  /** How fast the axis turns, in radians a second. */
  axisSpin = NaN;
  angle = NaN;
  private frame = Frame.World;
  private gapSpeedX = NaN;
  private gapSpeedY = NaN;

  /** Goes to the anchors of the joint whose record is at `joint`. */
  place(state: State, group: Group, joint: number): void {
    const { data } = state.joints;
    const frame = rowsOfJoint(state.joints, joint) & RowCode.FrameMask;
    if (frame === Frame.Target)
      return this.placeFromPoint(state, group, joint, JointField.SlotB, JointField.GroundAX, Frame.World);
    this.placeB(state, group, joint, JointField.SlotA);
    this.a = this.b;
    this.armAX = this.armBX;
    this.armAY = this.armBY;
    this.placeB(state, group, joint, JointField.SlotB);
    this.findAxis(group.set, frame, data, joint);
  }

  /** Goes from the point in the world that starts at field `point` to the anchor of the body in field `side`. */
  placeFromPoint(
    state: State,
    group: Group,
    joint: number,
    side: JointField,
    point: JointField,
    frame: Frame,
  ): void {
    const { data } = state.joints;
    this.a = group.ground;
    this.armAX = data[joint + point];
    this.armAY = data[joint + point + 1];
    this.placeB(state, group, joint, side);
    this.findAxis(group.set, frame, data, joint);
  }

  /** Adds `scale` times B's turn against A to the set's last row. */
  addAngle(set: RowSet, scale: number): void {
    const row = set.rowsEnd - Row.Size;
    set.addTerm(this.a, 0, 0, -scale);
    set.addTerm(this.b, 0, 0, scale);
    set.rows[row + Row.Value] += scale * this.angle;
    set.rows[row + Row.X] = set.rows[row + Row.Y] = 0;
    set.rows[row + Row.Twist] = scale;
  }

  /** Adds `scale` times the gap along the axis, or across it, to the set's last row. */
  addGap(set: RowSet, isAcross: boolean, scale: number): void {
    const { armAX, armAY, armBX, armBY, gapX, gapY, axisSpin } = this;
    const { rows, velocities } = set;
    const row = set.rowsEnd - Row.Size;
    const x = scale * (isAcross ? -this.axisY : this.axisX);
    const y = scale * (isAcross ? this.axisX : this.axisY);
    // An axis that turns with A pushes A where B's anchor is.
    const slid = this.frame === Frame.Axis ? gapX * y - gapY * x : 0;
    set.addTerm(this.a, -x, -y, armAY * x - armAX * y - slid);
    set.addTerm(this.b, x, y, armBX * y - armBY * x);
    const value = gapX * x + gapY * y;
    const spinA = velocities[this.a + Motion.Angle];
    const spinB = velocities[this.b + Motion.Angle];
    rows[row + Row.Value] += value;
    rows[row + Row.Curvature] +=
      spinA * spinA * (armAX * x + armAY * y) -
      spinB * spinB * (armBX * x + armBY * y) +
      axisSpin * (2 * (x * this.gapSpeedY - y * this.gapSpeedX) - axisSpin * value);
    rows[row + Row.X] = x;
    rows[row + Row.Y] = y;
    rows[row + Row.Twist] = 0;
  }

  private placeB(state: State, group: Group, joint: number, side: JointField): void {
    const { data } = state.joints;
    const slot = data[joint + side] | 0;
    const member = (this.b = group.memberOf(state, slot));
    const anchor = joint + (side === JointField.SlotA ? JointField.LocalAX : JointField.LocalBX);
    const x = data[anchor] - state.bodies.data[slot * BodyField.Size + BodyField.CenterX];
    const y = data[anchor + 1] - state.bodies.data[slot * BodyField.Size + BodyField.CenterY];
    const cos = group.set.rotations[member + Motion.X];
    const sin = group.set.rotations[member + Motion.Y];
    this.armBX = cos * x - sin * y;
    this.armBY = sin * x + cos * y;
  }

  private findAxis(
    { poses, rotations, velocities }: RowSet,
    frame: Frame,
    data: Float64Array,
    joint: number,
  ): void {
    const { a, b } = this;
    const spinA = velocities[a + Motion.Angle];
    const spinB = velocities[b + Motion.Angle];
    const gapX = (this.gapX = poses[b + Motion.X] - poses[a + Motion.X] + (this.armBX - this.armAX));
    const gapY = (this.gapY = poses[b + Motion.Y] - poses[a + Motion.Y] + (this.armBY - this.armAY));
    this.gapSpeedX =
      velocities[b + Motion.X] - velocities[a + Motion.X] - spinB * this.armBY + spinA * this.armAY;
    this.gapSpeedY =
      velocities[b + Motion.Y] - velocities[a + Motion.Y] + spinB * this.armBX - spinA * this.armAX;
    this.angle = poses[b + Motion.Angle] - poses[a + Motion.Angle] - data[joint + JointField.RestAngle];
    this.frame = frame;
    this.axisX = 1;
    this.axisY = this.axisSpin = 0;
    if (frame === Frame.Axis) {
      const x = data[joint + JointField.AxisX];
      const y = data[joint + JointField.AxisY];
      this.axisX = rotations[a + Motion.X] * x - rotations[a + Motion.Y] * y;
      this.axisY = rotations[a + Motion.Y] * x + rotations[a + Motion.X] * y;
      this.axisSpin = spinA;
    } else if (frame === Frame.Span && gapX * gapX + gapY * gapY > 0) {
      const length = Math.sqrt(gapX * gapX + gapY * gapY);
      this.axisX = gapX / length;
      this.axisY = gapY / length;
      this.axisSpin = (this.axisX * this.gapSpeedY - this.axisY * this.gapSpeedX) / length;
    }
  }
}
