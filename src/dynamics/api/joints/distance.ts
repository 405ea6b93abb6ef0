import { checkVector } from '../../../math/checks.js';
import { magnitude, type Vec2, type Vec2Like } from '../../../math/vector.js';
import { DrivenJoint, type DrivenJointOptions, type LinearMotor } from './joint.js';

/** A rod, unless it has a limit (a rope), a spring or a motor (a ram). Those act on its `currentLength`. */
export interface DistanceJointOptions extends DrivenJointOptions<LinearMotor> {
  type: 'distance';
  /** In the world. Default: the body's position. */
  anchorA?: Vec2Like;
  anchorB?: Vec2Like;
  /** Of the rod, or of the spring at rest. Default: the distance between the anchors. */
  length?: number;
}

export interface DistanceJoint {
  /** Of the rod, or of the spring at rest. */
  length: number;
}

/** A rod, rope or spring between a point of each body. */
export class DistanceJoint extends DrivenJoint<LinearMotor> {
  readonly type = 'distance';

  /** The distance between the anchors. */
  get currentLength(): number {
    return distance(this.anchorA, this.anchorB);
  }

  /** The mean force along it over the last step in which it was awake: positive when pulled, negative when pressed. */
  get tension(): number {
    const { anchorA, anchorB, reactionForce } = this;
    const along = reactionForce[0] * (anchorA[0] - anchorB[0]) + reactionForce[1] * (anchorA[1] - anchorB[1]);
    return Math.sign(along) * magnitude(...reactionForce) + 0;
  }

  /** @internal */
  get drivenCoordinate(): number {
    return this.currentLength;
  }

  /** @internal */
  define({
    anchorA = this.bodyA.position,
    anchorB = this.bodyB.position,
    length,
  }: DistanceJointOptions): void {
    this.setAnchors(checkVector(anchorA, 'anchorA'), checkVector(anchorB, 'anchorB'));
    this.length = length === undefined ? this.currentLength : length;
  }
}

export function distance(from: Readonly<Vec2>, to: Readonly<Vec2>): number {
  return magnitude(to[0] - from[0], to[1] - from[1]);
}
