export type { BodyOptions } from './api/create-body.js';
export { Body, type BodyType } from './api/body.js';
export type { ColliderOptions, MixingRule } from './state/collider-options.js';
export { Collider } from './api/collider.js';
export type * from './api/events.js';
export type { WorldOptions } from './state/settings.js';
export type { StageTimes, WorldStats } from './state/stats.js';
export { type Explosion, World } from './api/world.js';
export type { Checkpoint } from './api/checkpoint.js';
export type { RestoreOptions, SnapshotBytes, SnapshotOptions } from './api/rollback.js';
export type { BodyHit, QueryFilter } from './api/query-filter.js';
export { Raycaster, type RaycasterOptions } from './api/raycaster.js';
export {
  CharacterController,
  type CharacterMove,
  type CharacterOptions,
} from './api/character-controller.js';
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
