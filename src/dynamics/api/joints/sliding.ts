import { checkDirection } from '../../../math/checks.js';
import type { Vec2, Vec2Like } from '../../../math/vector.js';
import { BodyField } from '../../state/body-store.js';
import { JointField } from '../../state/joint-record.js';
import { DrivenJoint, type LinearMotor, type RotaryMotor } from './joint.js';

/** A joint whose B slides along an axis that is fixed in A. */
export abstract class SlidingJoint<Motor extends RotaryMotor | LinearMotor> extends DrivenJoint<Motor> {
  /** The unit axis, in the world. */
  get axis(): Vec2 {
    const [x, y] = this.readPair(JointField.AxisX);
    const cos = this.bodyA.read(BodyField.Cos);
    const sin = this.bodyA.read(BodyField.Sin);
    return [cos * x - sin * y + 0, sin * x + cos * y + 0];
  }

  /** How far B has slid along the axis since the joint was made. */
  get translation(): number {
    const { anchorA, anchorB, axis } = this;
    return (anchorB[0] - anchorA[0]) * axis[0] + (anchorB[1] - anchorA[1]) * axis[1];
  }

  /** @internal */
  get drivenCoordinate(): number {
    return this.type === 'wheel' ? NaN : this.translation;
  }

  /** @internal */
  setAxis(axis: Vec2Like): void {
    const [x, y] = checkDirection(axis, 'axis');
    const cos = this.bodyA.read(BodyField.Cos);
    const sin = this.bodyA.read(BodyField.Sin);
    this.write(JointField.AxisX, cos * x + sin * y, cos * y - sin * x);
  }
}
