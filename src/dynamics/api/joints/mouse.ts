import type { Vec2, Vec2Like } from '../../../math/vector.js';
import { JointField } from '../../state/joint-record.js';
import type { Body } from '../body.js';
import { type CommonJointOptions, type JointSpring, SprungJoint } from './joint.js';
import { defaultForce } from './pulling.js';

/** Drags one body, given as `body` or as `bodyB`. */
export type MouseJointOptions = CommonJointOptions & {
  type: 'mouse';
  /** Not needed, and never pushed. If it is given, the joint goes when it goes. */
  bodyA?: Body;
  /** Where to drag the anchor, in the world. Default: `anchor`, or else the body's position. */
  target?: Vec2Like;
  /** The point of the body that is held, in the world. Default: `target`. */
  anchor?: Vec2Like;
  /** Default: enough to accelerate the body at 1,000 m/s². */
  maxForce?: number;
  /** Default: 5 Hz, with a damping ratio of 0.7. With null it follows as closely as `maxForce` allows. */
  spring?: JointSpring | null;
} & ({ body: Body; bodyB?: undefined } | { bodyB: Body; body?: undefined });

export interface MouseJoint {
  /** Where it drags the anchor, in the world. */
  get target(): Vec2;
  set target(value: Vec2Like);
  /** The greatest force with which it pulls. */
  maxForce: number;
}

/** Drags a point of B towards a target, with a limited force. Made with no `bodyA`, it has B for both bodies. */
export class MouseJoint extends SprungJoint {
  readonly type = 'mouse';

  /** The target. */
  override get anchorA(): Vec2 {
    return this.target;
  }

  /** @internal */
  define({ target, anchor = target }: MouseJointOptions): void {
    if (target !== undefined) this.target = target;
    this.setAnchor(anchor);
    if (target === undefined) this.target = this.anchorB;
    this.write(JointField.MaxForce, defaultForce(this), 1);
  }
}
