// What `carom` and `carom/core` both export of this folder.
export type { BodyOptions, ColliderDefinition } from './api/create-body.js';
export { Body, type BodyType } from './api/body.js';
export type { ColliderOptions, MixingRule } from './state/collider-options.js';
export { Collider } from './api/collider.js';
export type * from './api/events.js';
export type { TouchAnswer } from './contacts/scratch.js';
export type { WorldOptions } from './state/settings.js';
export type { StageTimes, WorldStats } from './state/stats.js';
export type { Explosion, ExplosionHit } from './api/explode.js';
export type { PredictedHit, Prediction, PredictOptions } from './api/predict.js';
export type { Fluid, FluidOptions } from './state/fluid.js';
export { Checkpoint } from './api/checkpoint.js';
export type { RestoreOptions, SnapshotBytes, SnapshotOptions } from './api/rollback.js';
export type { BodyHit, QueryFilter } from './api/query-filter.js';
export { Raycaster, type RaycasterOptions } from './api/raycaster.js';
export {
  CharacterController,
  type CharacterMove,
  type CharacterOptions,
} from './api/character-controller.js';
export type { AnyJoint, JointOf, JointOptions } from './api/joints/create-joint.js';
export { Joint } from './api/joints/joint.js';
export type {
  CommonJointOptions,
  JointLimit,
  JointSpring,
  LinearMotor,
  RotaryMotor,
} from './api/joints/joint.js';
export { DistanceJoint, type DistanceJointOptions } from './api/joints/distance.js';
export { GearJoint, type GearJointOptions } from './api/joints/gear.js';
export { MotorJoint, type MotorJointOptions } from './api/joints/motor.js';
export { MouseJoint, type MouseJointOptions } from './api/joints/mouse.js';
export { PrismaticJoint, type PrismaticJointOptions } from './api/joints/prismatic.js';
export { PulleyJoint, type PulleyJointOptions } from './api/joints/pulley.js';
export { RevoluteJoint, type RevoluteJointOptions } from './api/joints/revolute.js';
export { WeldJoint, type WeldJointOptions } from './api/joints/weld.js';
export { WheelJoint, type WheelJointOptions } from './api/joints/wheel.js';
