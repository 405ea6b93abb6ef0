import type { Vec2Like } from '../../../math/vector.js';
import type { DrivenJointOptions, LinearMotor } from './joint.js';
import { SlidingJoint } from './sliding.js';

/** A slider. Its limit, motor and spring act on its `translation`. */
export interface PrismaticJointOptions extends DrivenJointOptions<LinearMotor> {
  type: 'prismatic';
  /** In the world. Default: B's position. */
  anchor?: Vec2Like;
  /** The direction in which B slides, in the world, of any length. It turns with A. */
  axis: Vec2Like;
}

/** A slider: B moves along an axis of A, and does not turn against it. */
export class PrismaticJoint extends SlidingJoint<LinearMotor> {
  readonly type = 'prismatic';

  /** @internal */
  define({ anchor, axis }: PrismaticJointOptions): void {
    this.setAnchor(anchor);
    this.setAxis(axis);
  }
}
