import type { Vec2 } from '../../math/vector.js';
import type { TouchAnswer } from '../contacts/scratch.js';
import type { Body } from './body.js';
import type { Collider } from './collider.js';
import type { AnyJoint } from './joints/create-joint.js';

/** Two colliders have stopped touching. A is the older of the two or, for `body.on`, that body's. */
export interface ContactEndEvent {
  readonly bodyA: Body;
  readonly bodyB: Body;
  readonly colliderA: Collider;
  readonly colliderB: Collider;
}

/** Two colliders are about to touch. A is the older. */
export interface PreSolveContact extends ContactEndEvent {
  /** Where, in the world. */
  readonly point: Vec2;
  /** A unit vector from A to B. */
  readonly normal: Vec2;
  /** How fast they were closing along the normal. */
  readonly speed: number;
  /** The velocity of each body's centre of mass, before the two met. */
  readonly velocityA: Vec2;
  readonly velocityB: Vec2;
}

/** Returns `false` to let a pair pass, changes to its touch, or else `true` or nothing. */
export type PreSolve = (contact: PreSolveContact) => TouchAnswer | boolean | null | void;

/** Two colliders have begun to touch. */
export interface ContactBeginEvent extends PreSolveContact {
  /** The impulse along the normal: of the impact or, for a soft landing, at least what it takes to stop the two. */
  readonly impulse: number;
}

/** Two solid colliders that touch. A is on the body that was asked. */
export interface BodyContact extends ContactEndEvent {
  /** A unit vector from A to B. */
  readonly normal: Vec2;
  /** One or two, in the world. */
  readonly points: Vec2[];
  /** The impulse that held them apart, over the last step. */
  readonly impulse: number;
}

/** A collider has entered or left a sensor. */
export interface SensorEvent {
  readonly sensor: Collider;
  readonly collider: Collider;
  /** The body of `collider`. */
  readonly body: Body;
}

/** Something has happened to one body. */
export interface BodyEvent {
  readonly body: Body;
}

/** A joint has broken, and is removed. */
export interface JointBreakEvent {
  readonly joint: AnyJoint;
  readonly bodyA: Body;
  readonly bodyB: Body;
}

/** The events that `body.on` hears, by name. */
export interface BodyEvents {
  contactBegin: ContactBeginEvent;
  contactEnd: ContactEndEvent;
  /** A contact's whole `impulse` in this step has passed a `hitThreshold`. The other figures are of its greatest part. */
  hit: ContactBeginEvent;
  sensorBegin: SensorEvent;
  sensorEnd: SensorEvent;
  sleep: BodyEvent;
  wake: BodyEvent;
  /** The body's numbers grew past all limits. It is back where the step began, still and disabled. */
  runaway: BodyEvent;
  jointBreak: JointBreakEvent;
  /** By `createBody` or a restore, and before that call returns. */
  bodyAdded: BodyEvent;
  /** By `remove` or a restore, and before that call returns. */
  bodyRemoved: BodyEvent;
}

/** The events that `world.on` hears, by name. */
export interface WorldEvents extends BodyEvents {
  beforeStep: void;
  afterStep: void;
}
