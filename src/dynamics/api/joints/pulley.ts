import { checkPositive, checkVector } from '../../../math/checks.js';
import type { Vec2, Vec2Like } from '../../../math/vector.js';
import { JointField } from '../../state/joint-record.js';
import { distance } from './distance.js';
import { type BodyPairOptions, Joint } from './joint.js';

/** A rope from A, over two fixed points, to B. */
export interface PulleyJointOptions extends BodyPairOptions {
  type: 'pulley';
  /** The fixed points from which A and B hang, in the world. */
  groundAnchorA: Vec2Like;
  groundAnchorB: Vec2Like;
  /** Where the rope is tied, in the world. Default: the body's position. */
  anchorA?: Vec2Like;
  anchorB?: Vec2Like;
  /** B moves this many times less than A, and is pulled this many times harder. Default: 1. */
  ratio?: number;
  /** The most that A's side plus `ratio` times B's may come to. Default: what they come to now. */
  length?: number;
}

export interface PulleyJoint {
  /** The most that A's side plus `ratio` times B's may come to. */
  length: number;
}

/** A rope over two fixed points. It pulls, and goes slack rather than push. */
export class PulleyJoint extends Joint {
  readonly type = 'pulley';

  /** The fixed point from which A hangs. */
  get groundAnchorA(): Vec2 {
    return this.readPair(JointField.GroundAX);
  }

  /** The fixed point from which B hangs. */
  get groundAnchorB(): Vec2 {
    return this.readPair(JointField.GroundBX);
  }

  /** How many times B's side of the rope counts. */
  get ratio(): number {
    return this.read(JointField.Ratio);
  }

  /** @internal */
  define(options: PulleyJointOptions): void {
    const { anchorA = this.bodyA.position, anchorB = this.bodyB.position, ratio = 1 } = options;
    const groundA = checkVector(options.groundAnchorA, 'groundAnchorA');
    const groundB = checkVector(options.groundAnchorB, 'groundAnchorB');
    this.setAnchors(checkVector(anchorA, 'anchorA'), checkVector(anchorB, 'anchorB'));
    this.write(JointField.Ratio, checkPositive(ratio, 'ratio'), ...groundA, ...groundB);
    this.length = distance(groundA, this.anchorA) + ratio * distance(groundB, this.anchorB);
    this.write(JointField.Lower, -Infinity);
  }
}
