import type { Vec2Like } from '../../../math/vector.js';
import { type BodyPairOptions, type JointSpring, SprungJoint } from './joint.js';

/** Two bodies held as one. */
export interface WeldJointOptions extends BodyPairOptions {
  type: 'weld';
  /** Where they are joined, in the world. Default: B's position. */
  anchor?: Vec2Like;
  /** Lets it bend about the anchor. Default: none, which is rigid. */
  spring?: JointSpring | null;
}

/** Holds two bodies as one, rigidly or with a spring that lets it bend. */
export class WeldJoint extends SprungJoint {
  readonly type = 'weld';

  /** @internal */
  define({ anchor }: WeldJointOptions): void {
    this.setAnchor(anchor);
  }
}
