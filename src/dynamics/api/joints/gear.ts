import { checkNumber, refuse } from '../../../math/checks.js';
import { JointField } from '../../state/joint-record.js';
import type { State } from '../../state/state.js';
import type { Body } from '../body.js';
import { checkMember, type CommonJointOptions, Joint } from './joint.js';
import { PrismaticJoint } from './prismatic.js';
import { RevoluteJoint } from './revolute.js';

type Geared = RevoluteJoint | PrismaticJoint;

/** Keeps the angle or translation of `jointA`, plus `ratio` times that of `jointB`, as it is. */
export interface GearJointOptions extends CommonJointOptions {
  type: 'gear';
  /** Default: the only such joint of `bodyA`. */
  jointA?: RevoluteJoint | PrismaticJoint;
  /** Default: the only such joint of `bodyB`. */
  jointB?: RevoluteJoint | PrismaticJoint;
  /** Not zero. With 2, B goes half as fast as A, and the other way. Default: 1. */
  ratio?: number;
  /** The body of each joint that is the gear wheel or rack. Default: its B, or its A if only that is dynamic. */
  bodyA?: Body;
  bodyB?: Body;
}

/** Couples two revolute or prismatic joints by a ratio. It goes when either of them goes. */
export class GearJoint extends Joint {
  readonly type = 'gear';
  private geared: readonly Geared[] = [];

  /** The first of the joints that it couples. */
  get jointA(): RevoluteJoint | PrismaticJoint {
    return this.geared[0];
  }

  /** The second. */
  get jointB(): RevoluteJoint | PrismaticJoint {
    return this.geared[1];
  }

  /** How many times the coordinate of `jointB` counts. */
  get ratio(): number {
    return this.read(JointField.Ratio);
  }

  /** @internal */
  define({
    jointA = onlyJoint(this.bodyA, 'A'),
    jointB = onlyJoint(this.bodyB, 'B'),
    ratio = 1,
  }: GearJointOptions): void {
    if (jointA === jointB) refuse(jointB, 'jointB', 'another joint than jointA', RangeError);
    if (checkNumber(ratio, 'ratio') === 0) refuse(ratio, 'ratio', 'a non-zero number', RangeError);
    this.setAnchors(jointA.anchorB, jointB.anchorB);
    this.write(JointField.Ratio, ratio);
    this.write(JointField.Rest, coordinate(jointA) + ratio * coordinate(jointB));
    this.write(JointField.JointA, jointA.id, jointB.id);
  }

  /** @internal Its two joints are older, and so are bound before it. */
  override standFor(slot: number): void {
    super.standFor(slot);
    this.geared = this.readPair(JointField.JointA).map((id) => this.worldCore.joints.get(id) as Geared);
  }
}

/** Checks one of a gear's joints, and returns the body of it that the gear holds. */
export function gearedBody(state: State, joint: unknown, given: Body | undefined, side: 'A' | 'B'): Body {
  if (joint === undefined && given !== undefined) return given;
  if (!isGeared(joint)) refuse(joint, `joint${side}`, 'a revolute or prismatic joint');
  checkMember(state, joint, `joint${side}`);
  const { bodyA, bodyB } = joint;
  if (given === undefined) return bodyA.type === 'dynamic' && bodyB.type !== 'dynamic' ? bodyA : bodyB;
  return given === bodyA || given === bodyB ? given : refuse(given, `body${side}`, `a body of joint${side}`);
}

function onlyJoint({ worldCore: core, slot }: Body, side: 'A' | 'B'): Geared {
  const own = (core.state.joints.ofBody.at(slot) ?? [])
    .map((at) => core.joints.at(at / JointField.Size))
    .filter(isGeared);
  const wanted = `given, as body${side} has ${own.length} revolute or prismatic joints`;
  return own.length === 1 ? own[0] : refuse(undefined, `joint${side}`, wanted);
}

function isGeared(joint: unknown): joint is Geared {
  return joint instanceof RevoluteJoint || joint instanceof PrismaticJoint;
}

function coordinate(joint: Geared): number {
  return joint.type === 'revolute' ? joint.angle : joint.translation;
}
