export type { BodyOptions, BodyType } from './api/body-options.js';
export { Body } from './api/body.js';
export type { ColliderOptions, MixingRule } from './api/collider-options.js';
export { Collider } from './api/collider.js';
export type { BodyContact } from './api/list-contacts.js';
export type * from './api/events.js';
export type { WorldOptions } from './state/settings.js';
export type { StageTimes, WorldStats } from './state/stats.js';
export { World } from './api/world.js';
export type { BodyHit } from './queries/collider-candidates.js';
export type { QueryFilter } from './api/query-filter.js';
export { Raycaster, type RaycasterOptions } from './api/raycaster.js';
export {
  CharacterController,
  type CharacterMove,
  type CharacterOptions,
} from './api/character-controller.js';
export type { Explosion } from './api/explode.js';
export type { AnyJoint, JointOf, JointOptions } from './api/joints/create-joint.js';
export type {
  CommonJointOptions,
  Joint,
  JointLimit,
  JointSpring,
  LinearMotor,
  RotaryMotor,
} from './api/joints/joint.js';
export type { DistanceJoint, DistanceJointOptions } from './api/joints/distance.js';
export type { GearJoint, GearJointOptions } from './api/joints/gear.js';
export type { MotorJoint, MotorJointOptions } from './api/joints/motor.js';
export type { MouseJoint, MouseJointOptions } from './api/joints/mouse.js';
export type { PrismaticJoint, PrismaticJointOptions } from './api/joints/prismatic.js';
export type { PulleyJoint, PulleyJointOptions } from './api/joints/pulley.js';
export type { RevoluteJoint, RevoluteJointOptions } from './api/joints/revolute.js';
export type { WeldJoint, WeldJointOptions } from './api/joints/weld.js';
export type { WheelJoint, WheelJointOptions } from './api/joints/wheel.js';
