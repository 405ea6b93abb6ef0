import { checkVector } from '../../../math/checks.js';
import type { Vec2, Vec2Like } from '../../../math/vector.js';
import type { UserDataOf } from '../../../shapes/user-data.js';
import { refreshJointPair, removeJoint, wakeJoint } from '../../joints/lifecycle.js';
import type { JointOption } from '../../state/joint-options.js';
import { JointField, type JointTypeName } from '../../state/joint-record.js';
import { NONE } from '../../state/slots.js';
import type { State } from '../../state/state.js';
import { TOUCH_DISTANCE } from '../../state/tuning.js';
import type { Body } from '../body.js';
import { checkMadeBy } from '../misuse.js';
import { pickFields, Printable } from '../printable.js';
import type { WorldCore } from '../world-core.js';

/** The least and the greatest angle or length. Either may be infinite. */
export type JointLimit = readonly [lower: number, upper: number];

/** A spring, described by how it would make the two bodies swing if they were alone. */
export interface JointSpring {
  /** In hertz. */
  readonly frequency: number;
  /** 0 swings for ever, and 1 just fails to overshoot. Default: 0. */
  readonly dampingRatio?: number;
  /** For a revolute, prismatic or wheel joint: the angle or translation that it pulls to. Default: 0. */
  readonly target?: number;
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
  /** A 32-bit integer of your own, which is in snapshots. Default: 0. */
  tag?: number;
  userData?: UserDataOf<'joint'>;
}

/** The options of a joint that is given its two bodies. */
export interface BodyPairOptions extends CommonJointOptions {
  bodyA: Body;
  bodyB: Body;
}

/** Stands in `Joint.slot` while the options are being checked. */
const DRAFT = -2;

export interface Joint {
  /** It breaks when `reactionForce` is longer than this. */
  breakForce: number;
  /** It breaks when `reactionTorque`, either way, is more than this. */
  breakTorque: number;
  /** Whether its two bodies collide with each other. */
  collideConnected: boolean;
  /** Yours to use: a 32-bit integer that is in snapshots. Restoring other bytes keeps a handle only if it matches. Default: 0. */
  tag: number;
}

/** A constraint between two bodies. `world.createJoint` makes them. */
export abstract class Joint extends Printable {
  abstract readonly type: JointTypeName;
  /** Unique among the joints of its world, and never reused. */
  readonly id: number;
  readonly bodyA: Body;
  readonly bodyB: Body;
  /** @internal */
  readonly worldCore: WorldCore;
  /** Yours to use. */
  userData: UserDataOf<'joint'> = undefined;
  /** @internal NONE once it is removed. */
  slot = DRAFT;
  /** @internal Its record while it is not in the store. */
  ownRecord: number[] | undefined = undefined;

  /** Throws. Call `world.createJoint`. */
  constructor(useCreateJoint: never);
  /** @internal */
  constructor(id: number, core: WorldCore, bodyA: Body, bodyB: Body);
  constructor(id: number, core?: WorldCore, bodyA?: Body, bodyB?: Body) {
    checkMadeBy(id, core, new.target, 'world.createJoint');
    super();
    this.id = id;
    this.worldCore = core as WorldCore;
    this.bodyA = bodyA as Body;
    this.bodyB = bodyB as Body;
  }

  /** Whether it has been removed, or has broken. Changes then throw. */
  get removed(): boolean {
    return this.slot === NONE;
  }

  /** Where it holds A, in the world. */
  get anchorA(): Vec2 {
    return this.bodyA.applyPose(this.readPair(JointField.LocalAX));
  }

  /** Where it holds B, in the world. */
  get anchorB(): Vec2 {
    return this.bodyB.applyPose(this.readPair(JointField.LocalBX));
  }

  /** The mean force on B over the last step in which it was awake. */
  get reactionForce(): Vec2 {
    const { timeStep } = this.sim.settings;
    return [this.read(JointField.ReactionX) / timeStep, this.read(JointField.ReactionY) / timeStep];
  }

  /** The same for the torque on B, about its anchor. */
  get reactionTorque(): number {
    return this.read(JointField.ReactionTurn) / this.sim.settings.timeStep;
  }

  /** Frees its bodies, and removes any gear that it drives. Safe twice, and in any handler. */
  remove(): void {
    if (this.removed) return;
    removeJoint(this.worldCore.edit(), this.recordOffset);
    this.worldCore.retireJoints();
  }

  toJSON(): Record<string, unknown> {
    return pickFields<Joint>(this, 'id', 'type', 'bodyA', 'bodyB', 'anchorA', 'anchorB');
  }

  /** @internal Checks and stores the options that have no setter, and the defaults that depend on the bodies. */
  abstract define(options: object): void;

  /** @internal */
  get sim(): State {
    return this.worldCore.state;
  }

  /** @internal Where its record starts in the store. */
  get recordOffset(): number {
    return this.slot * JointField.Size;
  }

  /** @internal */
  standFor(slot: number): void {
    const { bodies, state } = this.worldCore;
    this.slot = slot;
    this.ownRecord = undefined;
    // A snapshot from another past may give this id to a joint between other bodies.
    Object.assign(this, {
      bodyA: bodies.at(state.joints.body(this.recordOffset, 0)),
      bodyB: bodies.at(state.joints.body(this.recordOffset, 1)),
    });
  }

