export type { BodyOptions, BodyType } from './bodies/body-options.js';
export { Body } from './bodies/body.js';
export type { ColliderOptions, MixingRule } from './colliders/collider-options.js';
export { Collider } from './colliders/collider.js';
export type { BodyContact } from './contacts/list-contacts.js';
export type * from './events/events.js';
export type { WorldOptions } from './settings.js';
export type { StageTimes, WorldStats } from './stats.js';
export { World } from './world.js';
export type { BodyHit } from './queries/collider-candidates.js';
export type { QueryFilter } from './queries/query-filter.js';
export { Raycaster, type RaycasterOptions } from './queries/raycaster.js';
export {
  CharacterController,
  type CharacterMove,
  type CharacterOptions,
} from './character/character-controller.js';
export type { Explosion } from './explode.js';
export type { AnyJoint, JointOf, JointOptions } from './joints/create-joint.js';
export type {
  CommonJointOptions,
  Joint,
  JointLimit,
  JointSpring,
  LinearMotor,
  RotaryMotor,
} from './joints/joint.js';
export type { DistanceJoint, DistanceJointOptions } from './joints/types/distance.js';
export type { GearJoint, GearJointOptions } from './joints/types/gear.js';
export type { MotorJoint, MotorJointOptions } from './joints/types/motor.js';
export type { MouseJoint, MouseJointOptions } from './joints/types/mouse.js';
export type { PrismaticJoint, PrismaticJointOptions } from './joints/types/prismatic.js';
export type { PulleyJoint, PulleyJointOptions } from './joints/types/pulley.js';
export type { RevoluteJoint, RevoluteJointOptions } from './joints/types/revolute.js';
export type { WeldJoint, WeldJointOptions } from './joints/types/weld.js';
export type { WheelJoint, WheelJointOptions } from './joints/types/wheel.js';
