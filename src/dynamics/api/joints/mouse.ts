import { checkVector } from '../../../math/checks.js';
import type { Vec2, Vec2Like } from '../../../math/vector.js';
import type { Body } from '../body.js';
import { endA } from '../../joints/ends.js';
import { checkStrength, type CommonJointOptions, type JointSpring, SprungJoint } from './joint.js';
import { JointField, Part } from '../../state/joint-record.js';
import { addPoint } from '../../joints/rows.js';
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

/** Drags a point of B towards a target, with a limited force. Made with no `bodyA`, it has B for both bodies. */
export class MouseJoint extends SprungJoint {
  readonly type = 'mouse';

  /** Where it drags the anchor, in the world. */
  get target(): Readonly<Vec2> {
    return this.readPair(JointField.GroundAX);
  }
  set target(value: Vec2Like) {
    this.write(JointField.GroundAX, ...checkVector(value, 'target'));
  }

  /** The target. */
  override get anchorA(): Readonly<Vec2> {
    return this.target;
  }

  /** The greatest force with which it pulls. */
  get maxForce(): number {
    return this.read(JointField.MaxForce);
  }
  set maxForce(value: number) {
    this.write(JointField.MaxForce, checkStrength(value, 'maxForce'));
  }

  /** @internal */
  define({ target, anchor = target }: MouseJointOptions): void {
    if (target !== undefined) this.target = target;
    this.setAnchor(anchor);
    if (target === undefined) this.target = this.anchorB;
    this.write(JointField.MaxForce, defaultForce(this), 1);
    this.spring = { frequency: 5, dampingRatio: 0.7 };
    this.collideConnected = true;
  }

  /** @internal */
  addRows(data: Float64Array, at: number): void {
    endA.pin(data, at + JointField.GroundAX);
    addPoint(Part.Pull);
  }
}
