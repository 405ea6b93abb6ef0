import type { Vec2Like } from '../../../math/vector.js';
import type { DrivenJointOptions, JointSpring, RotaryMotor } from './joint.js';
import { SlidingJoint } from './sliding.js';

/** A wheel, B, on a chassis, A. The limit and spring act on its `translation`, and the motor turns it. */
export interface WheelJointOptions extends DrivenJointOptions<RotaryMotor> {
  type: 'wheel';
  /** The axle, in the world. Default: B's position. */
  anchor?: Vec2Like;
  /** The direction of the suspension, in the world, of any length. It turns with A. Default: `[0, 1]`. */
  axis?: Vec2Like;
  /** Default: 4 Hz, with a damping ratio of 0.7. */
  spring?: JointSpring | null;
}

/** A wheel with suspension: B turns freely, and slides along an axis of A on a spring. */
export class WheelJoint extends SlidingJoint<RotaryMotor> {
  readonly type = 'wheel';

  /** @internal */
  define({ anchor, axis = [0, 1] }: WheelJointOptions): void {
    this.setAnchor(anchor);
    this.setAxis(axis);
  }
}
