import type { Vec2Like } from '../../../math/vector.js';
import { JointField } from '../../state/joint-record.js';
import { DrivenJoint, type DrivenJointOptions, type RotaryMotor } from './joint.js';

/** A hinge. Its limit, motor and spring act on its `angle`. */
export interface RevoluteJointOptions extends DrivenJointOptions<RotaryMotor> {
  type: 'revolute';
  /** The pivot, in the world. Default: B's position. */
  anchor?: Vec2Like;
}

/** A hinge: two bodies share a point, and turn about it. */
export class RevoluteJoint extends DrivenJoint<RotaryMotor> {
  readonly type = 'revolute';

  /** How far B has turned against A since the joint was made, in radians. It accumulates past a full turn. */
  get angle(): number {
    return this.bodyB.rotation - this.bodyA.rotation - this.read(JointField.RestAngle);
  }

  /** @internal */
  get drivenCoordinate(): number {
    return this.angle;
  }

  /** @internal */
  define({ anchor }: RevoluteJointOptions): void {
    this.setAnchor(anchor);
  }
}