  /** @internal */
  keepLastState(): void {
    this.ownRecord = Array.from(
      this.sim.joints.data.subarray(this.recordOffset, this.recordOffset + JointField.Size),
    );
  }

  /** @internal */
  read(field: JointField): number {
    return this.ownRecord ? this.ownRecord[field] : this.sim.joints.data[this.recordOffset + field];
  }

  /** @internal */
  readPair(field: JointField): Vec2 {
    return [this.read(field), this.read(field + 1)];
  }

  /** @internal Sets `field` and those after it. If that changes a live joint, wakes its bodies and returns true. */
  write(field: JointField, ...values: number[]): boolean {
    if (this.removed) throw new Error(`Joint ${this.id} has been removed, and cannot be changed`);
    const state = this.worldCore.edit();
    const own = this.ownRecord;
    const isChange = !own && values.some((value, i) => value !== this.read(field + i));
    const record = own ?? state.joints.edit(this.recordOffset);
    values.forEach((value, i) => (record[(own ? 0 : this.recordOffset) + field + i] = value + 0));
    if (isChange && field !== JointField.Tag) wakeJoint(state, this.recordOffset);
    return isChange;
  }

  /** @internal Ties the joint to a point of each body, given in the world, and takes the pose as the rest pose. */
  setAnchors(anchorA: Vec2, anchorB: Vec2): void {
    this.write(JointField.LocalAX, ...this.bodyA.unplace(anchorA), ...this.bodyB.unplace(anchorB));
    this.write(JointField.RestAngle, this.bodyB.rotation - this.bodyA.rotation);
  }

  /** @internal The same with one point for both, which is B's origin unless given. */
  setAnchor(anchor: Vec2Like = this.bodyB.position): void {
    const point = checkVector(anchor, 'anchor');
    this.setAnchors(point, point);
  }

  /** @internal */
  readOption({ field, part, target, decode }: JointOption): unknown {
    return part && !(this.read(JointField.Parts) & part)
      ? null
      : decode(this.read(field), this.read(field + 1), target ? this.read(target) : 0);
  }

  /** @internal */
  writeOption({ field, part, target, encode }: JointOption, value: unknown, name: string): void {
    // A part that is taken away also loses its impulse, which follows its two fields.
    const numbers = part && value === null ? [0, 0, 0] : encode(value, name);
    if (target) this.write(target, value === null ? 0 : numbers.splice(2)[0]);
    if (part) {
      const parts = this.read(JointField.Parts);
      if (this.write(JointField.Parts, value === null ? parts & ~part : parts | part))
        this.sim.joints.plan.isStale = true;
    }
    if (this.write(field, ...numbers) && field === JointField.CollideConnected)
      refreshJointPair(this.sim, this.recordOffset);
  }
}

export interface SprungJoint {
  /** Draws it to its rest pose, or to its `target`; null for none. Assign a whole spring to change it. */
  get spring(): (JointSpring & { readonly dampingRatio: number }) | null;
  set spring(value: JointSpring | null);
}

/** A joint that can have a spring. */
export abstract class SprungJoint extends Joint {}

export interface DrivenJoint<Motor extends RotaryMotor | LinearMotor> {
  /** The range in which it is free; null for none. */
  limit: JointLimit | null;
  /** Null for none. Assign a whole motor to change it. At speed 0 it is a brake. */
  motor: Motor | null;
}

/** A joint that can have a spring, a limit and a motor. */
// eslint-disable-next-line @typescript-eslint/no-unused-vars -- The interface of the same name uses it.
export abstract class DrivenJoint<Motor extends RotaryMotor | LinearMotor> extends SprungJoint {
  /** The torque or force that the motor was giving when the last step ended. */
  get motorLoad(): number {
    // The solvers ask no more of a motor than its limit allows, but one that is stalled there gives all that it has.
    const sign = Math.sign(this.read(JointField.MotorSpeed));
    const room = sign * (this.read(sign > 0 ? JointField.Upper : JointField.Lower) - this.drivenCoordinate);
    const strength = this.read(JointField.MotorStrength);
    const isStalled = this.limit !== null && sign !== 0 && room < TOUCH_DISTANCE && strength < Infinity;
    return isStalled ? sign * strength : this.read(JointField.MotorImpulse) / this.sim.settings.subStep;
  }

  /** @internal The coordinate that both the motor and the limit act on, or NaN. */
  abstract get drivenCoordinate(): number;
}

/** The options of a {@link DrivenJoint}. By default it has none of the three. */
export interface DrivenJointOptions<Motor> extends BodyPairOptions {
  limit?: JointLimit | null;
  motor?: Motor | null;
  spring?: JointSpring | null;
}

/** Throws unless a body or joint is in this world. */
export function checkMember(state: State, member: Body | Joint, name: string): void {
  if (member.sim === state && !member.removed) return;
  const fault = member.removed ? 'has been removed' : 'belongs to another world';
  throw new RangeError(`${name} (id ${member.id}) ${fault}. Give one that is in this world`);
}
