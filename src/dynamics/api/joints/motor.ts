import type { Vec2, Vec2Like } from '../../../math/vector.js';
import { type BodyPairOptions, Joint } from './joint.js';
import { defaultForce } from './pulling.js';

/** Drives B to a pose in A's frame. */
export interface MotorJointOptions extends BodyPairOptions {
  type: 'motor';
  /** Where B's origin should be, in A's frame. Default: where it is. */
  linearOffset?: Vec2Like;
  /** What B's rotation less A's should be. Default: what it is. */
  angularOffset?: number;
  /** Default: enough to accelerate B at 1,000 m/s². */
  maxForce?: number;
  /** Default: that default force, on an arm of a metre. */
  maxTorque?: number;
  /** The share of the way that it tries to go in each step. With 0 it only brakes, as friction does. Default: 0.3. */
  correctionFactor?: number;
}

export interface MotorJoint {
  /** Where B's origin should be, in A's frame. */
  get linearOffset(): Vec2;
  set linearOffset(value: Vec2Like);
  /** What B's rotation less A's should be. */
  angularOffset: number;
  /** The greatest force that it uses. */
  maxForce: number;
  /** The greatest torque that it uses. */
  maxTorque: number;
  /** The share of the way that it tries to go in each step, from 0 to 1. */
  correctionFactor: number;
}

/** Drives B to a pose in A's frame with a limited force and torque, so that it still yields to what it meets. */
export class MotorJoint extends Joint {
  readonly type = 'motor';

  /** @internal */
  define(): void {
    this.setAnchor();
    this.maxForce = defaultForce(this);
    this.maxTorque = this.maxForce * this.sim.settings.unitsPerMeter;
  }
}
