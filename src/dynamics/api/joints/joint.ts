import {
  checkBoolean,
  checkNonNegative,
  checkNumber,
  checkOptions,
  checkPositive,
  checkRange,
  checkVector,
  refuse,
} from '../../../math/checks.js';
import { MAX_MAGNITUDE } from '../../../math/limits.js';
import type { Vec2, Vec2Like } from '../../../math/vector.js';
import type { Body } from '../body.js';
import type { Simulation } from '../../simulation.js';
import { NONE } from '../../state/slots.js';
import type { JointOptions } from './create-joint.js';
import { JointField, Part } from '../../state/joint-record.js';

/** The least and the greatest angle or length. Either may be infinite. */
export type JointLimit = readonly [lower: number, upper: number];

/** A spring, described by how it would make the two bodies swing if they were alone. */
export interface JointSpring {
  /** In hertz. */
  readonly frequency: number;
  /** 0 swings for ever, and 1 just fails to overshoot. Default: 0. */
  readonly dampingRatio?: number;
}

/** Turns B against A at `speed` radians a second, if `maxTorque` is enough. */
export interface RotaryMotor {
  readonly speed: number;
  readonly maxTorque: number;
}

/** Moves B against A at `speed` units a second, if `maxForce` is enough. */
export interface LinearMotor {
  readonly speed: number;
  readonly maxForce: number;
}

/** The options that every type of joint takes. */
export interface CommonJointOptions {
  /** Whether its two bodies collide with each other. Default: false, but true for pulleys and mouse joints. */
  collideConnected?: boolean;
  /** It breaks when its reaction is greater than either. Default: Infinity. */
  breakForce?: number;
  breakTorque?: number;
  userData?: unknown;
}

/** The options of a joint that is given its two bodies. */
export interface BodyPairOptions extends CommonJointOptions {
  bodyA: Body;
  bodyB: Body;
}

/** Stands in `Joint.at` while the options are being checked. */
const DRAFT = -2;

/** A constraint between two bodies. `world.createJoint` makes them. */
export abstract class Joint {
  abstract readonly type: JointOptions['type'];
  /** Yours to use. */
  userData: unknown = undefined;
  /** @internal Where its record starts in the world's store. NONE once it is removed. */
  at = DRAFT;
  /** @internal Its record while it is not in the store. */
  own: number[] | undefined = new Array<number>(JointField.Size).fill(0);
  /** @internal The two joints that it couples, if it is a gear. */
  parents: readonly Joint[] | undefined = undefined;

  /** @internal */
  constructor(
    /** Unique among the joints of its world, and never reused. */
    readonly id: number,
    /** @internal */
    readonly sim: Simulation,
    readonly bodyA: Body,
    readonly bodyB: Body,
  ) {
    this.write(JointField.BreakForce, Infinity, Infinity);
  }

  /** Whether it has been removed, or has broken. Changes then throw. */
  get removed(): boolean {
    return this.at === NONE;
  }

  /** Where it holds A, in the world. */
  get anchorA(): Readonly<Vec2> {
    return this.bodyA.toWorld(this.readPair(JointField.LocalAX));
  }

  /** Where it holds B, in the world. */
  get anchorB(): Readonly<Vec2> {
    return this.bodyB.toWorld(this.readPair(JointField.LocalBX));
  }

  /** The mean force on B over the last step in which it was awake. */
  get reactionForce(): Readonly<Vec2> {
    const { timeStep } = this.sim.settings;
    return [this.read(JointField.ReactionX) / timeStep, this.read(JointField.ReactionY) / timeStep];
  }

  /** The same for the torque on B, about its anchor. */
  get reactionTorque(): number {
    return this.read(JointField.ReactionTurn) / this.sim.settings.timeStep;
  }

  /** It breaks when `reactionForce` is longer than this. */
  get breakForce(): number {
    return this.read(JointField.BreakForce);
  }
  set breakForce(value: number) {
    this.write(JointField.BreakForce, checkStrength(value, 'breakForce'));
  }

  /** It breaks when `reactionTorque`, either way, is more than this. */
  get breakTorque(): number {
    return this.read(JointField.BreakTorque);
  }
  set breakTorque(value: number) {
    this.write(JointField.BreakTorque, checkStrength(value, 'breakTorque'));
  }

  /** Whether its two bodies collide with each other. */
  get collideConnected(): boolean {
    return this.read(JointField.CollideConnected) !== 0;
  }
  set collideConnected(value: boolean) {
    if (this.write(JointField.CollideConnected, +checkBoolean(value, 'collideConnected'))) {
      this.sim.joints.refreshPair(this);
    }
  }

  /** Frees its bodies, and removes any gear that it drives. Safe twice, and in any handler. */
  remove(): void {
    if (this.removed) return;
    this.sim.checkIdle();
    this.sim.joints.remove(this);
  }

  /** @internal Checks and stores the options that have no setter, and the defaults of those that have. */
  abstract define(options: JointOptions): void;

  /** @internal Adds its rows, as the bodies stand in this sub-step. `endA` and `endB` are on its anchors. */
  abstract addRows(data: Float64Array, at: number): void;

  /** @internal */
  read(field: JointField): number {
    return this.own ? this.own[field] : this.sim.joints.data[this.at + field];
  }

  /** @internal */
  readPair(field: JointField): Vec2 {
    return [this.read(field), this.read(field + 1)];
  }

