import { checkNumber, checkRange, checkVector } from '../../../math/checks.js';
import type { Vec2, Vec2Like } from '../../../math/vector.js';
import { type BodyPairOptions, checkStrength, Joint } from './joint.js';
import { JointField, Part } from '../../state/joint-record.js';
import { addPoint, addTurn } from '../../joints/rows.js';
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

/** Drives B to a pose in A's frame with a limited force and torque, so that it still yields to what it meets. */
export class MotorJoint extends Joint {
  readonly type = 'motor';

  /** Where B's origin should be, in A's frame. */
  get linearOffset(): Readonly<Vec2> {
    return this.readPair(JointField.LocalAX);
  }
  set linearOffset(value: Vec2Like) {
    this.write(JointField.LocalAX, ...checkVector(value, 'linearOffset'));
  }

  /** What B's rotation less A's should be. */
  get angularOffset(): number {
    return this.read(JointField.RestAngle);
  }
  set angularOffset(value: number) {
    this.write(JointField.RestAngle, checkNumber(value, 'angularOffset'));
  }

  /** The greatest force that it uses. */
  get maxForce(): number {
    return this.read(JointField.MaxForce);
  }
  set maxForce(value: number) {
    this.write(JointField.MaxForce, checkStrength(value, 'maxForce'));
  }

  /** The greatest torque that it uses. */
  get maxTorque(): number {
    return this.read(JointField.MotorStrength);
  }
  set maxTorque(value: number) {
    this.write(JointField.MotorStrength, checkStrength(value, 'maxTorque'));
  }

  /** The share of the way that it tries to go in each step, from 0 to 1. */
  get correctionFactor(): number {
    return this.read(JointField.Correction);
  }
  set correctionFactor(value: number) {
    this.write(JointField.Correction, checkRange(value, 'correctionFactor', 0, 1));
  }

  /** @internal */
  define(): void {
    this.setAnchor();
    this.maxForce = defaultForce(this);
    this.maxTorque = this.maxForce * this.sim.settings.unitsPerMeter;
    this.correctionFactor = 0.3;
  }

  /** @internal */
  addRows(data: Float64Array, at: number): void {
    addPoint(Part.Pull);
    addTurn(data, at, Part.Motor);
  }
}