  /** @internal Sets `field` and those after it. If that changes a live joint, wakes its bodies and returns true. */
  write(field: JointField, ...values: number[]): boolean {
    if (this.removed) throw new Error(`Joint ${this.id} has been removed, and cannot be changed`);
    const { sim, own } = this;
    sim.checkIdle();
    const isChange = !own && values.some((value, i) => value !== this.read(field + i));
    values.forEach((value, i) => ((own ?? sim.joints.data)[(own ? 0 : this.at) + field + i] = value + 0));
    if (isChange) sim.joints.wakeBodies(this);
    return isChange;
  }

  /** @internal Ties the joint to a point of each body, given in the world, and takes the pose as the rest pose. */
  setAnchors(anchorA: Vec2Like, anchorB: Vec2Like): void {
    this.write(JointField.LocalAX, ...this.bodyA.toLocal(anchorA), ...this.bodyB.toLocal(anchorB));
    this.write(JointField.RestAngle, this.bodyB.rotation - this.bodyA.rotation);
  }

  /** @internal The same with one point for both, which is B's origin unless given. */
  setAnchor(anchor: Vec2Like = this.bodyB.position): void {
    const point = checkVector(anchor, 'anchor');
    this.setAnchors(point, point);
  }

  /** @internal The two figures of a limit, motor or spring, if it has that part. */
  readPart(part: Part, field: JointField): Vec2 | null {
    return this.read(JointField.Parts) & part ? this.readPair(field) : null;
  }

  /** @internal Sets them, or takes the part away. */
  writePart(part: Part, field: JointField, figures: Vec2 | null): void {
    const parts = this.read(JointField.Parts);
    if (this.write(JointField.Parts, figures ? parts | part : parts & ~part))
      this.sim.joints.plan.isStale = true;
    // The part's impulse follows its figures.
    this.write(field, ...(figures ?? [0, 0, 0]));
  }
}

/** A joint that can have a spring. */
export abstract class SprungJoint extends Joint {
  /** Draws it to its rest pose; null for none. Assign a whole spring to change it. */
  get spring(): Required<JointSpring> | null {
    const figures = this.readPart(Part.Spring, JointField.Frequency);
    return figures && Object.freeze({ frequency: figures[0], dampingRatio: figures[1] });
  }
  set spring(value: JointSpring | null) {
    let figures: Vec2 | null = null;
    if (value !== null) {
      const { frequency, dampingRatio = 0 } = checkOptions(value, 'spring', ['frequency', 'dampingRatio']);
      figures = [
        checkPositive(frequency, 'spring.frequency'),
        checkNonNegative(dampingRatio, 'spring.dampingRatio'),
      ];
    }
    this.writePart(Part.Spring, JointField.Frequency, figures);
  }
}

/** A joint that can have a spring, a limit and a motor. */
export abstract class DrivenJoint<Motor extends RotaryMotor | LinearMotor> extends SprungJoint {
  /** The range in which it is free; null for none. */
  get limit(): JointLimit | null {
    return Object.freeze(this.readPart(Part.Limit, JointField.Lower));
  }
  set limit(value: JointLimit | null) {
    if (value !== null) {
      if (!Array.isArray(value) || value.length !== 2) refuse(value, 'limit', '[lower, upper], or null');
      checkRange(value[0], 'limit[0]', -Infinity, MAX_MAGNITUDE);
      checkRange(value[1], 'limit[1]', this.type === 'distance' ? 0 : -MAX_MAGNITUDE, Infinity);
      if (value[0] > value[1]) refuse(value, 'limit', 'in the order [lower, upper]', RangeError);
    }
    this.writePart(Part.Limit, JointField.Lower, value as Vec2 | null);
  }

  /** Null for none. Assign a whole motor to change it. At speed 0 it is a brake. */
  get motor(): Motor | null {
    const figures = this.readPart(Part.Motor, JointField.MotorSpeed);
    return (
      figures && (Object.freeze({ speed: figures[0], [this.strengthKey]: figures[1] }) as unknown as Motor)
    );
  }
  set motor(value: Motor | null) {
    let figures: Vec2 | null = null;
    if (value !== null) {
      const key = this.strengthKey;
      const motor = checkOptions<Partial<RotaryMotor & LinearMotor>>(value, 'motor', ['speed', key]);
      figures = [checkNumber(motor.speed, 'motor.speed'), checkStrength(motor[key], `motor.${key}`)];
    }
    this.writePart(Part.Motor, JointField.MotorSpeed, figures);
  }

  /** The torque or force that the motor was giving when the last step ended. */
  get motorLoad(): number {
    return this.read(JointField.MotorImpulse) / this.sim.solver.subStep;
  }

  private get strengthKey(): 'maxTorque' | 'maxForce' {
    return this.type === 'revolute' || this.type === 'wheel' ? 'maxTorque' : 'maxForce';
  }
}

/** The options of a {@link DrivenJoint}. By default it has none of the three. */
export interface DrivenJointOptions<Motor> extends BodyPairOptions {
  limit?: JointLimit | null;
  motor?: Motor | null;
  spring?: JointSpring | null;
}

/** A force or torque: zero or more, and possibly infinite. */
export function checkStrength(value: unknown, name: string): number {
  return checkRange(value, name, 0, Infinity);
}

/** Throws unless a body or joint is in this world. */
export function checkMember(sim: Simulation, member: Body | Joint, name: string): void {
  if (member.sim === sim && !member.removed) return;
  const fault = member.removed ? 'has been removed' : 'belongs to another world';
  throw new RangeError(`${name} (id ${member.id}) ${fault}. Give one that is in this world`);
}
